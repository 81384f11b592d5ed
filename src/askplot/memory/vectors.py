"""Questions as keys and as vectors. Both are stored, so a change here needs a migration that recomputes them."""

import math
import re
import zlib
from array import array

DIMENSIONS = 512


def question_key(question: str) -> str:
    """The same for two questions that differ only in case, spacing or the closing mark."""
    return " ".join(question.casefold().split()).rstrip("?.! ")


def embed(question: str) -> bytes:
    """A unit vector of hashed words and letter triples: it needs no model, and survives plurals and typing errors."""
    vector = [0.0] * DIMENSIONS
    for word in re.findall(r"\w+", question.casefold()):
        padded = f" {word} "
        for feature in (word, *(padded[start : start + 3] for start in range(len(word)))):
            vector[zlib.crc32(feature.encode()) % DIMENSIONS] += 1
    length = math.hypot(*vector) or 1
    return array("f", (value / length for value in vector)).tobytes()


def nearest(question: str, vectors: list[bytes], least: float) -> list[int]:
    """The positions of the vectors whose cosine with the question's is at least `least`, nearest first."""
    import numpy as np

    stored = np.frombuffer(b"".join(vectors), dtype=np.float32).reshape(-1, DIMENSIONS)
    cosines = stored @ np.frombuffer(embed(question), dtype=np.float32)
    return [int(position) for position in np.argsort(-cosines, kind="stable") if cosines[position] >= least]
