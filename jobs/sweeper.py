"""Find jobs that are due, new or with a lease that ran out, and see that they run."""

import logging
import threading
from collections.abc import Callable
from typing import NoReturn

from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

from jobs import runner, spool
from jobs.models import Job

_SECONDS = 3
_THREADS = 4
logger = logging.getLogger(__name__)


def sweep(send: Callable[[int], None]) -> None:
    for job in Job.objects.filter(state__in=Job.LIVE).order_by("pk"):
        if runner.is_due(job):
            send(job.pk)
    spool.sweep()


class _Here:
    """Runs jobs in this process, a few at a time."""

    def __init__(self) -> None:
        self._running: set[int] = set()

    def __call__(self, job_id: int) -> None:
        if job_id not in self._running and len(self._running) < _THREADS:
            self._running.add(job_id)
            threading.Thread(target=self._run, args=[job_id], daemon=True).start()

    def _run(self, job_id: int) -> None:
        try:
            runner.run(job_id)
        finally:
            connection.close()
            self._running.discard(job_id)


def forever() -> NoReturn:
    """With Redis, send due jobs to the workers again. Without it, run them here."""
    send = import_string(settings.JOB_WAKER) if settings.REDIS_URL else _Here()
    while True:
        try:
            sweep(send)
        except Exception as error:
            logger.warning("A sweep failed (%s), and will be tried again.", type(error).__name__)
            connection.close()
        runner.woken.wait(_SECONDS)
        runner.woken.clear()
