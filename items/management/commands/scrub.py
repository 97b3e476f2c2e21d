from argparse import ArgumentParser
from typing import Any

from items import cli, preview
from items.options import Options
from items.requests import Rejected
from items.scrubbing import method_for
from projects import commands, people


class Command(commands.Command):
    help = "Print each request scrubbed, with what would go and why, as JSON Lines. Stores nothing."
    needs_database = False

    def arguments(self, parser: ArgumentParser) -> None:
        cli.add_reading(parser)
        commands.add_project(parser, required=False)
        parser.add_argument("--deid", choices=["full", "patterns"], default="full")

    def run(self, **options: Any) -> None:
        project = None
        if options["project"]:
            commands.install()
            project = people.find_project(options["project"])
        with cli.readable(options["file"]) as path:
            requests = Options.parse(options).requests(path)
            for result in preview.scrubbed(method_for(project, options["deid"]), requests):
                if isinstance(result, Rejected):
                    self.say(f"Line {result.line} is rejected: {result.reason}.")
                else:
                    self.emit(result[1])
