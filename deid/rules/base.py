"""A rule is a pattern whose named groups say what stands there, such as `(?P<host>...)`."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import regex

from deid.rules.values import SLOTS
from deid.spans import PLACEHOLDER, Span

_DIGITS = str.maketrans("123456789", "0" * 9)


def timeout(text: str) -> float | None:
    """A time-out raises, which fails the row. Short texts go without: reading the clock costs more than they do."""
    return 30.0 if len(text) > 2000 else None


class Rule:
    def __init__(self, name: str, pattern: str, score: float = 0.7, needs: str = "") -> None:
        """`needs` lists lower-case strings, split by "|", one of which every match contains. 0 is any digit."""
        self.name, self.score = name, score
        self._pattern = regex.compile(pattern, regex.MULTILINE)
        self.needs = needs.translate(_DIGITS).split("|")

    def find(self, text: str) -> Iterator[Span]:
        for match in self._pattern.finditer(text, timeout=timeout(text)):
            for slot in self._pattern.groupindex:
                for start, end in match.spans(slot):
                    yield from filled(slot, text, start, end, self.score, self.name)


def filled(slot: str, text: str, start: int, end: int, score: float, rule: str) -> Iterator[Span]:
    """Yield a span if what stands at these offsets is a plausible value for the slot."""
    kind, plausible = SLOTS[slot]
    if start < end and plausible(text[start:end]):
        yield Span(start, end, kind, score, rule)


def apply(rules: Iterable[Rule], text: str) -> Iterator[Span]:
    contains = outline(text).__contains__
    for rule in rules:
        if any(map(contains, rule.needs)):
            yield from rule.find(text)


@lru_cache(maxsize=1)
def outline(text: str) -> str:
    """The text in lower case, with 0 for every digit, for cheap tests of whether a pattern could match."""
    return PLACEHOLDER.sub(r"<\1_>", text).lower().translate(_DIGITS)
