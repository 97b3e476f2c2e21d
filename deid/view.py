"""A rewritten copy of a text whose offsets lead back to the original."""

from bisect import bisect_right
from collections.abc import Iterable

import regex

_LOOKALIKES = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([0xA0, 0x2007, 0x2009, 0x202F, 0x3000], 0x20),
    **dict.fromkeys([0x2010, 0x2011, 0x2012, 0x2212], 0x2D),
    **dict.fromkeys([0x2018, 0x2019], 0x27),
    **dict.fromkeys([0x201C, 0x201D], 0x22),
}
_INVISIBLE = regex.compile(r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]+|\r(?=\n)")
# A line break as JSON writes it, but not the "\n" of a path such as C:\Users\nick.
_ESCAPED_BREAK = regex.compile(r"\\[nrt](?=[\p{Lu}\d\s+]|\\[nrt])|(?<=[\s.,:;!?]|\\[nr])\\[nrt]")


class View:
    """`text` is the original with `edits` (start, end, replacement), which are in order, applied."""

    def __init__(self, original: str, edits: Iterable[tuple[int, int, str]]) -> None:
        pieces = []
        self.placed: list[tuple[int, int]] = []
        self._starts, self._origins = [0], [0]
        read = written = 0
        for start, end, replacement in edits:
            pieces += [original[read:start], replacement]
            written += start - read
            self.placed.append((written, written + len(replacement)))
            read, written = end, written + len(replacement)
            self._starts.append(written)
            self._origins.append(read)
        self.text = "".join(pieces) + original[read:]

    def source(self, start: int, end: int) -> tuple[int, int]:
        """Return the original offsets of a span that begins and ends outside the replacements."""
        return self._origin(start), self._origin(end - 1) + 1

    def _origin(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        return self._origins[index] + offset - self._starts[index]


def plain(text: str) -> View:
    """Return the text as rules read it: no invisible marks, and ASCII for look-alike characters."""
    if text.isascii() and "\\" not in text and "\r" not in text:
        return View(text, ())
    text = text.translate(_LOOKALIKES)
    if "\\" in text:
        text = _ESCAPED_BREAK.sub(" \n", text).replace('\\"', ' "')
    return View(text, ((*match.span(), "") for match in _INVISIBLE.finditer(text)))
