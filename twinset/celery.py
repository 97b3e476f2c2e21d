"""Celery only wakes a worker: a message holds a job's id, and the job's row is the truth."""

import logging
import os

from celery import Celery
from django.conf import settings
from django.db import connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "twinset.settings")
logger = logging.getLogger(__name__)
_MAX_PASSES = 5

app = Celery("twinset", broker=settings.REDIS_URL or "memory://")
app.conf.update(
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={"socket_connect_timeout": 2, "socket_timeout": 10},
    worker_hijack_root_logger=False,
)


def _run(job_id: int, passes: int) -> None:
    from jobs import runner

    try:
        # One share of an ingest fills a worker's cores, so a second is passed on. A later sweep sends it again.
        if not runner.is_busy_with_its_group(job_id):
            runner.run(job_id)
        elif passes < _MAX_PASSES:
            wake(job_id, passes + 1)
    finally:
        connection.close()


run_job = app.task(name="twinset.run_job")(_run)


def wake(job_id: int, passes: int = 0) -> None:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            run_job.apply_async([job_id, passes], connection=broker, retry=False, expires=60)
    except Exception as error:
        logger.warning("The broker is unreachable (%s). Job %s waits for the next sweep.", type(error).__name__, job_id)


def count_workers() -> int:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            return len(app.control.ping(timeout=1.5, connection=broker))
    except Exception:
        return 0
