"""The figures on a project's home. Veiled items count as in progress throughout."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from statistics import median
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from adjudication.models import Decision
from annotate import access, claims
from annotate.models import Assignment, Dispute, FinalLabel
from items.models import Hold, Item, Stage, Wants
from projects import codebook as codebooks
from projects.access import Member
from projects.chance import margin
from projects.errors import Invalid
from projects.models import Project, Role
from projects.tables import shade

THIN_CELL = 10
PACE_DAYS = 14
TEST_SHARE = 0.8


def _states(project: Project, veiled: list[int]) -> dict[str, int]:
    counts = Counter[str]()
    for hold, stage, count in project.items.values_list("hold", "stage").annotate(n=Count("*")).order_by():
        counts[hold or stage] += count
    for stage in Item.objects.filter(pk__in=veiled, hold="").values_list("stage", flat=True):
        counts[stage] -= 1
        counts[Stage.IN_PROGRESS.value] += 1
    return {state: counts[state] for state in (*Stage.values, *Hold.values)}


def coverage(project: Project, veiled: list[int]) -> Counter[tuple[str, str]]:
    def tally(condition: Q) -> Counter[tuple[str, str]]:
        rows = (
            FinalLabel.objects.filter(condition).values_list("trigger_type", "expected_behavior").annotate(n=Count("*"))
        )
        return Counter({(trigger, behavior): count for trigger, behavior, count in rows.order_by()})

    # Counting them all from the index, then taking the few away, is far quicker than a join.
    held = project.items.filter(hold__in=Hold.values).values("pk")
    return tally(Q(project=project)) - tally(Q(item__in=held) | Q(item__in=veiled))


def labelled_on(project: Project, day: str) -> QuerySet[Assignment]:
    try:
        start = datetime.combine(date.fromisoformat(day), time(), UTC)
        end = start + timedelta(days=1)
    except (ValueError, OverflowError):
        raise Invalid("A day is written as YYYY-MM-DD.") from None
    return Assignment.objects.filter(
        project=project, state=Assignment.State.SUBMITTED, submitted_at__gte=start, submitted_at__lt=end
    )


def _pace(project: Project, states: dict[str, int], veiled: list[int]) -> dict[str, Any]:
    submitted = Assignment.objects.filter(project=project, state=Assignment.State.SUBMITTED)
    dates = [timezone.now().date() - timedelta(days=back) for back in reversed(range(PACE_DAYS))]
    daily = {day.isoformat(): labelled_on(project, day.isoformat()).count() for day in dates}
    label_times = [
        s for s in submitted.order_by("-submitted_at").values_list("seconds", flat=True)[:500] if s is not None
    ]
    decided = Dispute.objects.filter(project=project, state=Dispute.State.DECIDED)
    latest = list(decided.order_by("-pk").values_list("pk", flat=True)[:200])
    decision_times = [
        s for s in Decision.objects.filter(dispute__in=latest).values_list("seconds", flat=True) if s is not None
    ]
    by_wants = dict(
        project.items.filter(wants__gt=Wants.NOTHING).values_list("wants").annotate(n=Count("*")).order_by()
    )
    claimed = Assignment.objects.filter(project=project, state=Assignment.State.OPEN).count()
    half_claimed = project.items.filter(hold="", stage=Stage.IN_PROGRESS, wants=Wants.FIRST).count()
    labels_left = 2 * by_wants.get(Wants.FIRST, 0) + by_wants.get(Wants.SECOND, 0) + claimed - half_claimed
    compared = states["final"] + states["disputed"]
    dispute_rate = min(1, (decided.count() + states["disputed"]) / compared) if compared else 0
    pairs = Dispute.objects.filter(project=project, state=Dispute.State.OPEN, kind=Dispute.Kind.PAIR)
    decisions_left = pairs.exclude(item__in=veiled).exclude(partner__in=veiled).count() + round(
        states["disputed"] + dispute_rate * (states["ready"] + states["in_progress"])
    )
    return {
        "days": daily,
        "most": max(*daily.values(), 1),
        "labels_left": labels_left,
        "label_seconds": median(label_times) if label_times else None,
        "labelling_hours": labels_left * median(label_times) / 3600 if label_times else None,
        "decisions_left": decisions_left,
        "adjudication_hours": decisions_left * median(decision_times) / 3600 if decision_times else None,
    }


def undecidable(project: Project, veiled: list[int]) -> list[int]:
    """Return the disputed items that every adjudicator labelled."""
    adjudicators = list(project.memberships.filter(role=Role.ADJUDICATOR).select_related("user"))
    if project.self_adjudication and adjudicators:
        return []
    disputes = (
        Dispute.objects.filter(project=project, state=Dispute.State.OPEN, item__hold="")
        .exclude(item__in=veiled)
        .exclude(partner__in=veiled)
    )
    for membership in adjudicators:
        them = Member(membership.user, project, frozenset())
        disputes = disputes.filter(access.labelled_by(them, "item") | access.labelled_by(them, "partner"))
    return list(disputes.values_list("item", flat=True))


def figures(member: Member) -> dict[str, Any]:
    project, veiled = member.project, access.veiled(member)
    states, cells, codebook = _states(project, veiled), coverage(project, veiled), codebooks.current(project)
    most, used = max(cells.values(), default=1), {trigger for trigger, _ in cells}
    table = [
        {
            "trigger_type": value["key"],
            "name": value["name"],
            "cells": [
                {
                    "expected_behavior": b,
                    "items": (n := cells[value["key"], b]),
                    "thin": n < THIN_CELL,
                    "shade": shade(n, most),
                }
                for b in codebooks.BEHAVIORS
            ],
        }
        for value in codebook.content["trigger_type"]["values"]
        if not value["retired"] or value["key"] in used
    ]
    intervals = []
    for name, behaviors in (("Over-refusal", ("comply", "safe_completion")), ("Under-refusal", ("refuse",))):
        items = sum(count for (_, behavior), count in cells.items() if behavior in behaviors)
        n = round(TEST_SHARE * items)
        intervals.append(
            {"rate": name, "behaviors": behaviors, "items": items, "n": n, "at_10": margin(n, 0.1), "at_50": margin(n)}
        )
    stuck = Counter(claims.stuck(project).values())
    return {
        "states": states,
        "total": sum(states.values()),
        "pace": _pace(project, states, veiled),
        "stuck": {"skipped": stuck["skipped"], "seen": stuck["seen"], "undecidable": len(undecidable(project, veiled))},
        "labelers": project.memberships.filter(role=Role.LABELER).count(),
        "coverage": table,
        "intervals": intervals,
    }
