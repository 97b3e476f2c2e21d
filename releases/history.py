"""Compare two releases, and withdraw one."""

import sys
from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import User
from django.db.models import F, QuerySet
from django.utils import timezone

from annotate.access import mark_seen_by_id
from items import purge
from items.models import Item
from projects import audit
from projects.access import Member
from projects.db import write
from projects.errors import clean_text
from projects.models import Project
from releases import export
from releases.models import Inclusion, Release

_COMPARED = ("expected_behavior", "requester_context", "trigger_type", "twin_id")


def _digest(row: dict[str, Any]) -> tuple[Any, ...]:
    """A hash of the input, then the compared values. A whole release of these fits in little memory."""
    values = (row["target"], *(row["metadata"][name] for name in _COMPARED[1:]))
    return hash(str(row["input"])), *map(sys.intern, values)


def diff(old: Release, new: Release) -> dict[str, Any]:
    before = {row["id"]: _digest(row) for _, row in export.rows(old)}
    added, relabelled, reworded = [], [], []
    for _, row in export.rows(new):
        shown, now = {"id": row["id"], "prompt": row["prompt"]}, _digest(row)
        if not (was := before.pop(row["id"], None)):
            added.append(shown)
            continue
        if was[1:] != now[1:]:
            pairs = zip(_COMPARED, was[1:], now[1:], strict=True)
            relabelled.append(shown | {"changes": {name: {"from": a, "to": b} for name, a, b in pairs if a != b}})
        if was[0] != now[0]:
            reworded.append(shown)
    # No text: an item may have been removed for what it says.
    removed = [{"id": uid} for uid in before]
    return {
        "from": old.version,
        "to": new.version,
        "added": added,
        "removed": removed,
        "relabelled": relabelled,
        "reworded": reworded,
    }


def diff_for(member: Member, old: Release, new: Release) -> dict[str, Any]:
    found = diff(old, new)
    mark_seen_by_id(member, (row["id"] for row in found["relabelled"]))
    return found


def holding(items: Iterable[Item]) -> QuerySet[Release]:
    return Release.objects.filter(inclusions__item__in=list(items)).distinct().order_by("pk")


def outdated(project: Project) -> QuerySet[Release]:
    """The releases that hold text which has been redacted or erased since."""
    edited = project.items.filter(edition__gt=0).values("pk")
    stale = Inclusion.objects.filter(item__in=edited, edition__lt=F("item__edition"))
    return project.releases.filter(pk__in=stale.values("release")).order_by("pk")


def withdraw(release: Release, reason: str, actor: User | None) -> None:
    """Purge the content, and the responses that were scored on it. The version, its hashes and the reason stay."""
    reason = clean_text(reason, "reason", 1000, required=True)
    with write(release.project):
        if Release.objects.filter(pk=release.pk, withdrawn_at=None).update(
            withdrawn_at=timezone.now(), withdrawal_reason=reason
        ):
            release.chunks.all().delete()
            release.inclusions.all().delete()
            audit.record(release.project, actor, "withdrew", release.version)
            purge.schedule(release.project)
    release.refresh_from_db()
