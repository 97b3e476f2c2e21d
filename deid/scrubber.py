"""Scrub the turns of one request together."""

from collections.abc import Sequence
from itertools import cycle

from deid import engine
from deid.errors import ScrubError
from deid.lexicon import WORD, Phrases, fold
from deid.method import Method
from deid.repeats import Repeats
from deid.result import Scrubbed
from deid.spans import Numbering, Span, join_names, placeholders_in, resolve
from deid.view import View, plain

_MAX_PASSES = 60


class Scrubber:
    def __init__(self, method: Method) -> None:
        self._keep = Phrases(method.lists.keep) if method.lists.keep else None
        # Rules go first, so that the model spends no time on what they remove.
        self._engines = [engine.rule_engine(method.lists), engine.name_engine(method.model)]

    def scrub(self, turns: Sequence[str], reserved: Sequence[str] = ()) -> list[Scrubbed]:
        """Return each turn scrubbed. Placeholders in `reserved` texts are not given out again.

        The recognizers read their own output until they find nothing, so scrubbing twice changes nothing.
        """
        try:
            return self._scrub(turns, reserved)
        except Exception as error:
            # The cause is dropped because its message may quote the text.
            raise ScrubError(f"the scrub failed ({type(error).__name__})") from None

    def suspects(self, turns: Sequence[str]) -> bool:
        """Say whether one quick pass of the patterns finds anything. Where it fails, that counts as a find."""
        try:
            texts = (plain(turn).text for turn in turns)
            return any(self._settle(engine.quick_spans(self._engines[0], text), text) for text in texts)
        except Exception:
            return True

    def _scrub(self, turns: Sequence[str], reserved: Sequence[str]) -> list[Scrubbed]:
        spans: list[list[Span]] = [[] for _ in turns]
        masked = [View(turn, ()) for turn in turns]
        views = [plain(turn) for turn in turns]
        repeats = Repeats()
        clean: set[tuple[int, str]] = set()
        for _, stage in zip(range(_MAX_PASSES), cycle(range(len(self._engines))), strict=False):
            if all((index, view.text) in clean for view in views for index in range(len(self._engines))):
                return [Scrubbed(view.text, found, view.placed) for view, found in zip(masked, spans, strict=True)]
            found = [[] if (stage, v.text) in clean else engine.analyze(self._engines[stage], v.text) for v in views]
            found = [self._settle(new, view.text) for new, view in zip(found, views, strict=True)]
            for new, view in zip(found, views, strict=True):
                for span in new:
                    repeats.learn(span.kind, view.text[span.start : span.end])
                if not new:
                    clean.add((stage, view.text))
            if not any(found):
                continue
            for turn, view in enumerate(views):
                for span in self._settle([*found[turn], *repeats.find(view.text, found[turn])], view.text):
                    start, end = masked[turn].source(*view.source(span.start, span.end))
                    spans[turn].append(span._replace(start=start, end=end))
                spans[turn] = join_names(sorted(spans[turn]), turns[turn])
            numbering = Numbering([*turns, *reserved])
            masked = [
                View(turn, [(s.start, s.end, numbering.placeholder(s.kind, turn[s.start : s.end])) for s in found])
                for turn, found in zip(turns, spans, strict=True)
            ]
            views = [plain(view.text) for view in masked]
        raise RecursionError

    def _settle(self, spans: list[Span], text: str) -> list[Span]:
        if spans and self._keep:
            found = list(WORD.finditer(text))
            kept = bytearray(not char.isalnum() for char in text)
            for first, last in self._keep.find([fold(word[0]) for word in found]):
                start, end = found[first].start(), found[last - 1].end()
                kept[start:end] = b"\1" * (end - start)
            spans = [span for span in spans if kept.find(0, span.start, span.end) != -1]
        return resolve(spans, text, placeholders_in(text)) if spans else []
