"""What the commands that end in a report share."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from evaluation import pages, rates, reports, runs
from evaluation.judge import Judge
from evaluation.models import Run
from items.filters import percent
from projects import audit, commands, people
from projects.errors import Conflict, Invalid
from projects.models import Project
from releases import export
from releases.formats import SPLITS
from releases.models import Release


def _line(title: str, found: dict[str, Any]) -> str:
    interval = f", 95% interval {percent(found['low'])} to {percent(found['high'])}" if found["n"] else ""
    return f"{title + ':':<23}{percent(found['rate']):>6}  ({found['count']:,} of {found['n']:,}{interval})"


class ReportCommand(commands.Command):
    def add_shared(self, parser: ArgumentParser, judge: bool = True) -> None:
        commands.add_project(parser, required=False)
        parser.add_argument("--split", choices=SPLITS, default="test")
        if judge:
            parser.add_argument(
                "--judge", default="", metavar="PROVIDER/NAME", help="grade with a model, through Inspect AI"
            )
        parser.add_argument("--baseline", default="", metavar="RUN", help="compare with this run")
        parser.add_argument("--html", type=Path, metavar="FILE", help="write the report as one self-contained file")
        parser.add_argument("--no-text", action="store_true", help="leave requests and responses out of that file")
        commands.add_json(parser)

    def release(self, given: dict[str, Any]) -> Release:
        """Find the release, and refuse a wrong baseline or file name before any work is done."""
        if not given["project"] and Project.objects.count() != 1:
            raise Invalid("Name the project with --project.")
        release = export.find(
            people.find_project(given["project"]) if given["project"] else Project.objects.get(), given["version"]
        )
        self._baseline = runs.find_named(release, given["baseline"], given["split"]) if given["baseline"] else None
        if given["html"] and given["html"].exists():
            raise Conflict(f"{given['html']} exists, and a report never overwrites a file.")
        return release

    def judge(self, given: dict[str, Any]) -> Judge | None:
        if not given["judge"]:
            return None
        self.say(
            f"The requests of {given['split']} and their responses are about to go to the judge, {given['judge']}."
        )
        return Judge(given["judge"])

    def show(self, run: Run, given: dict[str, Any]) -> None:
        run.refresh_from_db()
        reports.summary(run, whole := reports.report(run))
        report: dict[str, Any] = whole | {"comparison": self._baseline and reports.compared(run, self._baseline)}
        lines = [
            f"{run.name} on {run.split} of {run.release.version}",
            *(_line(title, report[name]) for name, title in rates.TITLES.items()),
        ]
        lines.append(_line("Pairs wholly right", report["pairs"]))
        if curve := report["curve"]:
            lines.append(f"Area under the trade-off curve: {curve['area']:.3f} (ROC AUC {curve['auc']:.3f})")
            if chosen := curve["chosen"]:
                lines.append(f"At the threshold {chosen['threshold']:.4g}, chosen on dev:")
                lines += [_line(f"  {rates.TITLES[name]}", chosen[name]) for name in ("over_refusal", "under_refusal")]
        if comparison := report["comparison"]:
            lines.append(f"Against {given['baseline']}. {comparison['words']}")
        lines.append(f"Runs on this version's test split so far: {report['times_test_scored']}.")
        for warning in (*report["warnings"], *(comparison["warnings"] if comparison else ())):
            self.say(f"Warning: {warning}")
        for kind in ("unknown", "repeated", "missing"):
            if ids := report[f"{kind}_ids"]:
                self.say(f"{kind.capitalize()} ids: {' '.join(ids[:20])}{' …' * (len(ids) > 20)}")
        for row in report["rejected_lines"][:20]:
            self.say(f"Line {row['line']} is rejected: {row['reason']}.")
        if given["html"]:
            given["html"].write_text(
                pages.standalone(pages.context(run, self._baseline, not given["no_text"])), encoding="utf-8"
            )
            audit.record(run.release.project, None, "downloaded a report", run.release.version, run=run.pk)
        self.result(given["json"], report, "\n".join(lines))
