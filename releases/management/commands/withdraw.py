from argparse import ArgumentParser
from typing import Any

from items.access import find_item
from projects import commands, people
from releases import export, history


class Command(commands.Command):
    help = "Purge releases that hold an identifier, leaving their hashes and the reason. This can't be undone."

    def arguments(self, parser: ArgumentParser) -> None:
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("versions", nargs="*", default=[], metavar="VERSION")
        which.add_argument("--item", metavar="ID", help="withdraw every version that holds this item")
        commands.add_project(parser)
        parser.add_argument("--reason", required=True, help="it is kept, so leave the identifier out of it")

    def run(self, **given: Any) -> None:
        project = people.find_project(given["project"])
        releases = [export.find(project, version, even_if_withdrawn=True) for version in given["versions"]]
        if given["item"]:
            releases = list(history.holding([find_item(project, given["item"])]))
        for release in releases:
            history.withdraw(release, given["reason"], None)
            self.stdout.write(f"Withdrew {release.version}.")
        self.say("Redact or exclude the item, then freeze a successor." if releases else "No release holds that item.")
