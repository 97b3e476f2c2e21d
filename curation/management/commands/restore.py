from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation import backup
from projects import commands


class Command(commands.Command):
    help = "Load a backup into an empty installation, on SQLite or PostgreSQL. Stop the server and the workers first."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        commands.add_json(parser)

    def run(self, **given: Any) -> None:
        tables = backup.restore(given["file"])
        self.result(given["json"], {"tables": tables}, f"Restored {sum(tables.values()):,} rows.")
