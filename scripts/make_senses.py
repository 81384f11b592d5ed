"""Write what askplot knows of English words beyond its own lists: data/vocabulary/english/senses.tsv and vectors.npy.

    pip install ".[embeddings]"
    python scripts/make_senses.py WORDNET

WORDNET is the folder of WordNet 3.0's database files, which Debian's wordnet-base installs.
"""

import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

ENGLISH = Path(__file__).parents[1] / "data" / "vocabulary" / "english"
MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 96
FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# WordNet's files of nouns, by number, as what such a noun may be in a table.
CLASSES = {"person": (18,), "thing": (5, 6, 13, 17, 20, 27), "place": (15,), "group": (14,), "time": (28,)}
CLASSES |= {"act": (4, 10, 11), "amount": (7, 21, 23, 24)}
RELATIONS = ("+", "\\", "=")  # derived from, pertaining to, an attribute of
SENSES = 2  # of each part of speech; later ones are seldom meant
NEAR = 0.5  # WordNet's relatives are kept only where the model agrees
BROAD = 10  # narrower words that a broad one has


@dataclass(frozen=True)
class Synset:
    file: int
    words: tuple[str, ...]
    pointers: tuple[tuple[str, str], ...]  # a relation and a synset


def records(path: Path) -> list[list[str]]:
    return [line.partition("|")[0].split() for line in path.read_text("latin-1").splitlines() if line[0] != " "]


def read_synsets(folder: Path) -> dict[str, Synset]:
    found = {}
    for part, name in FILES.items():
        for cells in records(folder / f"data.{name}"):
            end = 4 + 2 * int(cells[3], 16)
            starts = range(end + 1, end + 1 + 4 * int(cells[end]), 4)
            pointers = tuple((cells[at], cells[at + 2].replace("s", "a") + cells[at + 1]) for at in starts)
            words = tuple(word.partition("(")[0] for word in cells[4:end:2])
            found[part + cells[0]] = Synset(int(cells[1]), words, pointers)
    return found


def embedded(words: list[str]) -> np.ndarray:
    """Unit vectors, cut to their main directions."""
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.padding = None
    compiled = tokenizer.compile()
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model_quantized.onnx"))
    pieces = [compiled.encode(word).ids for word in words]
    vectors = np.zeros((len(words), 384), np.float32)
    for length in set(map(len, pieces)):
        alike = [at for at, each in enumerate(pieces) if len(each) == length]
        for batch in np.array_split(alike, 1 + len(alike) // 256):
            ids = np.array([pieces[at] for at in batch])
            given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors[batch] = model.run(None, given)[0].mean(axis=1)
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def main(folder: Path) -> None:
    synsets, common = read_synsets(folder), set((ENGLISH / "words.txt").read_text().split())
    senses: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for part, name in FILES.items():
        for cells in (each for each in records(folder / f"index.{name}") if each[0] in common):
            senses[cells[0]][part] = [part + offset for offset in cells[-int(cells[2]) :]]
    uses: Counter[tuple[str, str]] = Counter()
    for key, _, count in records(folder / "cntlist.rev"):
        word, _, rest = key.partition("%")
        uses[word, "nvara"[int(rest[0]) - 1]] += int(count)

    @cache
    def narrower(key: str) -> int:
        return sum(1 + narrower(other) for relation, other in synsets[key].pointers if relation == "~")

    words = sorted(senses)
    vectors, places = embedded(words), {word: at for at, word in enumerate(words)}
    lines = []
    for word in words:
        own = senses[word]
        part = max(own, key=lambda each: (uses[word, each], len(own[each])))
        noun = own["n"][0] if "n" in own else None
        kind = next((name for name, files in CLASSES.items() if noun and synsets[noun].file in files), "other")
        first = [synsets[key] for keys in own.values() for key in keys[:SENSES]]
        linked = [synsets[key] for each in first for relation, key in each.pointers if relation in RELATIONS]
        others = {other for each in (*first, *linked) for other in each.words if other in places} - {word}
        near = sorted(other for other in others if vectors[places[word]] @ vectors[places[other]] >= NEAR)
        broad = "*" * (noun is not None and narrower(noun) >= BROAD)
        lines.append(f"{word}\t{part}\t{kind if noun else ''}{broad}\t{' '.join(near)}\n")
    (ENGLISH / "senses.tsv").write_text("".join(lines), encoding="utf-8", newline="\n")
    np.save(ENGLISH / "vectors.npy", np.round(127 * vectors).astype(np.int8))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
