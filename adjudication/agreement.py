"""Agreement from the independent labels of each item's first round. Decisions never enter it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, QuerySet

from adjudication.statistics import measure
from annotate import access
from annotate.models import Comparison
from projects.access import Member
from projects.codebook import FIELDS

MEASURED = (*FIELDS, "twin")
Tally = Counter[tuple[str, str]]


def visible(member: Member) -> QuerySet[Comparison]:
    return Comparison.objects.filter(project=member.project).exclude(item__in=access.veiled(member))


def counted(comparisons: QuerySet[Comparison], field: str, *by: str) -> list[tuple[Any, ...]]:
    """Return each pair of answers, with the columns `by`, and how many items got it."""
    rows = comparisons.values_list(f"{field}_a", f"{field}_b", *by).annotate(items=Count("*")).order_by()
    return [row for row in rows if row[0]]


def _tallies(rows: Iterable[tuple[Any, ...]], key: Callable[[tuple[Any, ...]], Any]) -> dict[Any, Tally]:
    grouped: dict[Any, Tally] = defaultdict(Counter)
    for row in rows:
        grouped[key(row)][row[0], row[1]] += row[-1]
    return dict(sorted(grouped.items()))


def headline(comparisons: QuerySet[Comparison], field: str, per_pair: bool = True) -> dict[str, Any]:
    """With more than two labelers, κ is defined only for each pair of them."""
    pairs = _tallies(counted(comparisons, field, "labeler_a", "labeler_b"), lambda row: row[2:4])
    cells: Tally = sum(pairs.values(), Counter())
    result = measure(cells) | {"labeler_pairs": len(pairs)}
    if len(pairs) > 1:
        result |= {"kappa": None, "kappa_interval": None}
    result["confusion"] = [{"a": a, "b": b, "count": count} for (a, b), count in sorted(cells.items())]
    if per_pair:
        names = dict(User.objects.filter(pk__in={pk for pair in pairs for pk in pair}).values_list("pk", "username"))
        result["pairs"] = [
            {"labelers": [names[pk] for pk in pair], **measure(tally, intervals=len(pairs) <= 15)}
            for pair, tally in pairs.items()
        ]
    return result


def trend(comparisons: QuerySet[Comparison], field: str) -> dict[str, Any]:
    """Agreement by day, or by week over more than a month, and by codebook version."""
    rows = counted(comparisons, field, "day", "codebook_version")
    weekly = len({row[2] for row in rows}) > 31

    def period(row: tuple[Any, ...]) -> date:
        day: date = row[2]
        return day - timedelta(days=day.weekday() if weekly else 0)

    def pooled(tally: Tally) -> dict[str, Any]:
        return {name: value for name, value in measure(tally, intervals=False).items() if name != "kappa"}

    return {
        "over_time": [{"from": day.isoformat(), **pooled(tally)} for day, tally in _tallies(rows, period).items()],
        "by_codebook": [
            {"version": number, **pooled(tally)} for number, tally in _tallies(rows, lambda row: row[3]).items()
        ],
    }


def report(comparisons: QuerySet[Comparison]) -> dict[str, Any]:
    return {"fields": {field: headline(comparisons, field) | trend(comparisons, field) for field in MEASURED}}
