"""Presidio's analyzer, set up with our recognizers and no network."""

import logging
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib import import_module
from typing import Any

import regex
from presidio_analyzer import (
    AnalyzerEngine,
    EntityRecognizer,
    RecognizerRegistry,
    RecognizerResult,
    predefined_recognizers,
)
from presidio_analyzer.context_aware_enhancers import ContextAwareEnhancer
from presidio_analyzer.nlp_engine import NoOpNlpEngine

from deid import names
from deid.method import PRESIDIO_RECOGNIZERS, RULE_FAMILIES, Lists, hash_term, term_pieces
from deid.model import NameModel
from deid.repeats import PIECE
from deid.spans import Kind, Span

_PROJECT_PATTERN_TIMEOUT = 2.0
_DIGIT = regex.compile(r"\d")


class _Recognizer(EntityRecognizer):
    def __init__(self, name: str, find: Callable[[str], Iterable[Span]]) -> None:
        self.find = find
        super().__init__([kind.value for kind in Kind], name)

    def load(self) -> None:
        """Presidio requires this hook; the rules are compiled on import."""

    def analyze(self, text: str, entities: list[str], nlp_artifacts: Any = None) -> list[RecognizerResult]:
        return [
            RecognizerResult(span.kind, span.start, span.end, span.score, recognition_metadata={"rule": span.rule})
            for span in self.find(text)
        ]


class _NoEnhancer(ContextAwareEnhancer):
    """Our rules read the context themselves."""

    def enhance_using_context(
        self, text: str, raw_results: list[RecognizerResult], *_: Any, **__: Any
    ) -> list[RecognizerResult]:
        return raw_results


class _RaiseOnTimeout(logging.Filter):
    """Presidio skips a pattern that times out, with only a warning. Its other messages may quote the text."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and record.exc_info[0] is TimeoutError:
            raise TimeoutError
        return False


logging.getLogger("presidio-analyzer").addFilter(_RaiseOnTimeout())
logging.getLogger("presidio-analyzer").setLevel(logging.WARNING)


_NLP = NoOpNlpEngine([{"lang_code": "en", "model_name": "none"}])
_NLP.load()
_NO_ARTIFACTS = _NLP.process_text("", "en")


def _engine(recognizers: list[EntityRecognizer]) -> AnalyzerEngine:
    return AnalyzerEngine(
        registry=RecognizerRegistry(recognizers),
        nlp_engine=_NLP,
        context_aware_enhancer=_NoEnhancer(0, 0, 0, 0),
    )


def _listed(lists: Lists, text: str) -> Iterator[Span]:
    for pattern in lists.patterns:
        for match in regex.finditer(pattern, text, timeout=_PROJECT_PATTERN_TIMEOUT):
            if match[0]:
                yield Span(*match.span(), Kind.ACCOUNT_ID, 0.99, "project's ID pattern")
    if lists.remove:
        places, pieces = [match.span() for match in PIECE.finditer(text)], term_pieces(text)
        for length in {int(term.partition(":")[0]) for term in lists.remove}:
            for index in range(len(pieces) - length + 1):
                if hash_term(lists.key, pieces[index : index + length]) in lists.remove:
                    yield Span(places[index][0], places[index + length - 1][1], Kind.TERM, 0.42, "project's term")


def rule_engine(lists: Lists) -> AnalyzerEngine:
    ours = [_Recognizer(family, import_module(f"deid.rules.{family}").find) for family in RULE_FAMILIES]
    theirs = [getattr(predefined_recognizers, name)() for name in PRESIDIO_RECOGNIZERS]
    return _engine([*ours, *theirs, _Recognizer("project lists", partial(_listed, lists))])


def quick_spans(engine: AnalyzerEngine, text: str) -> list[Span]:
    """Ask the same recognizers directly. On short texts, the analyzer's own bookkeeping is a third of the time."""
    spans: list[Span] = []
    for recognizer in engine.registry.recognizers:
        if isinstance(recognizer, _Recognizer):
            spans += recognizer.find(text)
        elif _DIGIT.search(text):
            spans += map(_span, recognizer.analyze(text, recognizer.supported_entities, _NO_ARTIFACTS))
    return spans


@cache
def name_engine(model: NameModel | None) -> AnalyzerEngine:
    tagger = None
    if model:
        from deid.tagger import Tagger

        tagger = Tagger(model.folder)
    return _engine([_Recognizer("names", partial(names.find, tagger=tagger))])


def _span(result: RecognizerResult) -> Span:
    rule = result.recognition_metadata.get("rule")
    kind, score = (Kind(result.entity_type), result.score) if rule else (Kind.ACCOUNT_ID, 0.79)
    return Span(result.start, result.end, kind, score, rule or "number with a valid checksum")


def analyze(engine: AnalyzerEngine, text: str) -> list[Span]:
    return list(map(_span, engine.analyze(text, language="en", nlp_artifacts=_NO_ARTIFACTS)))
