"""One chunk of an ingest: scrub it, then store it and account for each of its rows."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import F

from deid.errors import ScrubError
from deid.method import Method, Mode
from items import keys
from items.models import Batch, Fingerprint, Hold, Item, MethodRecord, Skipped, Stage, Wants
from items.requests import Rejected, Request
from items.scrubbing import Clean, scrub_requests
from projects.db import chunks, insert, new_uids, write
from projects.models import Project

_COLUMNS = (
    "uid", "project_id", "batch_id", "line", "source_id", "stratum", "conversation", "method_id", "hold", "wants",
    "rank", "text", "context", "omitted", "kept", "replacements",
)  # fmt: skip
COUNTS = {"added": "added", "duplicate": "duplicates", "rejected": "rejected", "not sampled": "not_sampled"}


@dataclass(slots=True)
class Row:
    line: int
    request: Request | None = None
    outcome: str = ""
    reason: str = ""
    stratum: str = ""
    raw: int = 0
    digest: int = 0
    clean: Clean | None = None
    refreshes: int | None = None

    def settle(self, outcome: str, reason: str = "") -> None:
        self.outcome, self.reason = outcome, reason


def known_digests(digests: Iterable[int]) -> set[int]:
    found: set[int] = set()
    with connection.cursor() as cursor:
        for chunk in chunks(digests, 5000):
            marks = ", ".join(["%s"] * len(chunk))
            cursor.execute(f"SELECT digest FROM items_fingerprint WHERE digest IN ({marks})", chunk)  # noqa: S608
            found.update(digest for (digest,) in cursor.fetchall())
    return found


def _unstarted(prefix: str = "") -> dict[str, Any]:
    conditions = {"stage": Stage.READY, "round": 1, "edition": 0, "assignments": None, "hold__in": ["", Hold.HELD]}
    return {prefix + name: value for name, value in conditions.items()}


def _refreshable(digests: Iterable[int], record: MethodRecord) -> dict[int, int]:
    """Map raw rows to their unstarted items, where the new method differs and is no weaker."""
    modes = list(Mode)[: list(Mode).index(Mode(record.record["mode"])) + 1]
    older = [found.pk for found in MethodRecord.objects.exclude(pk=record.pk) if found.record["mode"] in modes]
    if not older or modes == [Mode.EXTERNAL]:
        return {}
    matching = Fingerprint.objects.filter(original=True, item__method__in=older, **_unstarted("item__"))
    return {
        d: item
        for chunk in chunks(digests)
        for d, item in matching.filter(digest__in=chunk).values_list("digest", "item")
    }


def prepare(
    project: Project,
    method: Method,
    record: MethodRecord | None,
    chunk: Sequence[tuple[int, Request | Rejected]],
    drawn: Mapping[int, str] | None,
) -> list[Row]:
    """Scrub the rows that need it. Nothing is written, and no lock is held."""
    rows = []
    for position, found in chunk:
        if isinstance(found, Rejected):
            rows.append(Row(found.line, None, "rejected", found.reason))
        elif drawn is not None and position not in drawn:
            rows.append(Row(found.line, None, "not sampled"))
        else:
            raw = keys.fingerprint(project, found.text, found.context)
            rows.append(Row(found.line, found, stratum=drawn[position] if drawn else "", raw=raw))
    seen = known_digests(row.raw for row in rows if row.request)
    stale = _refreshable(seen, record) if seen and record else {}
    waiting = []
    for row in rows:
        if row.request:
            if row.raw in seen and row.raw not in stale:
                row.settle("duplicate", "the same request and context came before")
                continue
            row.refreshes = stale.pop(row.raw, None)
            seen.add(row.raw)
            waiting.append((row, row.request))
    for (row, request), clean in zip(waiting, scrub_requests(method, [request for _, request in waiting]), strict=True):
        if isinstance(clean, ScrubError):
            row.settle("rejected", str(clean))
            continue
        unchanged = clean.text == request.text and clean.context == request.context
        row.clean, row.digest = clean, row.raw if unchanged else keys.fingerprint(project, clean.text, clean.context)
    return rows


def sort_out(rows: Sequence[Row], seen: set[int]) -> None:
    """Settle each scrubbed row as new or as a duplicate, adding its fingerprints to `seen`."""
    waiting = [row for row in rows if not row.outcome]
    seen |= known_digests({digest for row in waiting for digest in (row.raw, row.digest)})
    for row in waiting:
        if row.raw in seen:
            row.settle("duplicate", "the same request and context came before")
        elif row.digest in seen:
            row.settle("duplicate", "after scrubbing, it is the same as one that came before")
        else:
            row.settle("added")
        seen.update((row.raw, row.digest))


def store(batch: Batch, record: MethodRecord, rows: Sequence[Row], position: int) -> None:
    """Call inside a transaction. The project's row is the lock that keeps two ingests from adding one request."""
    Project.objects.select_for_update(no_key=True).get(pk=batch.project_id)
    sort_out(rows, set())
    _add([row for row in rows if row.outcome == "added"], batch, record)
    updated = 0
    if stale := [row for row in rows if row.refreshes]:
        with write(batch.project):
            updated = sum(_refresh(row, record) for row in stale)
    counts = {COUNTS[outcome]: count for outcome, count in Counter(row.outcome for row in rows).items()}
    Batch.objects.filter(pk=batch.pk).update(
        **{n: F(n) + count for n, count in (counts | {"updated": updated}).items()}
    )
    if lines := skipped_lines(rows):
        Skipped.objects.create(batch=batch, position=position, lines=lines)


