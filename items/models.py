from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from projects.guards import Guard
from projects.models import Project


class MethodRecord(models.Model):
    """How some items were scrubbed. `uid` is a hash of `record`."""

    uid = models.CharField(max_length=32, unique=True)
    record = models.JSONField()

    guard = Guard()


class Term(models.Model):
    """An entry of a project's own scrub lists. A term to remove is stored only as its keyed hash."""

    class Kind(models.TextChoices):
        KEEP = "keep"
        REMOVE = "remove"
        PATTERN = "pattern"

    project = models.ForeignKey(Project, models.CASCADE, related_name="terms")
    kind = models.CharField(max_length=8, choices=Kind)
    value = models.CharField(max_length=300)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "kind", "value"], name="one_row_per_term")]


class Batch(models.Model):
    """One ingest of one file. When it is done, read = added + duplicates + rejected + not_sampled."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="batches")
    file_name = models.CharField(max_length=255)
    file_sha256 = models.CharField(max_length=64)
    format = models.CharField(max_length=40)
    source = models.CharField(max_length=500, blank=True)
    licence = models.CharField(max_length=500, blank=True)
    options = models.JSONField()
    method = models.ForeignKey(MethodRecord, models.PROTECT)
    total = models.PositiveIntegerField(null=True)
    added = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    rejected = models.PositiveIntegerField(default=0)
    not_sampled = models.PositiveIntegerField(default=0)
    # The duplicates whose unstarted item was scrubbed again under a newer method.
    updated = models.PositiveIntegerField(default=0)
    awaiting_signoff = models.BooleanField(default=False)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    @property
    def read(self) -> int:
        return self.added + self.duplicates + self.rejected + self.not_sampled

    @property
    def job_group(self) -> str:
        return f"ingest {self.pk}"


class Draw(models.Model):
    """The rows that a sampled batch drew, as [position in the file, stratum], for its jobs to share."""

    batch = models.OneToOneField(Batch, models.CASCADE, primary_key=True)
    rows = models.JSONField()


class Skipped(models.Model):
    """The lines of one chunk of a batch that were not added, as [first, last, outcome, reason]."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="skipped")
    position = models.PositiveIntegerField()
    lines = models.JSONField()


class Stage(models.TextChoices):
    READY = "ready"
    IN_PROGRESS = "in_progress"
    DISPUTED = "disputed"
    FINAL = "final"


class Hold(models.TextChoices):
    HELD = "held"
    FLAGGED = "flagged"
    EXCLUDED = "excluded"


class Wants(models.IntegerChoices):
    """Which label an item has a free seat for."""

    NOTHING = 0
    FIRST = 1
    SECOND = 2


class Band(models.IntegerChoices):
    """Unstarted items are served by band, and within one in a seeded random order."""

    TWIN_OR_REOPENED = 0
    PRIORITY = 1
    NORMAL = 2


BAND_SIZE = 2**40


class Item(models.Model):
    """A scrubbed request. Its stage, round and seats are `annotate`'s to change."""

    class Origin(models.TextChoices):
        INGESTED = "ingested"
        WRITTEN_TWIN = "written_twin"

    uid = models.CharField(max_length=20, unique=True)
    project = models.ForeignKey(Project, models.PROTECT, related_name="items")
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="items")
    line = models.PositiveIntegerField(db_default=0)
    source_id = models.CharField(max_length=200, db_default="")
    origin = models.CharField(max_length=16, choices=Origin, db_default=Origin.INGESTED)
    written_for = models.ForeignKey("self", models.PROTECT, null=True, related_name="written_twins")
    stratum = models.CharField(max_length=200, db_default="")
    conversation = models.BigIntegerField(null=True)
    method = models.ForeignKey(MethodRecord, models.PROTECT, db_index=False)

    stage = models.CharField(max_length=16, choices=Stage, db_default=Stage.READY)
    hold = models.CharField(max_length=16, choices=Hold, db_default="")
    hold_reason = models.CharField(max_length=40, db_default="")
    round = models.PositiveIntegerField(db_default=1)
    wants = models.PositiveSmallIntegerField(choices=Wants, db_default=Wants.FIRST)
    # The id of the one person who has labelled it, while it wants a second label.
    holder = models.BigIntegerField(db_default=0)
    rank = models.BigIntegerField()
    split = models.CharField(max_length=8, db_default="")
    # Goes up with each redaction, so that a freeze or a review can tell that the text has changed.
    edition = models.PositiveIntegerField(db_default=0)
    privacy_cleared = models.BooleanField(db_default=False)

    text = models.TextField()
    context = models.JSONField(default=list)
    omitted = models.JSONField(default=list)
    kept = models.JSONField(default=dict)
    # [turn, start, end, kind], where the request itself is the last turn. Never the values.
    replacements = models.JSONField(default=list)

    guard = Guard(
        mutable=(
            "method_id", "stage", "hold", "hold_reason", "round", "wants", "holder", "rank", "edition",
            "privacy_cleared", "text", "context", "omitted", "kept", "replacements", "source_id", "stratum",
            "conversation",
        ),
        update_if="NEW.uid = OLD.uid AND OLD.split IN ('', NEW.split)",
        delete_if="OLD.split = ''",
    )  # fmt: skip

    class Meta:
        indexes = [
            # The next item for a labeler.
            models.Index(fields=["project", "wants", "holder", "rank"], name="items_to_claim"),
            # Counts by state, and the browser's state filter.
            models.Index(fields=["project", "hold", "stage"], name="items_by_state"),
            # Deletion requests and imported labels.
            models.Index(fields=["project", "source_id"], name="items_by_source"),
        ]

    @property
    def state(self) -> str:
        return self.hold or self.stage

    @property
    def turns(self) -> list[str]:
        return [*(turn["content"] for turn in self.context), self.text]


class Fingerprint(models.Model):
    """A keyed hash of each form that an item's text has had, so that none of them is ingested again."""

    digest = models.BigIntegerField(primary_key=True)
    item = models.ForeignKey(Item, models.CASCADE, related_name="fingerprints")
    # Whether this is the raw row that the item was made from.
    original = models.BooleanField(default=False)
