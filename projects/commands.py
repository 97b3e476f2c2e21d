"""What every subcommand shares: a ready database, clear errors and exit statuses, and JSON output."""

import json
import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from projects.errors import Conflict, Refused
from projects.tables import json_line


def install() -> None:
    """Create the data folder and bring the database up to date, once even if two commands start together."""
    settings.SPOOL_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    unfinished = settings.TWINSET_HOME / "migrating"
    with FileLock(settings.TWINSET_HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations):
            raise Conflict("This data was written by a later release of Twinset. Upgrade Twinset to open it.")
        if unfinished.exists() or executor.migration_plan(executor.loader.graph.leaf_nodes()):
            # The marker outlives a crash between the last migration and the triggers that follow it.
            unfinished.touch()
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
            unfinished.unlink()


class Command(BaseCommand):
    """Subclasses define `arguments` and `run`."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color",
    }  # fmt: skip
    needs_database = True
    finishes_jobs = True

    def arguments(self, parser: ArgumentParser) -> None:
        """Add the command's own arguments."""

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> Any:
        # Abbreviated flags would become public names.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if self.needs_database:
            install()
        self.run(**options)

    def run_from_argv(self, argv: list[str]) -> None:
        settings.COMMAND_FINISHES_JOBS = self.finishes_jobs
        try:
            super().run_from_argv(argv)
            sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except KeyboardInterrupt:
            sys.exit("Stopped.")
        except Refused as error:
            sys.exit(f"Error: {error}")
        except OSError as error:
            sys.exit(f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}")
        except DatabaseError as error:
            sys.exit(f"Error: the database failed: {str(error).splitlines()[0]}")

    def say(self, message: str) -> None:
        """Progress and warnings go to stderr."""
        self.stderr.write(message, style_func=str)

    def emit(self, row: Any) -> None:
        self.stdout.write(json_line(row))

    def result(self, as_json: bool, data: Any, text: str) -> None:
        self.stdout.write(json.dumps(data, allow_nan=False) if as_json else text)


def add_project(parser: ArgumentParser, required: bool = True) -> None:
    parser.add_argument("--project", required=required, metavar="SLUG")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
