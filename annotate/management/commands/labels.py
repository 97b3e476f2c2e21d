from argparse import ArgumentParser
from typing import Any

from annotate import importing
from items import cli
from projects import commands, people
from projects.errors import Invalid


class Command(commands.Command):
    help = "Import labels made elsewhere."

    def arguments(self, parser: ArgumentParser) -> None:
        action = parser.add_subparsers(dest="action", required=True).add_parser(
            "import",
            description="Columns: item (its id or source id), labeler, requester_context, trigger_type and "
            "expected_behavior; and optionally note, twin_item, or twin_text with twin_behavior.",
        )
        cli.add_file(action)
        commands.add_project(action)
        action.add_argument("--labeler", default="", metavar="NAME", help="for a file with no labeler column")
        commands.add_json(action)

    def run(self, **given: Any) -> None:
        project = people.find_project(given["project"])
        with cli.readable(given["file"]) as path:
            result = importing.import_file(
                project, path, path.name, None, given["labeler"], given["encoding"], given["sheet"]
            )
        for row in result["rejections"]:
            self.say(f"Line {row['line']} is rejected: {row['reason']}")
        text = "Read {read:,}: {added:,} added, {duplicates:,} duplicates, {rejected:,} rejected."
        self.result(given["json"], result, text.format(**result))
        if result["rejected"] == result["read"]:
            raise Invalid("No row could be used.")