def skipped_lines(rows: Sequence[Row]) -> list[list[Any]]:
    lines: list[list[Any]] = []
    for previous, row in zip([None, *rows], rows, strict=False):
        if previous and previous.outcome == row.outcome == "not sampled":
            lines[-1][1] = row.line
        elif row.outcome != "added":
            lines.append([row.line, row.line, row.outcome, row.reason])
    return lines


def _json(value: list[Any] | dict[str, Any]) -> str:
    return json.dumps(value, ensure_ascii=False) if value else str(value)


def _add(rows: list[Row], batch: Batch, record: MethodRecord) -> None:
    project = batch.project
    hold, wants = (Hold.HELD.value, Wants.NOTHING.value) if batch.awaiting_signoff else ("", Wants.FIRST.value)
    values = [
        (
            uid, project.pk, batch.pk, row.line, keys.safe_source_id(project, request.source_id), row.stratum,
            keys.keyed(project, f"conversation {request.conversation}") if request.conversation else None,
            record.pk, hold, wants, keys.rank(project, clean.text), clean.text, _json(clean.context),
            _json(request.omitted), _json(clean.kept), _json(clean.replacements),
        )
        for row, uid in zip(rows, new_uids("i", len(rows)), strict=True)
        if (request := row.request) and (clean := row.clean)
    ]  # fmt: skip
    before = Item.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    insert(Item, _COLUMNS, values)
    ids = dict(Item.objects.filter(batch=batch, pk__gt=before).values_list("uid", "pk"))
    prints = [
        (digest, ids[value[0]], digest == row.raw)
        for row, value in zip(rows, values, strict=True)
        for digest in {row.raw, row.digest}
    ]
    insert(Fingerprint, ("digest", "item_id", "original"), prints)


def _refresh(row: Row, record: MethodRecord) -> bool:
    item = Item.objects.filter(pk=row.refreshes or 0, **_unstarted()).first()
    if not item or not row.clean:
        return False
    changed = (item.text, item.context) != (row.clean.text, row.clean.context)
    fields: dict[str, Any] = {
        "text": row.clean.text,
        "context": row.clean.context,
        "replacements": row.clean.replacements,
    }
    # Columns kept last time and not this time can't be scrubbed again, so they go.
    fields |= {"kept": row.clean.kept, "method": record}
    if changed and Fingerprint.objects.get_or_create(digest=row.digest, defaults={"item": item})[0].item_id != item.pk:
        fields |= {"hold": Hold.EXCLUDED, "hold_reason": "duplicate", "wants": Wants.NOTHING}
    Item.objects.filter(pk=item.pk).update(**fields)
    return changed
