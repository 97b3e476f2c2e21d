from argparse import ArgumentParser
from typing import Any

from curation import erasure
from projects import commands, people


class Command(commands.Command):
    help = "Purge the items with a source id, their written twins and the responses to them. This can't be undone."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source_id", metavar="SOURCE_ID")
        commands.add_project(parser)
        commands.add_json(parser)

    def run(self, **given: Any) -> None:
        result = erasure.erase(people.find_project(given["project"]), given["source_id"], None)
        text = f"Erased {len(result['erased'])} item(s) and {result['responses']} response(s). "
        text += (
            f"Withdraw these versions: {' '.join(result['withdraw'])}"
            if result["withdraw"]
            else "No release holds them."
        )
        self.result(given["json"], result, text)
