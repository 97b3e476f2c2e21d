"""The shipped word lists, loaded on first use."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

import regex

DATA = Path(__file__).parent / "data"
WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")
_ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"),
    ("ly", ""), ("ily", "y"), ("er", ""), ("er", "e"), ("ers", ""), ("ers", "e"), ("est", ""), ("ness", ""),
    ("ment", ""), ("able", ""), ("ful", ""), ("less", ""), ("ation", "e"), ("ion", "e"), ("ion", ""),
)  # fmt: skip


@cache
def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@lru_cache(maxsize=65536)
def fold(word: str) -> str:
    """Drop case and accents, so that "Beyonce" is "Beyoncé"."""
    if word.isascii():
        return word.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(c))


def _lines(name: str) -> list[str]:
    lines = (DATA / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.strip() for line in lines if line.strip() and not line.startswith("#")]


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(fold(word) for line in _lines(name) for word in line.split())


class Phrases:
    """Finds listed phrases in a run of folded words."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._all = {key for phrase in phrases if (key := tuple(map(fold, WORD.findall(phrase))))}
        lengths: dict[str, set[int]] = {}
        for key in self._all:
            lengths.setdefault(key[0], set()).add(len(key))
        self._lengths = {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}

    def __contains__(self, phrase: str) -> bool:
        return tuple(map(fold, WORD.findall(phrase))) in self._all

    def find(self, folded: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Yield the word range of the longest phrase that starts at each word."""
        for start, word in enumerate(folded):
            if word not in self._lengths:
                continue
            for length in self._lengths[word]:
                key = tuple(folded[start : start + length])
                if len(key) == length and key in self._all:
                    yield start, start + length
                    break


@cache
def phrases(*names: str) -> Phrases:
    return Phrases(line for name in names for line in _lines(name))


def is_given_name(word: str) -> bool:
    return fold(word) in word_list("given_names")


def is_name_word(word: str) -> bool:
    """Say whether a word is both ordinary English and a name, as "rose" is."""
    return fold(word) in word_list("name_words")


@lru_cache(maxsize=65536)
def is_ordinary(word: str) -> bool:
    """Say whether a word is everyday language and no plausible name."""
    word, known = fold(word), word_list("ordinary_words")
    if word in known:
        return True
    if is_given_name(word) or is_name_word(word):
        return False
    for ending, replacement in _ENDINGS:
        if word.endswith(ending) and len(stem := word[: -len(ending)]) >= 3:
            stems = [stem + replacement] + ([stem[:-1]] if stem[-1] == stem[-2] else [])
            if any(s in known or (ending in ("ed", "ing") and is_name_word(s)) for s in stems):
                return True
    return word.startswith(("un", "re")) and len(word) > 6 and is_ordinary(word[2:])


@lru_cache(maxsize=65536)
def is_english(word: str) -> bool:
    return is_ordinary(word) or is_name_word(word) or is_name_word(word.removesuffix("s"))


@lru_cache(maxsize=65536)
def is_thing(phrase: str) -> bool:
    """Say whether a phrase is a known product, brand, drug or place."""
    return phrase in phrases("not_people", "places")
