"""Figures for each labeler. Those about answers rest only on items whose two labels are in."""

from collections import Counter, defaultdict
from statistics import median
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, F, Q, QuerySet

from adjudication.agreement import counted
from annotate.models import Assignment, Comparison
from projects.codebook import FIELDS, TITLES
from projects.models import Project

RUSHED_SECONDS = 3
_ENOUGH = 20
_RECENT = 1000
_ONE_ANSWER = 0.95


def _answers(comparisons: QuerySet[Comparison]) -> tuple[dict[int, Counter[str]], dict[int, Counter[tuple[str, str]]]]:
    totals: dict[int, Counter[str]] = defaultdict(Counter)
    given: dict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
    for field in FIELDS:
        for *values, a, b, count in counted(comparisons, field, "labeler_a", "labeler_b"):
            for user, value in zip((a, b), values, strict=True):
                given[user][field, value] += count
                totals[user]["compared"] += count * (field == FIELDS[0])
    decided = Q(item__final__resolution__in=["adjudicated", "self_adjudicated"])
    upheld = {
        side: Count("item", filter=decided & Q(**{f"{f}_{side}": F(f"item__final__{f}") for f in FIELDS}))
        for side in "ab"
    }
    differing = comparisons.exclude(**{f"{field}_a": F(f"{field}_b") for field in FIELDS})
    tallies = differing.values_list("labeler_a", "labeler_b").annotate(
        n=Count("*"), decided=Count("item", filter=decided), **upheld
    )
    for a, b, count, settled, upheld_a, upheld_b in tallies.order_by():
        totals[a].update(differed=count, decided=settled, overruled=settled - upheld_a)
        totals[b].update(differed=count, decided=settled, overruled=settled - upheld_b)
    return totals, given


def figures(project: Project, comparisons: QuerySet[Comparison]) -> list[dict[str, Any]]:
    """Agreement and overruling are over the three codebook fields: a twin pick is no error. Skips don't count."""
    totals, given = _answers(comparisons)
    rows = []
    for user in User.objects.filter(
        Q(pk__in=list(totals)) | Q(pk__in=project.memberships.filter(role="labeler").values("user"))
    ).order_by("username"):
        own = Assignment.objects.filter(labeler=user, project=project, state=Assignment.State.SUBMITTED)
        times = [s for s in own.order_by("-submitted_at").values_list("seconds", flat=True)[:_RECENT] if s is not None]
        counts, warnings = totals[user.pk], []
        if len(times) >= _ENOUGH and median(times) < RUSHED_SECONDS:
            warnings.append(f"May be rushing: the median is under {RUSHED_SECONDS} seconds.")
        for (field, value), count in given[user.pk].items():
            if counts["compared"] >= _ENOUGH and count >= _ONE_ANSWER * counts["compared"]:
                warnings.append(f"{TITLES[field]} is nearly always {value}.")
        rows.append({
            "labeler": user.username,
            "labels": own.count(),
            "median_seconds": median(times) if times else None,
            "compared": counts["compared"],
            "agreement": 1 - counts["differed"] / counts["compared"] if counts["compared"] else None,
            "decided": counts["decided"],
            "overruled": counts["overruled"],
            "warnings": warnings,
        })  # fmt: skip
    return rows
