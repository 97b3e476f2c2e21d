"""A project's scrub: its lists, its method record, and requests going through it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import regex
from django.conf import settings
from django.contrib.auth.models import User

from deid import model, pool
from deid.errors import ModelError, ScrubError
from deid.method import Lists, Method, Mode, hash_term, term_pieces
from deid.result import Scrubbed
from deid.spans import PLACEHOLDER
from items import keys
from items.models import MethodRecord, Term
from items.requests import Request
from projects import audit
from projects.db import write
from projects.errors import Invalid, NotFound, Refused, clean_text
from projects.models import Project


def method_for(project: Project | None, mode: str, note: str = "") -> Method:
    """Return how to scrub for this project now. In full mode this fetches the name model if need be."""
    if mode not in list(Mode):
        raise Invalid(f"The de-identification mode is one of: {', '.join(Mode)}.")
    note = clean_text(note, "method note", 1000).strip()
    if mode == Mode.EXTERNAL and not note:
        raise Invalid("External de-identification needs a method note (--method-note) that says how it was done.")
    try:
        names = model.prepare(settings.NAME_MODEL or model.DEFAULT_MODEL) if mode == Mode.FULL else None
    except ModelError as error:
        raise Refused(str(error)) from error
    return Method(Mode(mode), names, _lists(project) if project else Lists(), note)


def _lists(project: Project) -> Lists:
    terms = list(project.terms.order_by("value").values_list("kind", "value"))
    keep, remove, patterns = (tuple(value for kind, value in terms if kind == wanted) for wanted in Term.Kind)
    return Lists(keep, frozenset(remove), patterns, keys.project_key(project))


def record_of(method: Method) -> MethodRecord:
    record = method.record()
    uid = f"{method.mode}-{hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()[:12]}"
    with write():
        return MethodRecord.objects.get_or_create(uid=uid, defaults={"record": record})[0]


def add_term(project: Project, kind: str, value: str, actor: User | None) -> Term:
    value = clean_text(value, "term", 200, required=True).strip()
    if kind not in Term.Kind.values:
        raise Invalid(f"A term's kind is one of: {', '.join(Term.Kind.values)}.")
    if kind == Term.Kind.PATTERN:
        try:
            if regex.fullmatch(value, "", timeout=1):
                raise Invalid("That pattern matches empty text. Write one such as EMP-\\d{6}.")
        except (regex.error, ValueError, OverflowError, RecursionError, TimeoutError) as error:
            raise Invalid(f"That is not a regular expression: {error}.") from None
    elif not term_pieces(value):
        raise Invalid("A term needs a letter or a digit.")
    elif kind == Term.Kind.REMOVE:
        value = hash_term(keys.project_key(project), term_pieces(value))
    with write():
        term, created = Term.objects.get_or_create(project=project, kind=kind, value=value)
        if created:
            audit.record(project, actor, "added a scrub term", term.pk, kind=kind)
    return term


def delete_term(project: Project, term_id: int, actor: User | None) -> None:
    with write():
        if not project.terms.filter(pk=term_id).delete()[0]:
            raise NotFound("There is no such term.")
        audit.record(project, actor, "deleted a scrub term", term_id)


def scrub_texts(method: Method, requests: Sequence[Sequence[str]], reserved: Sequence[str] = ()) -> list[pool.Outcome]:
    try:
        return pool.scrub_all(method, requests, reserved)
    except ModelError as error:
        raise Refused(str(error)) from error


@dataclass(slots=True)
class Clean:
    """A request after the scrub. `parts` holds its context, its text and its kept columns, in that order."""

    text: str
    context: list[dict[str, str]]
    kept: dict[str, str]
    parts: list[Scrubbed]

    @property
    def replacements(self) -> list[list[Any]]:
        turns = enumerate(self.parts[: len(self.context) + 1])
        return [
            [turn, *place, span.kind]
            for turn, part in turns
            for place, span in zip(part.placed, part.spans, strict=True)
        ]


def scrub_requests(method: Method, requests: Sequence[Request]) -> list[Clean | ScrubError]:
    """Kept columns are scrubbed with their request, so a name in either goes from both."""
    outcomes = scrub_texts(method, [[*request.turns, *request.kept.values()] for request in requests])
    results: list[Clean | ScrubError] = []
    for request, parts in zip(requests, outcomes, strict=True):
        if isinstance(parts, ScrubError):
            results.append(parts)
            continue
        count = len(request.context)
        context = [
            {"role": turn["role"], "content": part.text} for turn, part in zip(request.context, parts, strict=False)
        ]
        kept = {name: part.text for name, part in zip(request.kept, parts[count + 1 :], strict=True)}
        results.append(Clean(parts[count].text, context, kept, parts))
    return results


def places_of_placeholders(turns: Sequence[str]) -> list[list[Any]]:
    return [[turn, *match.span(), match[1]] for turn, text in enumerate(turns) for match in PLACEHOLDER.finditer(text)]
