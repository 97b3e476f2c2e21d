"""What the report's page and its self-contained file both show."""

from collections import Counter
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from evaluation import rates, reports
from evaluation.models import Run
from evaluation.plane import Plane

_PER_RATE = 25
_DIFFERING = 50


def context(run: Run, baseline: Run | None, with_text: bool = True) -> dict[str, Any]:
    report = reports.report(run)
    others = [reports.report(baseline)] if baseline else []
    plane = Plane.around([report, *others])
    for figures, style in zip([report, *others], ("first", "second"), strict=False):
        plane.add_run(figures, style)
    if report["curve"]:
        plane.add_slider(report["curve"])
    comparison = reports.compared(run, baseline) if baseline else None
    counts, failing = Counter[str](), []
    for failure in report["failures"]:
        counts[failure["rate"]] += 1
        if counts[failure["rate"]] <= _PER_RATE and with_text:
            failing.append(failure)
    differing = comparison["differing"][:_DIFFERING] if comparison and with_text else []
    own = reports.responses_by_id(run, [row["id"] for row in (*failing, *differing)])
    theirs = reports.responses_by_id(baseline, [row["id"] for row in differing]) if baseline else {}
    return {
        "run": run,
        "report": report,
        "plane": plane,
        "titles": rates.TITLES,
        "comparison": comparison,
        "sources": Counter(report["verdict_sources"].values()).most_common(),
        "failures": [
            (rates.TITLES[name], counts[name], [own[f["id"]] for f in failing if f["rate"] == name])
            for name in rates.RATES
            if counts[name]
        ],
        "differing": [(own[row["id"]], theirs[row["id"]]) for row in differing],
        "shown_ids": list(own),
    }


def standalone(shown: dict[str, Any]) -> str:
    def inline(*names: str) -> str:
        return "\n".join(Path(str(finders.find(name))).read_text(encoding="utf-8") for name in names)

    assets = {"style": inline("vendor/pico.min.css", "css/site.css", "css/charts.css"), "script": inline("js/plane.js")}
    return render_to_string("evaluation/standalone.html", shown | assets)
