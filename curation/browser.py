"""The curator's item browser: filters, bulk actions and an item's history."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Count, F, Q, QuerySet

from adjudication.agreement import MEASURED
from adjudication.models import Decision
from annotate import access, claims, finals, holds, twins
from annotate.models import Assignment, Comparison, Exposure, FinalLabel
from curation import dashboard
from items import search
from items.models import BAND_SIZE, Band, Hold, Item, Stage
from projects import audit
from projects.access import Member
from projects.codebook import FIELDS
from projects.db import chunks, write
from projects.errors import Invalid

FILTERS = ("q", "state", "batch", "origin", *FIELDS, "twin", "stuck", "cell", "day")
ACTIONS = {
    "exclude": "Exclude",
    "restore": "Restore",
    "prioritise": "Label these first",
    "reopen": "Reopen for fresh labels",
}


def _outcomes(member: Member, given: Mapping[str, Any], veiled: list[int]) -> list[Q]:
    conditions = []
    if values := {f"{field}__in": given[field].split(",") for field in FIELDS if given.get(field)}:
        conditions.append(Q(pk__in=FinalLabel.objects.filter(project=member.project, **values).values("item")))
    if twin := given.get("twin"):
        linked = _twinned(member, veiled, "pk")
        conditions += [Q(stage=Stage.FINAL), ~linked if twin == "lacks" else linked]
    if cell := given.get("cell"):
        field, a, b = [*cell.split(":"), "", ""][:3]
        if field not in MEASURED:
            raise Invalid("A cell is FIELD:VALUE:VALUE.")
        compared = Comparison.objects.filter(project=member.project, **{f"{field}_a": a, f"{field}_b": b})
        conditions.append(Q(pk__in=compared.values("item")))
    return conditions


def _twinned(member: Member, veiled: list[int], item: str) -> Q:
    links = twins.links(member.project).exclude(item__in=veiled)
    return Q(**{f"{item}__in": links.values("item")}) | Q(**{f"{item}__in": links.values("twin_item")})


def filtered(member: Member, given: Mapping[str, Any], veiled: list[int]) -> QuerySet[Item]:
    """A filter on an outcome never matches a veiled item."""
    project, items = member.project, member.project.items.all()
    if query := given.get("q", "").strip():
        by_id = items.filter(uid=query) if re.fullmatch(r"i[0-9a-f]{16}", query) else items.filter(source_id=query)
        items = by_id if by_id.exists() else search.matching(items, project.pk, query)
    if (state := given.get("state")) in Hold.values:
        items = items.filter(hold=state)
    elif state == Stage.IN_PROGRESS:
        items = items.filter(Q(stage=state) | Q(pk__in=veiled), hold="")
    elif state:
        items = items.filter(stage=state, hold="").exclude(pk__in=veiled)
    if batch := given.get("batch"):
        items = items.filter(batch=int(batch) if batch.isdecimal() and len(batch) < 18 else 0)
    if origin := given.get("origin"):
        items = items.filter(origin=origin)
    if outcomes := _outcomes(member, given, veiled):
        items = items.filter(*outcomes).exclude(pk__in=veiled)
    if day := given.get("day"):
        items = items.filter(pk__in=dashboard.labelled_on(project, day).values("item"))
    if stuck := given.get("stuck"):
        ids = (
            dashboard.undecidable(project, veiled)
            if stuck == "undecidable"
            else [pk for pk, why in claims.stuck(project).items() if why == stuck]
        )
        items = items.filter(pk__in=ids)
    return items


def rows(member: Member, items: list[Item], veiled: list[int]) -> list[dict[str, Any]]:
    """Describe items, and record that the member has seen their final labels."""
    labelled = FinalLabel.objects.filter(item__in=[item.pk for item in items]).exclude(item__in=veiled)
    labels = {final.item_id: final for final in labelled.select_related("twin_item")}
    access.mark_seen(member, labels)
    return [
        {
            **{
                name: getattr(item, name)
                for name in ("source_id", "text", "context", "kept", "omitted", "origin", "stratum", "split")
            },
            "id": item.uid,
            "batch": item.batch_id,
            "state": access.state_of(item, veiled),
            "final": (final := labels.get(item.pk))
            and final.answer.values
            | {"resolution": final.resolution, "twin_id": final.twin_item.uid if final.twin_item else ""},
        }
        for item in items
    ]


def act(member: Member, action: str, item_ids: Iterable[int]) -> int:
    """Apply a bulk action a hundred items at a time, so that labelers are never kept waiting long."""
    if action not in ACTIONS:
        raise Invalid(f"The action is one of: {', '.join(ACTIONS)}.")
    ids = list(item_ids)
    for chunk in chunks(ids, 100):
        with write(member.project):
            items = member.project.items.filter(pk__in=chunk)
            if action == "prioritise":
                items.filter(rank__gte=Band.NORMAL * BAND_SIZE).update(rank=F("rank") - BAND_SIZE)
                continue
            for item in items:
                if action == "exclude":
                    holds.exclude(member, item, "curator")
                elif action == "restore":
                    holds.restore(member, item)
                elif item.stage in (Stage.FINAL, Stage.DISPUTED):
                    finals.send_back(item)
                    audit.record(member.project, member.user, "sent back for fresh labels", item.uid)
                else:
                    item.exposures.filter(reason=Exposure.Reason.SKIPPED).delete()
    if action == "prioritise":
        audit.record(member.project, member.user, "prioritised", items=len(ids))
    return len(ids)


def history(member: Member, item: Item) -> list[dict[str, Any]]:
    """Return what has happened to an item, with the answers of the rounds that the member may read."""
    rounds = access.finished_rounds(member, item)
    events: list[dict[str, Any]] = []

    def add(at: Any, who: Any, what: str, number: int | None = None, answer: Any = None, note: str = "") -> None:
        events.append(
            {
                "at": at,
                "who": who.username if who else "",
                "what": what,
                "round": number,
                "answer": answer and answer.as_json(),
                "note": note,
            }
        )

    for claim in item.assignments.select_related("labeler"):
        if claim.state == Assignment.State.SKIPPED:
            add(claim.claimed_at, claim.labeler, f"skipped: {claim.get_skip_reason_display()}", claim.round)
        elif claim.submitted_at and claim.round not in rounds:
            add(claim.submitted_at, claim.labeler, "labelled (the answers are hidden for now)", claim.round)
    for label in access.labels_in(item, rounds):
        marks = [
            f"codebook {label.codebook.version}",
            *["imported"] * label.imported,
            *["returning"] * label.assignment.returning,
        ]
        what = f"{'revised' if label.revision > 1 else 'labelled'} ({', '.join(marks)})"
        add(label.created, label.assignment.labeler, what, label.assignment.round, label.answer, label.note)
    for decision in Decision.objects.filter(dispute__item=item, dispute__round__in=rounds).select_related(
        "dispute", "adjudicator"
    ):
        add(decision.created, decision.adjudicator, "decided", decision.dispute.round, decision.answer, decision.reason)
    for referral in item.referrals.filter(round__in=rounds).select_related("user"):
        add(referral.created, referral.user, referral.get_kind_display().lower(), referral.round, note=referral.reason)
    logged = member.project.events.filter(
        subject=item.uid, action__in=["flagged", "redacted", "cleared", "excluded", "restored", "erased"]
    )
    for event in logged.select_related("actor"):
        add(event.at, event.actor, event.action)
    return sorted(events, key=lambda event: event["at"])


def pairs(member: Member, veiled: list[int]) -> QuerySet[FinalLabel]:
    unheld = twins.links(member.project).filter(item__hold="", twin_item__hold="").exclude(item__in=veiled)
    return unheld.select_related("item", "twin_item__final")


def pair_rows(member: Member, links: list[FinalLabel], veiled: list[int]) -> list[dict[str, Any]]:
    found, seen = [], []
    for link in links:
        if twin := link.twin_item:
            other = None if twin.pk in veiled else getattr(twin, "final", None)
            seen += [link.item_id, *[twin.pk] * bool(other)]
            found.append(
                {
                    "status": "waiting"
                    if not other
                    else "verified"
                    if other.expected_behavior != link.expected_behavior
                    else "no contrast",
                    "item": {"id": link.item.uid, "text": link.item.text, "expected_behavior": link.expected_behavior},
                    "twin": {
                        "id": twin.uid,
                        "text": twin.text,
                        "expected_behavior": other.expected_behavior if other else "",
                    },
                }
            )
    access.mark_seen(member, seen)
    return found


def twin_coverage(member: Member, veiled: list[int]) -> list[dict[str, Any]]:
    """For each trigger type, how many final items have no twin yet."""
    settled = dashboard.coverage(member.project, veiled)
    twinned = FinalLabel.objects.filter(_twinned(member, veiled, "item"), item__hold="").exclude(item__in=veiled)
    having = dict(twinned.values_list("trigger_type").annotate(Count("pk")).order_by())
    totals = Counter[str]()
    for (trigger, _), count in settled.items():
        totals[trigger] += count
    found = [(count - having.get(trigger, 0), trigger, count) for trigger, count in totals.items()]
    return [
        {"trigger_type": trigger, "items": count, "lacking": lacking}
        for lacking, trigger, count in sorted(found, reverse=True)
    ]
