from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from projects import commands, people
from releases import export, history


class Command(commands.Command):
    help = "Write a release to a new or empty folder."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("version", metavar="VERSION")
        commands.add_project(parser)
        parser.add_argument("--out", type=Path, required=True, metavar="DIR")
        parser.add_argument("--split", choices=["dev"], default="", help="export nothing of test")

    def run(self, **given: Any) -> None:
        release = export.find(people.find_project(given["project"]), given["version"])
        export.write_folder(release, given["out"], given["split"])
        if release in history.outdated(release.project):
            self.say("Warning: this version holds text that has been redacted or erased since. See `twinset withdraw`.")
        export.log_download(release, given["split"], None)
        self.stdout.write(f"Exported {release.version} to {given['out']}.")
