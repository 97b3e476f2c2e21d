from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from items.models import Item
from projects.guards import Guard
from projects.models import Project

_WITHDRAWN = "EXISTS (SELECT 1 FROM releases_release r WHERE r.id = OLD.release_id AND r.withdrawn_at IS NOT NULL)"


class Release(models.Model):
    """A frozen version. Once withdrawn, this row is its tombstone, so it holds no text of the dataset."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="releases")
    version = models.CharField(max_length=50)
    # {split: rows}
    counts = models.JSONField()
    # {"all" or "dev": {path in that export: SHA-256}}
    hashes = models.JSONField()
    created = models.DateTimeField(default=timezone.now)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    withdrawn_at = models.DateTimeField(null=True)
    withdrawal_reason = models.TextField(blank=True)

    guard = Guard(
        update_if="OLD.withdrawn_at IS NULL AND NEW.withdrawn_at IS NOT NULL AND NEW.version = OLD.version "
        "AND NEW.project_id = OLD.project_id AND NEW.created = OLD.created "
        "AND NEW.hashes = OLD.hashes AND NEW.counts = OLD.counts"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "version"], name="one_release_per_version")]


class FileChunk(models.Model):
    """A piece of one of a release's files, found by the file's hash."""

    release = models.ForeignKey(Release, models.PROTECT, related_name="chunks", db_index=False)
    sha256 = models.CharField(max_length=64)
    position = models.PositiveIntegerField()
    content = models.BinaryField()

    guard = Guard(delete_if=_WITHDRAWN)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["release", "sha256", "position"], name="one_chunk_per_place")]


class Inclusion(models.Model):
    """That a release holds an item, and which edition of its text."""

    release = models.ForeignKey(Release, models.PROTECT, related_name="inclusions")
    item = models.ForeignKey(Item, models.PROTECT, related_name="inclusions")
    edition = models.PositiveIntegerField()

    guard = Guard(delete_if=_WITHDRAWN)
