"""Near-duplicates: texts that share at least 80% of their words."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

THRESHOLD = 0.8
# A pair at the threshold shares no band about three times in a million.
_BANDS, _ROWS = 32, 5
_NEIGHBOURS = 6
_PLAIN_WORD = re.compile(r"[a-z0-9]+")
_WORD = re.compile(r"<([A-Z_]+)_\d+>|([\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]|[^\W_\u3040-\u30ff\u4e00-\u9fff]+)")


def words(text: str) -> list[str]:
    """Placeholders of one kind count as one word, and scripts without spaces go by character."""
    if text.isascii() and "<" not in text:
        return _PLAIN_WORD.findall(text.lower())
    return [kind or word.casefold() for kind, word in _WORD.findall(text)]


def overlap(first: set[str], second: set[str]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0.0


class Groups:
    """Union-find. A group goes by its lowest member."""

    def __init__(self, size: int) -> None:
        self._parent = list(range(size))

    def find(self, member: int) -> int:
        parent = self._parent
        while parent[member] != member:
            parent[member] = parent[parent[member]]
            member = parent[member]
        return member

    def join(self, first: int, second: int) -> None:
        low, high = sorted((self.find(first), self.find(second)))
        self._parent[high] = low

    def labels(self) -> list[int]:
        return [self.find(member) for member in range(len(self._parent))]


class Index:
    """MinHash proposes pairs, and their words decide."""

    def __init__(self, texts: Iterable[str]) -> None:
        hashed = [np.array(sorted({zlib.crc32(w.encode()) for w in words(t) or [t]}), np.uint32) for t in texts]
        self._sizes = np.array([len(row) for row in hashed], np.int64)
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._words = np.concatenate(hashed) if hashed else np.zeros(0, np.uint32)

    def __len__(self) -> int:
        return len(self._sizes)

    def _bands(self) -> tuple[NDArray[np.uint64], NDArray[np.uint8]]:
        keys = np.zeros((_BANDS, len(self)), np.uint64)
        sketch = np.zeros((len(self), _BANDS * _ROWS), np.uint8)
        wide = self._words.astype(np.uint64)
        for row in range(_BANDS * _ROWS):
            mixed = (wide + np.uint64(row * 0x9E3779B97F4A7C15 % 2**64)) * np.uint64(0xBF58476D1CE4E5B9)
            mixed = (mixed ^ (mixed >> np.uint64(29))) * np.uint64(0x94D049BB133111EB)
            least = np.minimum.reduceat(mixed, self._starts)
            keys[row // _ROWS] = keys[row // _ROWS] * np.uint64(1_000_003) + least
            sketch[:, row] = least >> np.uint64(24)
        return keys, sketch

    def _candidates(self) -> Iterator[tuple[int, int]]:
        keys, sketch = self._bands()
        for band, key in enumerate(keys):
            # Within a crowded bucket, texts that also share the next band sort side by side.
            order = np.lexsort((keys[(band + 1) % _BANDS], key))
            for step in range(1, _NEIGHBOURS + 1):
                same = key[order[:-step]] == key[order[step:]]
                left, right = order[:-step][same], order[step:][same]
                alike = (sketch[left] == sketch[right]).sum(axis=1) >= 0.66 * _BANDS * _ROWS
                yield from zip(left[alike].tolist(), right[alike].tolist(), strict=True)

    def _set(self, index: int) -> set[int]:
        start = self._starts[index]
        return set(self._words[start : start + self._sizes[index]].tolist())

    def is_near(self, first: int, second: int) -> bool:
        one, other = self._set(first), self._set(second)
        return len(one & other) >= THRESHOLD * len(one | other) - 1e-9

    def group(self) -> Groups:
        groups = Groups(len(self))
        for first, second in self._candidates() if len(self) else ():
            if groups.find(first) != groups.find(second) and self.is_near(first, second):
                groups.join(first, second)
        return groups


def group(texts: Sequence[str]) -> list[int]:
    """Return, for each text, the index of the first text of its group."""
    return Index(texts).group().labels()
