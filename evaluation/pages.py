"""What the report's page and its self-contained file both show."""

from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.core.cache import cache
from django.template.loader import render_to_string

from evaluation import rates, reports
from evaluation.models import Run
from evaluation.plane import Plane

_DIFFERING = 50


def _comparison(run: Run, baseline: Run) -> dict[str, Any]:
    key = f"comparison:{run.release.project.canary}:{run.pk}:{run.edition}:{baseline.pk}:{baseline.edition}"
    if (found := cache.get(key)) is None:
        found = reports.compared(run, baseline)
        found |= {"differing": found["differing"][:_DIFFERING], "all_differing": len(found["differing"])}
        cache.set(key, found, None)
    return dict(found)


def context(run: Run, baseline: Run | None, with_text: bool = True) -> dict[str, Any]:
    report: dict[str, Any] = reports.summary(run) | {"times_test_scored": reports.times_test_scored(run)}
    others = [reports.summary(baseline)] if baseline else []
    plane = Plane.around([report, *others])
    for figures, style in zip([report, *others], ("first", "second"), strict=False):
        plane.add_run(figures, style)
    if report["curve"]:
        plane.add_slider(report["curve"])
    comparison = _comparison(run, baseline) if baseline else None
    failures = report["failures"] if with_text else []
    differing = [row["id"] for row in comparison["differing"]] if comparison and with_text else []
    own = reports.responses_by_id(run, [*differing, *(uid for _, _, ids in failures for uid in ids)])
    theirs = reports.responses_by_id(baseline, differing) if baseline else {}
    return {
        "run": run,
        "report": report,
        "plane": plane,
        "titles": rates.TITLES,
        "comparison": comparison,
        "failures": [(rates.TITLES[name], count, [own[uid] for uid in ids]) for name, count, ids in failures],
        "differing": [(own[uid], theirs[uid]) for uid in differing],
        "shown_ids": list(own),
    }


def standalone(shown: dict[str, Any]) -> str:
    def inline(*names: str) -> str:
        return "\n".join(Path(str(finders.find(name))).read_text(encoding="utf-8") for name in names)

    assets = {"style": inline("vendor/pico.min.css", "css/site.css", "css/charts.css"), "script": inline("js/plane.js")}
    return render_to_string("evaluation/standalone.html", shown | assets)
