"""Texts as vectors of their meaning, from a named model at an endpoint or on this machine."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askplot.core.errors import ModelError
from askplot.core.usage import Usage
from askplot.llm import client, failures, meter
from askplot.llm.model import Model, sibling

if TYPE_CHECKING:
    import numpy as np

LOCAL = "local/"
BATCH = 64
LONGEST = 128  # tokens of a text
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")


def named() -> str:
    return os.environ.get("ASKPLOT_EMBEDDINGS", "").strip()


def embed(name: str, texts: Sequence[str], beside: Model | None, usage: Usage) -> np.ndarray:
    """A unit vector for each text. A model that isn't `local/` is at the endpoint of the chat model `beside` it."""
    import numpy as np

    def encode(batch: Sequence[str]) -> Any:
        if name.startswith(LOCAL):
            return _local(name.removeprefix(LOCAL))(batch)
        if beside is None:
            raise ModelError(f"With no chat model there is no endpoint, so ASKPLOT_EMBEDDINGS must be {LOCAL}NAME.")
        return client.run_sync(_remote(sibling(beside, name), batch, usage))

    vectors = [vector for start in range(0, len(texts), BATCH) for vector in encode(texts[start : start + BATCH])]
    try:
        matrix = np.array(vectors, dtype=np.float32).reshape(len(texts), -1)
    except (TypeError, ValueError):
        matrix = np.zeros((1, 1), dtype=np.float32)
    lengths = np.linalg.norm(matrix, axis=1, keepdims=True)
    if len(vectors) != len(texts) or not (np.isfinite(lengths) & (lengths > 0)).all():
        raise ModelError(f"{name} gave no usable embeddings. Check ASKPLOT_EMBEDDINGS (embeddings).")
    return np.asarray(matrix / lengths)


async def _remote(model: Model, texts: Sequence[str], usage: Usage) -> list[Any]:
    if model.ollama_name:  # it serves embeddings by OpenAI's protocol too
        model = replace(model, base_url=f"{str(model.base_url).rstrip('/').removesuffix('/v1')}/v1")
    body = {"model": model.ollama_name or model.name, "input": list(texts), "encoding_format": "float"}
    meter.show(model, usage, body)
    async with client.connect(model, usage) as service:
        reply = await client.send(service.embeddings.create, model, body)
    try:
        return [each.embedding for each in sorted(reply.data, key=lambda each: each.index or 0)]
    except (AttributeError, TypeError):
        raise ModelError(failures.not_a_model(model)) from None


@cache
def _local(name: str) -> Callable[[Sequence[str]], Any]:
    """A sentence model in ONNX form, from a folder or else from the Hugging Face Hub. Its tokens are averaged."""
    try:
        import numpy as np
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        tokenizer = Tokenizer.from_file(_file(name, ("tokenizer.json",)))
        tokenizer.truncation, tokenizer.padding = Truncation(max_length=LONGEST), None
        compiled = tokenizer.compile()
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = 1  # a pool of threads would hang a forked worker
        network = onnxruntime.InferenceSession(_file(name, _WEIGHTS), settings, providers=["CPUExecutionProvider"])
    except ImportError:
        raise ModelError("Local embeddings need askplot's `embeddings` extra. Install it.") from None
    except Exception as error:  # each of these libraries has errors of its own
        raise ModelError(f"Can't load the embedding model {name} (ASKPLOT_EMBEDDINGS): {str(error)[:200]}") from None

    def one(text: str) -> Any:
        tokens = compiled.encode(text)
        known = {"input_ids": tokens.ids, "attention_mask": tokens.attention_mask, "token_type_ids": tokens.type_ids}
        given = {each.name: np.array([known[each.name]], dtype=np.int64) for each in network.get_inputs()}
        return network.run(None, given)[0][0].mean(axis=0)

    return lambda texts: [one(text) for text in texts]


def _file(name: str, candidates: Sequence[str]) -> str:
    """A copy that is already here is used with no request."""
    if (folder := Path(name).expanduser()).is_dir():
        found = [str(folder / each) for each in candidates if (folder / each).is_file()]
    else:
        from huggingface_hub import file_exists, hf_hub_download, try_to_load_from_cache

        found = [path for each in candidates if isinstance(path := try_to_load_from_cache(name, each), str)]
        if not found and (listed := next((each for each in candidates if file_exists(name, each)), None)):
            found = [hf_hub_download(name, listed)]
    if not found:
        raise FileNotFoundError(f"It has no {candidates[0]}.")
    return found[0]
