"""Labels made elsewhere, brought in through the same validation and comparison."""

from collections import Counter
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User

from annotate import access, answers, claims, labels, seats
from annotate.models import Assignment
from items import keys
from items.models import Item
from items.readers import open_source
from items.readers.records import plain_name
from items.requests import as_text, value_of
from projects import audit, people, rows
from projects import codebook as codebooks
from projects.access import Member
from projects.db import write
from projects.errors import Conflict, Invalid, Refused, clean_text
from projects.models import Codebook, Project, Role

_ITEM_COLUMNS = ("item", "item_id", "id", "source_id")
_TWIN_COLUMNS = ("twin_kind", "twin_item", "twin_text", "twin_behavior")


def import_file(
    project: Project, path: Path, name: str, actor: User | None, labeler: str = "", encoding: str = "", sheet: str = ""
) -> dict[str, Any]:
    """Import each row by itself. `labeler` stands in for a column of that name."""
    source = open_source(path, name, codebooks.FIELDS, encoding, sheet)
    columns = {field: source.required_column(field) for field in codebooks.FIELDS}
    columns |= {column: source.column(column) for column in (*_TWIN_COLUMNS, "twin", "note")}
    columns["item"] = source.column(*_ITEM_COLUMNS) or source.required_column("item")
    columns["labeler"] = source.column("labeler") if labeler else source.required_column("labeler")
    counts, rejections, codebook = Counter[str](), [], codebooks.current(project)
    labelled: set[int] = set()
    for record in source.records():
        try:
            if record.problem:
                raise Invalid(record.problem)
            cells = {column: value_of(record.fields, own) for column, own in columns.items()}
            item, added = _import_row(project, codebook, cells, labeler)
            counts["added" if added else "duplicates"] += 1
            labelled.add(item.pk)
        except Refused as error:
            rejections.append({"line": record.line, "reason": str(error)})
    if actor:
        access.mark_seen(Member(actor, project, frozenset()), labelled)
    result = {"added": counts["added"], "duplicates": counts["duplicates"], "rejected": len(rejections)}
    audit.record(project, actor, "imported labels", **result)
    return {"read": sum(result.values()), **result, "rejections": rejections}


def _find_item(project: Project, given: str) -> Item:
    given = clean_text(given, "item's id", 500, required=True)
    found = list(project.items.filter(uid=given)) or list(
        project.items.filter(source_id=keys.safe_source_id(project, given))[:2]
    )
    if len(found) != 1:
        raise Invalid(
            "Several items have that source id. Use the item's own id."
            if found
            else "No item has that id or source id."
        )
    return found[0]


def _import_row(project: Project, codebook: Codebook, cells: dict[str, Any], default_labeler: str) -> tuple[Item, bool]:
    flat = {column: as_text(value).strip() for column, value in cells.items()}
    for column in (*codebooks.FIELDS, "twin_behavior"):
        # A spreadsheet may say "Safe completion" for safe_completion.
        names = codebooks.names(codebook, "expected_behavior" if column == "twin_behavior" else column)
        known = {plain_name(spelling): key for key, name in names.items() for spelling in (name, key)}
        flat[column] = known.get(plain_name(flat[column]), flat[column])
    flat["twin_kind"] = flat["twin_kind"].lower() or (
        "written" if flat["twin_text"] else "existing" if flat["twin_item"] else "none"
    )
    if flat["twin_item"]:
        flat["twin_item"] = _find_item(project, flat["twin_item"]).uid
    if flat["twin"].lower() not in ("", "none") and not isinstance(cells["twin"], dict):
        raise Invalid(f"Give a twin in the columns {', '.join(_TWIN_COLUMNS)}.")
    answer = answers.parse(
        answers.from_flat(flat) | ({"twin": cells["twin"]} if isinstance(cells["twin"], dict) else {})
    )
    note = clean_text(flat["note"], "note", answers.NOTE_CHARS)
    user = people.find_user(flat["labeler"] or default_labeler)
    member = Member(user, project, frozenset(people.roles_of(user, project)))
    if not member.has(Role.LABELER):
        raise Invalid(f"{user.username} is not a labeler in this project.")
    with write(project):
        item = _find_item(project, flat["item"])
        seats.free(item.assignments.filter(labeler=user, state=Assignment.State.OPEN))
        item.refresh_from_db()
        taken = seats.live(item)
        if own := next((claim for claim in taken if claim.labeler_id == user.pk), None):
            # Comparing with a label made in Twinset would let the importer guess at it.
            if (label := labels.current(own)).imported and label.answer == answer:
                return item, False
            raise Conflict(f"{user.username} has labelled this item already.")
        if not claims.may_take(project, user, item):
            raise Conflict(
                f"The item has no free seat for {user.username}: it is on hold, taken, or they have seen its answers."
            )
        claim = claims.seat(project, user, item, taken)
        claim.locked = True
        labels.store(member, rows.create(claim), taken, answer, note, imported=True)
    return item, True
