from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from jobs import runner
from projects import commands, people
from releases import freeze
from releases.selection import REASONS, Rule


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ArgumentTypeError("a share is from 0 to 1, such as 0.8")
    return float(text)


class Command(commands.Command):
    help = "Freeze the final items as a version that never changes."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("version", metavar="VERSION")
        commands.add_project(parser)
        parser.add_argument("--test-share", type=share, default=0.8, help="for families that have no split yet")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument(
            "--exclude-like",
            type=Path,
            action="append",
            default=[],
            metavar="FILE",
            help="keep its near-duplicates out of test",
        )
        parser.add_argument("--text-field", default="", metavar="F", help="the text column of that file")
        parser.add_argument("--dry-run", action="store_true", help="show what would go in, and freeze nothing")
        commands.add_json(parser)

    def run(self, **given: Any) -> None:
        files = [[str(path.resolve()), path.name] for path in given["exclude_like"]]
        rule = Rule(given["test_share"], given["seed"], files, given["text_field"])
        job = freeze.start(people.find_project(given["project"]), given["version"], rule, None, given["dry_run"])
        runner.finish(job.group)
        job.refresh_from_db()
        result: Any = job.result
        for warning in result["warnings"]:
            self.say(f"Warning: {warning}")
        verb = "Would freeze" if given["dry_run"] else "Froze"
        lines = [
            f"{verb} {given['version']}: {result['counts']['test']:,} in test and {result['counts']['dev']:,} in dev."
        ]
        for reason, count in result["left_out"].items():
            if count:
                lines.append(
                    f"Left out {count:,}: {REASONS[reason]}. "
                    f"{' '.join(result['left_out_items'].get(reason, ()))}".strip()
                )
        self.result(given["json"], result, "\n".join(lines))
