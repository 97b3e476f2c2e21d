from argparse import ArgumentParser
from typing import Any

from projects import commands, people
from releases import export, history


class Command(commands.Command):
    help = "Compare two releases: added, removed, relabelled and reworded."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("old", metavar="OLD")
        parser.add_argument("new", metavar="NEW")
        commands.add_project(parser)
        commands.add_json(parser)

    def run(self, **given: Any) -> None:
        project = people.find_project(given["project"])
        found = history.diff(export.find(project, given["old"]), export.find(project, given["new"]))
        kinds = ("added", "removed", "relabelled", "reworded")
        lines = [", ".join(f"{len(found[kind]):,} {kind}" for kind in kinds)]
        for kind in kinds:
            for row in found[kind]:
                changes = (
                    f"{name}: {c['from'] or 'none'} -> {c['to'] or 'none'}"
                    for name, c in row.get("changes", {}).items()
                )
                lines.append(f"{kind} {row['id']} {'; '.join(changes)}".strip())
        self.result(given["json"], found, "\n".join(lines))
