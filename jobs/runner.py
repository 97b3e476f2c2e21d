"""Create, run and cancel jobs.

A handler takes the `Job`, commits each chunk inside `checkpoint`, and may return a result.
"""

import logging
import os
import secrets
import socket
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from jobs import spool
from jobs.models import Job
from projects.db import write
from projects.errors import Refused
from projects.models import Project

LEASE = timedelta(seconds=20)
MAX_ATTEMPTS = 8
logger = logging.getLogger(__name__)
# Set when there is work for this process's dispatcher.
woken = threading.Event()


class LeaseLost(Exception):
    """The job was cancelled, or somebody else has taken it over."""


def create(project: Project, handler: str, group: str, spool: str = "", **args: Any) -> Job:
    """Store a job. The next sweep runs it, unless `wake`, `run` or `finish` does first."""
    return Job.objects.create(project=project, handler=handler, group=group, spool=spool, args=args)


def wake(job: Job) -> None:
    def send() -> None:
        if settings.REDIS_URL:
            # In a thread, so that a broker that is down keeps nobody waiting.
            threading.Thread(target=import_string(settings.JOB_WAKER), args=[job.pk], daemon=True).start()
        else:
            woken.set()

    transaction.on_commit(send)


def run_on_commit(job: Job) -> None:
    """Run a short job before answering, unless a server has workers for it. Nobody watches it, so it never gives up."""
    Job.objects.filter(pk=job.pk).update(persistent=True)
    if settings.REDIS_URL and not settings.COMMAND_FINISHES_JOBS:
        wake(job)
    else:
        transaction.on_commit(lambda: run(job.pk), robust=True)


def _mine(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, owner=job.owner, state=Job.State.RUNNING)


@contextmanager
def checkpoint(job: Job, cursor: int) -> Iterator[None]:
    """A transaction that commits together with the cursor, and only while the job is ours."""
    with write():
        if not _mine(job).update(cursor=cursor, attempt=1, lease_until=timezone.now() + LEASE):
            raise LeaseLost
        yield
    job.cursor, job.attempt = cursor, 1


def _owner_died(job: Job) -> bool:
    host, _, rest = job.owner.partition(" ")
    if job.state != Job.State.RUNNING or host != socket.gethostname() or os.name != "posix":
        return False
    try:
        os.kill(int(rest.partition(" ")[0]), 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def is_due(job: Job) -> bool:
    return job.state in Job.LIVE and (job.lease_until <= timezone.now() or _owner_died(job))


def _process() -> str:
    return f"{socket.gethostname()} {os.getpid()} "


def is_busy_with_its_group(job_id: int) -> bool:
    """Say whether this process is running another job of this one's group."""
    here = Job.objects.filter(state=Job.State.RUNNING, owner__startswith=_process(), lease_until__gt=timezone.now())
    return here.filter(group__in=Job.objects.filter(pk=job_id).values("group")).exclude(pk=job_id).exists()


def _acquire(job_id: int) -> Job | None:
    with write():
        job = Job.objects.select_for_update().filter(pk=job_id).first()
        if not job or not is_due(job):
            return None
        job.owner = _process() + secrets.token_hex(4)
        job.state, job.lease_until = Job.State.RUNNING, timezone.now() + LEASE
        job.attempt += 1
        job.save()
    return job


def _keep_lease(job: Job, stopped: threading.Event) -> None:
    while not stopped.wait(LEASE.total_seconds() / 4):
        with suppress(DatabaseError), write():
            _mine(job).update(lease_until=timezone.now() + LEASE)
        connection.close()


def run(job_id: int) -> None:
    """Run the job to its end, if nobody else is running it."""
    if not (job := _acquire(job_id)):
        return
    stopped = threading.Event()
    threading.Thread(target=_keep_lease, args=[job, stopped], daemon=True).start()
    try:
        if job.attempt > MAX_ATTEMPTS and not job.persistent:
            raise Refused(job.error or "The job was interrupted too many times.")
        result = import_string(job.handler)(job)
        with write():
            _mine(job).update(state=Job.State.DONE, error="", result=result)
    except LeaseLost:
        pass
    except Refused as error:
        if job.persistent:
            _retry_later(job, error)
        else:
            _end(job.group, Job.State.FAILED, str(error))
    except Exception as error:
        _retry_later(job, error)
    finally:
        stopped.set()
    _discard_spool(job)


def _retry_later(job: Job, error: Exception) -> None:
    # An exception's message may quote raw text, so only its type and place are kept.
    cause = error.strerror if isinstance(error, OSError) and error.strerror else type(error).__name__
    logger.error("Job %s met %s at:\n%s", job.pk, cause, "".join(traceback.format_tb(error.__traceback__)))
    if not connection.in_atomic_block:
        connection.close()
    with write():
        wait = timedelta(seconds=2 ** min(job.attempt - 1, 9))
        _mine(job).update(
            state=Job.State.QUEUED, lease_until=timezone.now() + wait, error=f"The job met an error ({cause})."
        )


def _discard_spool(job: Job) -> None:
    if job.spool and not Job.objects.filter(spool=job.spool, state__in=Job.LIVE).exists():
        spool.discard(job.spool)


def _end(group: str, state: Job.State, error: str = "") -> None:
    with write():
        Job.objects.filter(group=group, state__in=Job.LIVE).update(state=state, error=error)


def cancel(group: str) -> None:
    _end(group, Job.State.CANCELLED)
    for job in Job.objects.filter(group=group):
        _discard_spool(job)


def status(group: str) -> tuple[str, str]:
    """Return the state of a group as a whole, and its error."""
    jobs = list(Job.objects.filter(group=group))
    for state in (Job.State.FAILED, Job.State.CANCELLED, Job.State.RUNNING, Job.State.QUEUED):
        if job := next((job for job in jobs if job.state == state), None):
            return state.value, job.error
    return Job.State.DONE.value, ""


def finish(group: str, watch: Callable[[], None] | None = None) -> None:
    """See a group to its end, with or without a worker, calling `watch` now and then. Raise if it fails."""
    stopped = threading.Event()

    def keep_watch() -> None:
        while watch and not stopped.wait(0.5):
            with suppress(DatabaseError):
                watch()
        connection.close()

    watcher = threading.Thread(target=keep_watch, daemon=True)
    watcher.start()
    try:
        while live := list(Job.objects.filter(group=group, state__in=Job.LIVE).order_by("pk")):
            if due := next(filter(is_due, live), None):
                run(due.pk)
            else:
                time.sleep(0.2)
    except KeyboardInterrupt:
        cancel(group)
        raise
    finally:
        stopped.set()
        watcher.join()
    state, error = status(group)
    if state != Job.State.DONE:
        raise Refused(error or "The job was cancelled.")
