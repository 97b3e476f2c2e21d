from argparse import ArgumentParser
from typing import Any

from jobs.server import serve
from projects import commands, people
from projects.models import Link


class Command(commands.Command):
    help = "Run the web server."
    finishes_jobs = False

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def run(self, **options: Any) -> None:
        serve(options["host"], options["port"], self._greet)

    def _greet(self, address: str) -> None:
        self.stdout.write(f"Twinset is at {address}/")
        if people.needs_first_curator():
            path = people.make_link(Link.Purpose.FIRST_CURATOR)
            self.stdout.write(f"Create the first curator with this one-time link:\n  {address}{path}")
