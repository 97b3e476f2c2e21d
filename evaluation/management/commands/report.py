from argparse import ArgumentParser
from typing import Any

from evaluation import runs
from evaluation.cli import ReportCommand


class Command(ReportCommand):
    help = "Report on a stored run, alone or against a baseline."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("version", metavar="VERSION")
        parser.add_argument("--name", required=True, metavar="RUN")
        self.add_shared(parser, judge=False)

    def run(self, **given: Any) -> None:
        self.show(runs.find_named(self.release(given), given["name"], given["split"]), given)
