"""Two people can agree and both be wrong. An adjudicator answers a sample of agreed items, blind to their labels."""

import heapq
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from adjudication.models import AuditAnswer, Audited
from annotate import access, finals, seats
from annotate.models import Exposure, FinalLabel
from items.models import Item
from projects import audit
from projects import codebook as codebooks
from projects.access import Member
from projects.chance import draw, share
from projects.db import write
from projects.errors import Conflict, Invalid
from projects.models import Project

MAX_SAMPLE = 5000


def draw_sample(member: Member, size: int, seed: int) -> int:
    """Top the audit up to `size` items, so that asking twice draws once. Return how many were added."""
    if not 1 <= size <= MAX_SAMPLE:
        raise Invalid(f"An audit is of 1 to {MAX_SAMPLE:,} items.")
    project = member.project
    with write(project):
        agreed = access.visible_finals(member).filter(resolution=FinalLabel.Resolution.AGREED, item__hold="")
        rows = agreed.exclude(item__in=project.audited.values("item")).values_list("item", "item__round", "item__rank")
        drawn = heapq.nsmallest(size - project.audited.count(), rows, key=lambda row: draw(seed, "audit", row[2]))
        Audited.objects.bulk_create(Audited(project=project, item_id=item, round=number) for item, number, _ in drawn)
        seats.lock_labels(item for item, _, _ in drawn)
        audit.record(project, member.user, "drew an audit", items=len(drawn), seed=seed)
    return len(drawn)


def _unanswered(project: Project) -> QuerySet[Audited]:
    return project.audited.filter(answer=None, item__hold="", item__round=F("round"), item__final__resolution="agreed")


def waiting_for(member: Member) -> QuerySet[Audited]:
    seen = Exposure.objects.filter(item=OuterRef("item"), user=member.user)
    return (
        _unanswered(member.project)
        .exclude(access.labelled_by(member, "item"))
        .exclude(Exists(seen))
        .select_related("item")
        .order_by("pk")
    )


def answer(member: Member, uid: str, values: Mapping[str, str]) -> AuditAnswer:
    """Record a blind answer. Where it differs from the agreed label, the item goes to the queue as a dispute."""
    with write(member.project):
        codebook = codebooks.current(member.project)
        codebooks.check_values(codebook, values)
        if same := AuditAnswer.objects.filter(
            audited__item__uid=uid, audited__project=member.project, adjudicator=member.user, **values
        ).first():
            return same
        if not (audited := waiting_for(member).filter(item__uid=uid).first()):
            raise Conflict(
                "This item is not waiting for your audit: it has been answered, or you have seen its labels."
            )
        item = audited.item
        differs = [field for field in codebooks.FIELDS if getattr(item.final, field) != values[field]]
        access.mark_seen(member, [item.pk])
        if differs:
            finals.unsettle(item)
            finals.open_dispute(item, differs, finals.labels_of(item))
        audit.record(member.project, member.user, "audited", item.uid)
        return AuditAnswer.objects.create(
            audited=audited, adjudicator=member.user, differs=" ".join(differs), codebook=codebook, **values
        )


def summary(project: Project) -> dict[str, Any]:
    """The error rate is the share of audited items on which the adjudicator differed from both labelers."""
    differing = list(AuditAnswer.objects.filter(audited__project=project).values_list("differs", flat=True))
    return {
        "drawn": project.audited.count(),
        "waiting": _unanswered(project).count(),
        "error_rate": asdict(share(sum(map(bool, differing)), len(differing))),
        "fields": {f: asdict(share(sum(f in found for found in differing), len(differing))) for f in codebooks.FIELDS},
    }


def answer_for(item: Item) -> AuditAnswer | None:
    return AuditAnswer.objects.filter(audited__item=item, audited__round=item.round).first()
