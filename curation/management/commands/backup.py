from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation import backup
from projects import commands


class Command(commands.Command):
    help = "Write the whole installation, with its secret, to one zip. People can keep working meanwhile."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        commands.add_json(parser)

    def run(self, **given: Any) -> None:
        tables = backup.back_up(given["file"])
        self.result(
            given["json"],
            {"tables": tables},
            f"Backed up {sum(tables.values()):,} rows to {given['file']}. Keep it private.",
        )
