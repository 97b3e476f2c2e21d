from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from curation.demo import links, prepare
from jobs.server import serve
from projects import commands


class Command(commands.Command):
    help = "Serve a sample project on loopback, from a data folder of its own, and print a sign-in link for each role."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--deid", choices=["full", "patterns"], default="full", help="patterns needs no model")

    def run(self, **given: Any) -> None:
        prepare(given["deid"], self.say)
        serve("127.0.0.1", given["port"], self._greet)

    def _greet(self, address: str) -> None:
        self.stdout.write("\nThe demo is ready. Its requests and labels are model-written, and its runs simulated.\n")
        for role, path in links().items():
            self.stdout.write(f"  {role:<16}{address}{path}")
        self.stdout.write(f"\nTo use commands on it, set TWINSET_HOME={settings.TWINSET_HOME}")
        self.stdout.write("Follow another link to change roles. Press Ctrl+C to stop.")
