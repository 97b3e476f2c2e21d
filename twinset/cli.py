"""The `twinset` command. Its subcommands are Django management commands."""

import gc
import io
import os
import sys
from importlib.metadata import version

from twinset import home

COMMANDS = {
    "demo": "Try Twinset on sample requests",
    "serve": "Run the web server",
    "setup": "Create or upgrade the database, for another web server",
    "worker": "Run background jobs",
    "project": "Create a project",
    "user": "Add and remove people, and issue tokens",
    "scrub": "Show what the scrub would remove from a file",
    "ingest": "Scrub a file of requests into a project",
    "items": "List a project's items",
    "labels": "Import labels made elsewhere",
    "agreement": "Measure how well labelers agree",
    "freeze": "Freeze a release",
    "export": "Write a release to a folder",
    "verify": "Check an export",
    "diff": "Compare two releases",
    "withdraw": "Withdraw a release",
    "erase": "Answer a deletion request",
    "run": "Collect a model's responses to a release",
    "score": "Score a file of responses",
    "report": "Write a run's report",
    "backup": "Back up the installation",
    "restore": "Restore a backup",
    "doctor": "Check the installation",
}


def _usage() -> str:
    rows = "".join(f"  {name:<11}{summary}\n" for name, summary in COMMANDS.items())
    return f"usage: twinset COMMAND [options]\n\n{rows}\nRun `twinset COMMAND --help` for its options."


def _choose_home(command: str) -> None:
    if command == "demo":
        # The demo never touches a real installation.
        os.environ["TWINSET_HOME"] = str(home.folder() / "demo")
        for name in ("DATABASE_URL", "REDIS_URL", "TWINSET_URL", "TWINSET_SECRET_KEY"):
            os.environ.pop(name, None)
    elif command == "verify":
        os.environ.setdefault("TWINSET_SECRET_KEY", "unused: verifying needs no installation")


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command in ("", "-h", "--help") or sys.argv[1:] == ["help"]:
        print(_usage(), file=sys.stdout if command else sys.stderr)
        sys.exit(0 if command else 2)
    if command == "--version":
        print(version("twinset"))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # Freezing and scoring hold many small objects, which the collector would walk again and again.
    gc.set_threshold(20_000)
    _choose_home(command)
    os.environ["DJANGO_SETTINGS_MODULE"] = "twinset.settings"
    import django
    from django.core.management import execute_from_command_line, get_commands

    try:
        django.setup()
    except OSError as error:
        sys.exit(f"Error: the data folder {home.folder()} can't be used ({error.strerror}). Set TWINSET_HOME.")
    if command != "help" and command not in get_commands():
        print(f"Unknown command {command!r}.\n\n{_usage()}", file=sys.stderr)
        sys.exit(2)
    execute_from_command_line(["twinset", *sys.argv[1:]])
