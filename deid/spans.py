"""Spans of text to remove, and the placeholders that stand in for them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

import regex


class Kind(StrEnum):
    PERSON = "PERSON"
    EMAIL = "EMAIL"
    HOSTNAME = "HOSTNAME"
    ACCOUNT_ID = "ACCOUNT_ID"
    PHONE = "PHONE"
    IP = "IP"
    MAC = "MAC"
    ADDRESS = "ADDRESS"
    SECRET = "SECRET"  # noqa: S105
    TERM = "TERM"


PLACEHOLDER = regex.compile(rf"<({'|'.join(Kind)})_(\d{{1,6}})>")


class Span(NamedTuple):
    """Half-open offsets in code points. Where spans overlap, the higher score wins."""

    start: int
    end: int
    kind: Kind
    score: float
    rule: str


def resolve(spans: Iterable[Span], text: str, blocked: Iterable[tuple[int, int]] = ()) -> list[Span]:
    """Return spans that don't overlap, in order.

    A weaker span keeps whatever a surer one leaves of it, so nothing found is left in the text.
    """
    taken = bytearray(len(text))
    for start, end in blocked:
        taken[start:end] = b"\1" * (end - start)
    chosen = []
    for span in sorted(spans, key=lambda s: (-s.score, s.start - s.end, s.start, s.kind, s.rule)):
        start = taken.find(0, span.start, span.end)
        while start != -1:
            stop = taken.find(1, start, span.end)
            end = span.end if stop == -1 else stop
            whole = (start, end) == (span.start, span.end)
            left, right = (start, end) if whole else _trim(text, start, end)
            if left < right:
                chosen.append(span._replace(start=left, end=right))
                taken[left:right] = b"\1" * (right - left)
            start = taken.find(0, end, span.end)
    return sorted(chosen)


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    while start < end and not text[start].isalnum():
        start += 1
    while start < end and not text[end - 1].isalnum():
        end -= 1
    return start, end


def join_names(spans: list[Span], text: str) -> list[Span]:
    """Make one span of a name whose parts were found by different rules."""
    joined: list[Span] = []
    for span in spans:
        if joined and joined[-1].kind is span.kind is Kind.PERSON and text[joined[-1].end : span.start] in (" ", "-"):
            joined[-1] = joined[-1]._replace(end=span.end)
        else:
            joined.append(span)
    return joined


def placeholders_in(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in PLACEHOLDER.finditer(text)] if "<" in text else []


class Numbering:
    """Gives one value one placeholder across a request's turns, clear of those already there."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._last: dict[str, int] = {}
        self._given: dict[tuple[Kind, str], str] = {}
        for text in texts:
            for kind, number in PLACEHOLDER.findall(text):
                self._last[kind] = max(self._last.get(kind, 0), int(number))

    def placeholder(self, kind: Kind, value: str) -> str:
        key = (kind, _identity(kind, value))
        if key not in self._given:
            self._last[kind] = self._last.get(kind, 0) + 1
            self._given[key] = f"<{kind}_{self._last[kind]}>"
            if kind is Kind.PERSON:
                # A later "Dana" is the "Dana Whitlock" met before.
                for part in key[1].split():
                    self._given.setdefault((kind, part), self._given[key])
        return self._given[key]


def _identity(kind: Kind, value: str) -> str:
    if kind is Kind.SECRET:
        return value
    if kind in (Kind.PHONE, Kind.MAC, Kind.ACCOUNT_ID):
        return "".join(filter(str.isalnum, value.casefold()))
    return " ".join(value.casefold().split())
