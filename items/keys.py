"""Hashes keyed with the installation's secret, so that a stolen database can't confirm a guess at raw text."""

import hmac
import re
from functools import lru_cache

from django.conf import settings

from deid.lexicon import is_given_name
from items import limits
from items.models import BAND_SIZE, Band
from projects.chance import draw
from projects.models import Project

_OPAQUE = re.compile(r"[A-Za-z0-9_:#/-]+|[A-Za-z_-]*[. ]?\d+(?:\.\d+){0,2}")
_PERSONAL = re.compile(
    r"\d{3}-(?:\d{2,3}-)?\d{4}|(?:\d{4}-){3}\d{4}|(?:\w{0,4}:){3,7}\w{0,4}|[A-Z]{2}\d\d[A-Z\d]{12,30}"
)


@lru_cache(maxsize=64)
def _key(secret: str, slug: str) -> bytes:
    return hmac.digest(secret.encode(), slug.encode(), "sha256")


def project_key(project: Project) -> bytes:
    return _key(settings.SECRET_KEY, project.slug)


def keyed(project: Project, value: str) -> int:
    return int.from_bytes(hmac.digest(project_key(project), value.encode(), "sha256")[:8], signed=True)


def fingerprint(project: Project, text: str, context: list[dict[str, str]]) -> int:
    return keyed(project, "\0".join([*(f"{turn['role']}\0{turn['content']}" for turn in context), text]))


def safe_source_id(project: Project, value: str) -> str:
    """Keep an id that is plainly opaque. Hash one that could name somebody: an email, a name, a phone number."""
    if value.isascii() and value.isdigit() and len(value) < 13:
        return value
    opaque = _OPAQUE.fullmatch(value) and not _PERSONAL.fullmatch(value) and len(value) <= limits.SOURCE_ID_CHARS
    if not value or (opaque and not any(map(is_given_name, re.findall(r"(?<![A-Za-z\d])[A-Za-z]{4,}", value)))):
        return value
    return hashed_source_id(project, value)


def hashed_source_id(project: Project, value: str) -> str:
    return "hashed-" + hmac.digest(project_key(project), b"id " + value.casefold().encode(), "sha256").hex()[:24]


def rank(project: Project, text: str, band: Band = Band.NORMAL) -> int:
    return band * BAND_SIZE + int(draw(project.seed, "order", text) * BAND_SIZE)
