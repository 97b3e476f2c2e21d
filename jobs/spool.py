"""Private files where uploads wait for their job. They are never backed up."""

import os
import re
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from jobs.models import Job
from projects.errors import Gone

WAITING_SECONDS = 3600
RUNNING_SECONDS = 7 * 24 * 3600


def save(content: Iterable[bytes]) -> str:
    name = secrets.token_hex(16)
    settings.SPOOL_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with os.fdopen(os.open(settings.SPOOL_DIR / name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.writelines(content)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        discard(name)
        raise
    return name


def path(name: str) -> Path:
    if not re.fullmatch(r"[0-9a-f]{32}", name) or not (settings.SPOOL_DIR / name).is_file():
        raise Gone("The uploaded file is no longer kept. Upload it again.")
    return Path(settings.SPOOL_DIR / name)


def discard(name: str) -> None:
    if name:
        (settings.SPOOL_DIR / name).unlink(missing_ok=True)


def sweep() -> None:
    """Delete files whose job has ended, and those that nobody confirmed in time."""
    for file in settings.SPOOL_DIR.glob("*"):
        states = set(Job.objects.filter(spool=file.name).values_list("state", flat=True))
        limit = RUNNING_SECONDS if states & set(Job.LIVE) else 0 if states else WAITING_SECONDS
        with suppress(FileNotFoundError):
            if time.time() - file.stat().st_mtime >= limit:
                file.unlink()
