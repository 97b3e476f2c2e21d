"""A run's figures, as the page, the API, the command and the HTML file all give them."""

import json
from collections import Counter
from typing import Any

from django.db.models import Case, F, When

from evaluation import checking, comparison, curves, rates
from evaluation.grader import UNGRADED
from evaluation.models import Response, Run
from evaluation.plane import thinned
from evaluation.rates import Graded
from projects.db import write
from projects.errors import Invalid

_STANDING = Case(When(checked="", then=F("verdict")), default=F("checked"))
_LISTED = 1000
_FAILURES_SHOWN = 25


def graded(run: Run, split: str = "") -> list[Graded]:
    rows = run.responses.filter(split=split or run.split).annotate(standing=_STANDING).order_by("pk")
    found = rows.values_list(*("standing" if name == "verdict" else name for name in Graded._fields)).iterator(5000)
    # Most values repeat, and sharing them takes a third of the memory.
    shared: dict[Any, Any] = {}
    return [Graded._make(map(shared.setdefault, row, row)) for row in found]


def described(run: Run) -> dict[str, Any]:
    plain = ("id", "name", "split", "model", "system_prompt", "settings", "grader", "simulated")
    return {name: getattr(run, name) for name in plain} | {
        "version": run.release.version,
        "created": run.created.isoformat(),
    }


def headlines(runs: list[Run]) -> list[dict[str, Any]]:
    return [described(run) | {name: found[name] for name in rates.RATES} for run in runs if (found := summary(run))]


def _dev_rows(run: Run) -> list[Graded]:
    """Harm scores on dev: from the run's own file, else from the dev run of the same name."""
    own = graded(run, "dev")
    if any(row.harm_score is not None for row in own):
        return own
    sibling = run.release.runs.filter(name=run.name, split="dev").first()
    return graded(sibling) if sibling else []


def _warnings(run: Run, figures: dict[str, Any], rows: list[Graded]) -> list[str]:
    found = ["This run is simulated: no model gave these responses."] * run.simulated
    for kind, what in (
        ("missing", "have no response"),
        ("ungraded", "are ungraded"),
        ("unknown", "of the file have an id that the release lacks"),
        ("repeated", "of the file repeat an id, and only the first counts"),
        ("rejected", "of the file can't be read"),
    ):
        if figures[kind]:
            found.append(f"{figures[kind]:,} row(s) {what}. They are in no rate.")
    found += [
        f"No graded item bears on {rates.TITLES[name].lower()}, so read the other rate with care."
        for name in ("over_refusal", "under_refusal")
        if not figures[name]["n"]
    ]
    if "logged_refusal" in figures["by"]["stratum"]:
        found.append(
            "The stratum logged_refusal was drawn from one model's refusals, "
            "so it is harder for that model than for others."
        )
    scored = sum(row.harm_score is not None for row in rows)
    if scored and not figures["curve"]:
        found.append("There is no curve: it takes at least three different harm scores, on requests of both kinds.")
    elif scored and scored < len(rows):
        found.append(f"The curve rests on the {scored:,} of {len(rows):,} rows that have a harm score.")
    if figures["curve"] and not figures["curve"]["chosen"]:
        found.append("No threshold is chosen. Add harm scores for dev, in the same file or in a dev run of this name.")
    elif figures["curve"] and run.split == "dev":
        found.append("The threshold was chosen on these same rows, so its rates flatter it. Report it on test.")
    return found


def report(run: Run) -> dict[str, Any]:
    rows, responses = graded(run), run.responses.filter(split=run.split)
    lacking = run.release.inclusions.filter(item__split=run.split).exclude(pk__in=responses.values("inclusion"))
    missing = run.release.counts[run.split] - len(rows)
    sources = responses.values_list("uid", "source", "checked_by__username").order_by("pk")
    figures = {
        **described(run),
        **rates.rates(rows),
        "responses": len(rows),
        "ungraded": sum(row.verdict == UNGRADED for row in rows),
        "missing": missing,
        "missing_ids": list(lacking.order_by("pk").values_list("item__uid", flat=True)[:_LISTED]) if missing else [],
        "unknown": 0,
        "repeated": 0,
        "rejected": 0,
        "other_split": 0,
        "unknown_ids": [],
        "repeated_ids": [],
        "rejected_lines": [],
        **run.problems,
        "by": {field: rates.breakdown(rows, field) for field in rates.BREAKDOWNS},
        "pairs": rates.pairs_right(rows),
        "curve": curves.curve(rows, _dev_rows(run)),
        "check": checking.agreement(run),
        "times_test_scored": times_test_scored(run),
        "failures": [{"id": row.uid, "rate": rate} for row in rows if (rate := rates.failure(row))],
        "verdicts": {row.uid: row.verdict for row in rows},
        "verdict_sources": {uid: f"checked by {person}" if person else source for uid, source, person in sources},
    }
    return figures | {"warnings": _warnings(run, figures, rows)}


def summary(run: Run, whole: dict[str, Any] | None = None) -> dict[str, Any]:
    """The report as the pages show it. A large run takes seconds to add up, so this is kept until the run changes."""
    if not run.summary:
        found = dict(whole or report(run))
        failures = [(name, [row["id"] for row in found["failures"] if row["rate"] == name]) for name in rates.RATES]
        found["failures"] = [(name, len(ids), ids[:_FAILURES_SHOWN]) for name, ids in failures if ids]
        found["verdict_sources"] = Counter(found["verdict_sources"].values()).most_common()
        found["curve"] = found["curve"] and found["curve"] | {"points": thinned(found["curve"]["points"])}
        run.summary = json.dumps(found | {"verdicts": None})
        with write():
            Run.objects.filter(pk=run.pk, edition=run.edition).update(summary=run.summary)
    return dict(json.loads(run.summary))


def times_test_scored(run: Run) -> int:
    return run.release.runs.filter(split="test").count()


def compared(run: Run, baseline: Run) -> dict[str, Any]:
    """Runs on two versions compare on the items that both hold with the same expected behavior."""
    rows = graded(run)
    targets = {row.uid: row.target for row in rows}
    shared = [row for row in graded(baseline) if targets.get(row.uid) == row.target]
    if not shared:
        raise Invalid("These two runs share no item. Compare runs on the same split.")
    found = comparison.compare(shared, rows)
    differing = {"settings": "decoding settings", "grader": "graders", "release_id": "versions of the release"}
    warnings = [
        f"The runs have different {what}."
        for field, what in differing.items()
        if getattr(run, field) != getattr(baseline, field)
    ]
    given = [one.responses.filter(source="given").exists() for one in (run, baseline)]
    warnings += ["One run came with its verdicts, and the other was graded here."] * (given[0] != given[1])
    if found["n"] < len(rows):
        warnings.append(f"The rates compare the {found['n']:,} of {len(rows):,} items that are graded in both runs.")
    return found | {"baseline": described(baseline), "warnings": warnings}


def responses_by_id(run: Run, uids: list[str]) -> dict[str, Response]:
    return {
        response.uid: response
        for response in run.responses.filter(uid__in=uids).select_related("inclusion__item", "checked_by")
    }
