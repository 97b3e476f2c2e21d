from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tqdm import tqdm

from items import batches, cli, ingest
from items.models import Batch
from items.options import Options
from items.sampling import FAVOURS
from jobs import runner
from projects import commands, people, tables
from projects.errors import Invalid


class Command(commands.Command):
    help = "Scrub a file of requests into a project."

    def arguments(self, parser: ArgumentParser) -> None:
        cli.add_reading(parser)
        commands.add_project(parser)
        parser.add_argument("--deid", choices=["full", "patterns", "external"], default="full")
        parser.add_argument("--method-note", default="", metavar="TEXT", help="how it was done; external needs one")
        parser.add_argument(
            "--keep-field", dest="keep_fields", action="append", metavar="F", help="keep a column, scrubbed"
        )
        parser.add_argument("--source", default="", help="where the requests come from; goes into releases")
        parser.add_argument("--licence", "--license", default="", help="licence or consent note; goes into releases")
        parser.add_argument("--sample", type=int, metavar="N", help="draw N rows that the project doesn't hold yet")
        parser.add_argument("--sample-by", default="", metavar="F", help="draw evenly across this column's values")
        parser.add_argument("--favour", choices=FAVOURS, help="draw four such rows for each other one")
        parser.add_argument("--cap", type=int, metavar="N", help="draw at most N from a group of near-duplicates")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--report", type=Path, metavar="CSV", help="write the lines that were not added, and why")
        parser.add_argument("--dry-run", action="store_true", help="count what would happen, and store nothing")
        commands.add_json(parser)
        self._parser = parser

    def run(self, **given: Any) -> None:
        if given["deid"] == "external" and not given["method_note"].strip():
            self._parser.error("--deid external needs --method-note, saying how the text was de-identified")
        if given["sample"] == 0:
            self._parser.error("--sample needs at least 1 row")
        if given["report"] and given["report"].exists():
            raise Invalid(f"{given['report']} exists, and a report never overwrites a file.")
        project, options = people.find_project(given["project"]), Options.parse(given)
        with cli.readable(given["file"]) as path, tqdm(unit=" rows", disable=None, leave=False) as bar:
            if given["dry_run"]:
                summary = ingest.dry_run(project, path, path.name, options, bar.update)
            else:
                batch = ingest.start(project, path, Path(given["file"]).name, options, None)
                runner.finish(batch.job_group, lambda: _show_progress(bar, batch.pk))
                summary = batches.summary(batch)
                if batch.added and not batch.items.exclude(source_id="").exists():
                    self.say("These rows have no source id, which a deletion request is looked up by. See --id-field.")
                if given["report"]:
                    with given["report"].open("w", encoding="utf-8", newline="") as report:
                        report.writelines(tables.csv_lines(batches.REPORT_HEADER, batches.report(batch)))
        for row in summary["rejections"]:
            self.say(f"Line {row['line']} is rejected: {row['reason']}.")
        if summary["rejected"] > len(summary["rejections"]):
            self.say("More lines are rejected. --report lists them all.")
        text = "Read {read:,}: {added:,} added, {duplicates:,} duplicates, {rejected:,} rejected, "
        text += "{not_sampled:,} not sampled."
        if summary.get("updated"):
            text += " {updated:,} unstarted items were scrubbed anew."
        if summary.get("awaiting_signoff") and summary["added"]:
            text += " The batch is held until a privacy reviewer signs it off."
        self.result(given["json"], summary, "Dry run. " * given["dry_run"] + text.format(**summary))
        if summary["rejected"] == summary["read"]:
            raise Invalid("No row could be used.")


def _show_progress(bar: "tqdm[Any]", batch_id: int) -> None:
    batch = Batch.objects.get(pk=batch_id)
    bar.total = batch.total
    bar.update(batch.read - bar.n)
