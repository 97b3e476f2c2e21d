import secrets
import threading
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from jobs import sweeper
from projects import commands


class Command(commands.Command):
    help = "Run background jobs: through Celery where REDIS_URL is set, and otherwise by polling the database."

    def arguments(self, parser: ArgumentParser) -> None:
        only = parser.add_mutually_exclusive_group()
        only.add_argument("--sweep-only", action="store_true", help="only re-send jobs that are due")
        only.add_argument("--no-sweep", action="store_true", help="leave that to a sweeper of its own")

    def run(self, **options: Any) -> None:
        if options["sweep_only"] or not settings.REDIS_URL:
            self.say("Watching for jobs.")
            sweeper.forever()
        if not options["no_sweep"]:
            threading.Thread(target=sweeper.forever, daemon=True).start()
        # Threads, because a job scrubs in child processes of its own.
        import_string(settings.CELERY_APP).worker_main([
            "--quiet", "worker", "--pool=threads", "--concurrency=4", "--without-gossip", "--without-mingle",
            f"--hostname={secrets.token_hex(4)}@%h",
        ])  # fmt: skip
