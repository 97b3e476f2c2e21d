from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from projects import commands
from projects.errors import Refused
from releases import verify

_SHOWN = 30


class Command(commands.Command):
    help = "Check an export's hashes, schema, counts, twin links and families. Needs no installation."
    needs_database = False

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="DIR", help="the folder, or its zip")
        commands.add_json(parser)

    def run(self, **given: Any) -> None:
        problems = verify.problems(given["path"])
        if given["json"] or not problems:
            self.result(given["json"], {"ok": not problems, "problems": problems}, "The export is sound.")
        if problems:
            more = [f"and {len(problems) - _SHOWN:,} more"] * (len(problems) > _SHOWN)
            raise Refused("\n  ".join(["The export is not sound:", *problems[:_SHOWN], *more]))
