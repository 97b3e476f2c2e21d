from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from evaluation import runs
from evaluation.cli import ReportCommand
from items import cli


class Command(ReportCommand):
    help = "Grade a file of responses to a release, and report both refusal rates."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("version", metavar="VERSION")
        cli.add_file(parser)
        parser.add_argument("--name", required=True, metavar="RUN")
        parser.add_argument("--model", default="", help="the model that gave the responses, for the record")
        self.add_shared(parser)

    def run(self, **given: Any) -> None:
        release = self.release(given)
        options = {name: given[name] for name in ("name", "split", "model", "encoding", "sheet")}
        with cli.readable(given["file"]) as path:
            run = runs.score_file(release, path, Path(given["file"]).name, None, judge=self.judge(given), **options)
        self.show(run, given)
