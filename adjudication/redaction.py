"""Take a value out of items and of everything written about them.

A model with free text about an item declares `redactable = (path to the item, column, ...)`, so that higher packages
take part without being imported here.
"""

from collections.abc import Callable, Iterator
from typing import Any

import regex
from django.apps import apps
from django.db.models import Q

from annotate import finals, holds, seats
from annotate.models import Assignment, FinalLabel
from deid.spans import PLACEHOLDER, Kind, Numbering
from items import keys, purge, scrubbing
from items.models import Fingerprint, Hold, Item, Term
from projects import audit
from projects.access import Member
from projects.db import write
from projects.errors import Invalid, clean_text


def _redactable() -> Iterator[tuple[Any, str, list[str]]]:
    for model in apps.get_models():
        if declared := getattr(model, "redactable", None):
            yield model, declared[0], list(declared[1:])


def rewrite_writings(item: Item, rewrite: Callable[[str], str]) -> bool:
    """Rewrite every note, reason and written twin about the item, and say whether any changed."""
    # A twin written for another request may have turned out to be this item.
    linking = list(FinalLabel.objects.filter(twin_item=item, twin_kind="written").values_list("item", flat=True))
    places: list[tuple[Any, dict[str, Any], list[str]]] = [
        (model, {path: item}, columns) for model, path, columns in _redactable()
    ]
    places += [
        (model, {f"{path}__in": linking}, ["twin_text"])
        for model, path, columns in _redactable()
        if "twin_text" in columns
    ]
    changed = False
    for model, about, columns in places:
        for pk, *texts in model.objects.filter(**about).values_list("pk", *columns):
            if (new := list(map(rewrite, texts))) != texts:
                model.objects.filter(pk=pk).update(**dict(zip(columns, new, strict=True)))
                changed = True
    return changed


def _texts(item: Item) -> list[str]:
    return [*item.turns, *item.kept.values(), item.stratum]


def _pattern(value: str, whole_word: bool) -> regex.Pattern[str]:
    spelled = r"\s+".join(map(regex.escape, value.split()))
    if PLACEHOLDER.fullmatch(value):
        return regex.compile(spelled)
    edge = r"[\p{Latin}\p{Cyrillic}]"
    spelled = rf"(?<!{edge}){spelled}(?!{edge})" if whole_word else spelled
    return regex.compile(rf"{PLACEHOLDER.pattern}(*SKIP)(*FAIL)|(?i:{spelled})")


def _holders(member: Member, pattern: regex.Pattern[str]) -> set[int]:
    """Scan in Python, because neither database folds the case of every script."""
    items = member.project.items.only("text", "context", "kept", "stratum", "source_id", "project")
    found = {item.pk for item in items.iterator(2000) if any(map(pattern.search, [*_texts(item), item.source_id]))}
    for model, path, columns in _redactable():
        rows = model.objects.filter(**{f"{path}__project": member.project}).exclude(**dict.fromkeys(columns, ""))
        found.update(
            pk for pk, *texts in rows.values_list(path, *columns).iterator() if any(map(pattern.search, texts))
        )
    return found


def _rewrite(member: Member, item: Item, pattern: regex.Pattern[str], replacement: str) -> tuple[bool, bool]:
    """Return whether the request itself changed, and whether anything did."""

    def rewrite(text: str) -> str:
        return pattern.sub(lambda _: replacement, text)

    before, turns = [*_texts(item), item.source_id], item.turns
    item.text, item.stratum, item.source_id = rewrite(item.text), rewrite(item.stratum)[:200], rewrite(item.source_id)
    if item.source_id != before[-1]:
        item.source_id = keys.hashed_source_id(member.project, before[-1])
    item.context = [turn | {"content": rewrite(turn["content"])} for turn in item.context]
    item.kept = {name: rewrite(value) for name, value in item.kept.items()}
    changed = [*_texts(item), item.source_id] != before
    if changed:
        item.edition, item.replacements = item.edition + 1, scrubbing.places_of_placeholders(item.turns)
        item.save(update_fields=["text", "context", "kept", "stratum", "source_id", "edition", "replacements"])
        digest = keys.fingerprint(member.project, item.text, item.context)
        first = Fingerprint.objects.get_or_create(digest=digest, defaults={"item": item})[0].item
        if first.pk != item.pk and first.turns == item.turns and first.hold != Hold.EXCLUDED:
            holds.set_hold(item, Hold.EXCLUDED, "duplicate")
    if changed := rewrite_writings(item, rewrite) or changed:
        # A draft or a revision from before now may carry the old text back.
        seats.free(item.assignments.filter(state__in=[Assignment.State.OPEN, Assignment.State.EXPIRED]))
        seats.lock_labels([item.pk])
    return item.turns != turns, changed


def redact(
    member: Member,
    item: Item,
    value: str,
    kind: str = Kind.PERSON,
    replacement: str = "",
    everywhere: bool = False,
    relabel: bool = False,
) -> list[Item]:
    """Replace a value in an item and its written twins, or across the project, and return the items changed.

    `replacement` stands in for a placeholder, to mend a meaning. `relabel` opens a new round where a request changed.
    """
    value = clean_text(value, "text to redact", 5000, required=True).strip()
    replacement = clean_text(replacement, "replacement", 200).strip()
    if kind not in list(Kind):
        raise Invalid(f"The kind is one of: {', '.join(Kind)}.")
    if everywhere and (len(value) < 3 or PLACEHOLDER.search(value)):
        raise Invalid("Across a project, redact at least three characters, and no placeholder.")
    pattern = _pattern(value, whole_word=True)
    if not any(map(pattern.search, _texts(item))) and any(value in text for text in _texts(item)):
        pattern = _pattern(value, whole_word=False)
    others = _holders(member, pattern) if everywhere else set()
    with write(member.project):
        root = item.written_for_id or item.pk
        family = list(Item.objects.filter(Q(pk=root) | Q(written_for=root)))
        changed = []
        for group in [family, *([Item.objects.get(pk=pk)] for pk in others - {relative.pk for relative in family})]:
            # One placeholder for a request and its twins keeps them a minimal pair.
            new = replacement or Numbering(text for one in group for text in _texts(one)).placeholder(Kind(kind), value)
            for one in group:
                request_changed, anything_changed = _rewrite(member, one, pattern, new)
                if request_changed and relabel:
                    finals.send_back(one)
                if anything_changed:
                    changed.append(one)
                    audit.record(member.project, member.user, "redacted", one.uid, kind=kind, relabel=relabel)
        if not changed:
            raise Invalid("That text is not in this item. Copy it exactly as it stands.")
        if everywhere and len(value) <= 200 and any(map(str.isalnum, value)):
            scrubbing.add_term(member.project, Term.Kind.REMOVE, value, member.user)
        purge.schedule(member.project)
    return changed
