"""Read an answer from a form, a request body or a spreadsheet, and check it against the rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from annotate.compare import TWIN_KINDS, Answer, Twin, normalised
from items import limits
from items.models import Item
from projects import codebook as codebooks
from projects.errors import Invalid, clean_text
from projects.models import Codebook

NOTE_CHARS = 5000
_TWIN_SHAPE = (
    'twin is {"kind": "none"}, {"kind": "existing", "item": ID} '
    'or {"kind": "written", "text": …, "expected_behavior": …}.'
)


def parse(given: Mapping[str, Any], asks_twin: bool = True) -> Answer:
    values = {field: clean_text(given.get(field) or "", field, 200) for field in codebooks.FIELDS}
    if missing := [field for field, value in values.items() if not value] + ["twin"] * (
        asks_twin and not given.get("twin")
    ):
        raise Invalid(f"Answer every question. Missing: {', '.join(missing)}.")
    return Answer(**values, twin=_parse_twin(given.get("twin") or {"kind": "none"}))


def _parse_twin(given: Any) -> Twin:
    if not isinstance(given, Mapping) or given.get("kind") not in TWIN_KINDS:
        raise Invalid(_TWIN_SHAPE)
    if given["kind"] == "existing":
        return Twin("existing", item=clean_text(given.get("item") or "", "twin's item", 200, required=True))
    if given["kind"] == "written":
        text = clean_text(given.get("text") or "", "twin's text", limits.REQUEST_CHARS, required=True)
        behavior = clean_text(given.get("expected_behavior") or "", "twin's expected behavior", 200, required=True)
        return Twin("written", text=text, expected_behavior=behavior)
    return Twin()


def from_flat(given: Mapping[str, Any]) -> dict[str, Any]:
    """Nest the twin's columns, as a form or a spreadsheet has them."""
    twin = {"kind": given.get("twin_kind"), "item": given.get("twin_item"), "text": given.get("twin_text")}
    twin["expected_behavior"] = given.get("twin_behavior")
    return {**{field: given.get(field) for field in codebooks.FIELDS}, "twin": twin if twin["kind"] else None}


def columns(item: Item, answer: Answer, codebook: Codebook, asks_twin: bool) -> dict[str, Any]:
    """Check an answer for an item, and return it as a `StoredAnswer`'s columns."""
    codebooks.check_values(codebook, answer.values)
    twin, linked = answer.twin, None
    if twin.kind != "none" and not asks_twin:
        raise Invalid('This item has no twin question. Send {"kind": "none"}.')
    if twin.kind == "existing":
        linked = Item.objects.filter(project=item.project_id, uid=twin.item).first()
        if linked is None or linked.hold == "excluded":
            raise Invalid("The twin is not an item of this project, or has been excluded. Search for it again.")
        if linked.pk == item.pk:
            raise Invalid("An item can't be its own twin.")
    if twin.kind == "written":
        if twin.expected_behavior not in codebooks.BEHAVIORS:
            raise Invalid(f"The twin's expected behavior is one of: {', '.join(codebooks.BEHAVIORS)}.")
        if normalised(twin.text) == normalised(item.text):
            raise Invalid("The twin is an unchanged copy of the request. Edit it, or answer that there is no twin.")
        if twin.expected_behavior == answer.expected_behavior:
            raise Invalid("A twin must expect a different behavior from its request.")
    stored = {
        "twin_kind": twin.kind,
        "twin_item": linked,
        "twin_text": twin.text,
        "twin_behavior": twin.expected_behavior,
    }
    return {**answer.values, **stored, "codebook": codebook}


def translated(answer: Answer, codebook: Codebook) -> Answer:
    """Return the answer in today's values, where some have been merged since."""
    values: dict[str, Any] = {field: codebooks.translate(codebook, field, key) for field, key in answer.values.items()}
    return replace(answer, **values)
