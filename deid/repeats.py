"""Once a value is found, find it wherever else it stands in the request."""

from collections.abc import Iterator

import regex

from deid import cached
from deid.cues import PARTICLES
from deid.lexicon import fold, is_english, is_ordinary, is_thing
from deid.names import public_ranges
from deid.rules.values import is_numbered_host
from deid.spans import Kind, Span
from deid.view import View

# Letters and digits apart, so that "dana" is found in "dana92", and one by one in scripts without spaces.
PIECE = regex.compile(
    r"(?V1)[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]|\d+|[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]]+"
)
_LONGEST = 16


class Repeats:
    def __init__(self) -> None:
        # Folded pieces -> kind, and the spelling required where the value is also an English word.
        self._values: dict[tuple[str, ...], tuple[Kind, str]] = {}
        self._lengths: dict[str, set[int]] = {}

    def learn(self, kind: Kind, value: str) -> None:
        if kind is not Kind.IP:
            self._add(kind, value)
        if kind is Kind.PERSON:
            for part in cached.findall(r"[\p{L}\p{M}]{2,}", value):
                if fold(part) not in PARTICLES and not is_ordinary(part):
                    self._add(kind, part)
        elif kind is Kind.EMAIL:
            for part in cached.findall(r"\p{L}{4,}", cached.split(r"[@ ]", value)[0]):
                if not is_english(part) and not is_thing(part):
                    self._add(Kind.PERSON, part)
        elif kind is Kind.HOSTNAME and is_numbered_host(label := value.split(".")[0] or value):
            self._add(kind, label)

    def _add(self, kind: Kind, value: str) -> None:
        key = tuple(map(fold, PIECE.findall(value)))
        if not 0 < len(key) <= _LONGEST or len(value) < (2 if kind is Kind.PERSON else 3):
            return
        common = len(key) == 1 and (is_english(key[0]) or len(key[0]) < 3)
        if common and kind is Kind.PERSON and value.islower():
            return
        self._values.setdefault(key, (kind, value if common else ""))
        self._lengths.setdefault(key[0], set()).add(len(key))

    def _may_recur(self, text: str, known: list[Span]) -> bool:
        rest = View(text, [(span.start, span.end, " ") for span in known]).text
        folded = rest.lower() if rest.isascii() else fold.__wrapped__(rest)
        return any(all(piece in folded for piece in key) for key in self._values)

    def find(self, text: str, known: list[Span]) -> Iterator[Span]:
        if not self._values or (len(self._values) < 50 and not self._may_recur(text, known)):
            return
        pieces = list(PIECE.finditer(text))
        folded = [fold(piece[0]) for piece in pieces]
        covered = {offset for span in known for offset in range(span.start, span.end)}
        public: set[int] | None = None
        for index, first in enumerate(folded):
            # A login is often a found surname with an initial or two before it.
            if any(
                len(rest) > 4 and self._values.get((rest,)) == (Kind.PERSON, "")
                for rest in (first[1:], first[2:], first[:-1])
            ) and not is_english(first):
                yield Span(*pieces[index].span(), Kind.PERSON, 0.3, "repeat")
            for length in self._lengths.get(first, ()):
                key = tuple(folded[index : index + length])
                if len(key) < length or key not in self._values:
                    continue
                kind, spelling = self._values[key]
                start, end = pieces[index].start(), pieces[index + length - 1].end()
                if start in covered and end - 1 in covered:
                    continue
                if (spelling and text[start:end] != spelling) or "\n" in text[start:end] or "<" in text[start:end]:
                    continue
                if kind is Kind.PERSON and length == 1:
                    if public is None:
                        public = {offset for low, high in public_ranges(text) for offset in range(low, high)}
                    if start in public:
                        continue
                yield Span(start, end, kind, 0.3, "repeat")
