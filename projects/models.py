import uuid

from django.contrib.auth.models import User
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from projects.guards import Guard

_SHARE = [MinValueValidator(0.0), MaxValueValidator(1.0)]


class Project(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=100)
    description = models.TextField(blank=True, max_length=2000, help_text="Opens each release's dataset card.")
    authors = models.CharField(max_length=200, blank=True, help_text="Who a release's citation credits.")
    licence = models.CharField(max_length=100, blank=True, help_text="The licence of releases, such as cc-by-4.0.")
    seed = models.PositiveIntegerField(
        default=0,
        validators=[MaxValueValidator(2**31 - 1)],
        help_text="Seeds the order of new items, the twin budget and review samples.",
    )
    claim_minutes = models.PositiveIntegerField(
        "idle minutes before a claim expires", default=30, validators=[MinValueValidator(1), MaxValueValidator(10080)]
    )
    twin_share = models.FloatField(
        "share of items that ask for a twin",
        default=1.0,
        validators=_SHARE,
        help_text="From 0 to 1. Two written twins rarely match, so each costs an adjudicator's time.",
    )
    self_adjudication = models.BooleanField(
        "let people decide items that they labelled",
        default=False,
        help_text="For a team of two. Such rows are marked in releases.",
    )
    signoff_sample = models.PositiveIntegerField(
        "items to read before a batch is labelled",
        default=0,
        validators=[MaxValueValidator(500)],
        help_text="Above 0, each new batch is held until a privacy reviewer has read a sample and signed off.",
    )
    canary = models.UUIDField(default=uuid.uuid4, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    LABELER = "labeler"
    ADJUDICATOR = "adjudicator"
    PRIVACY = "privacy", "Privacy reviewer"
    CURATOR = "curator"


class Membership(models.Model):
    """One row for each role that a person holds in a project."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "project", "role"], name="one_row_per_role")]


class Link(models.Model):
    """A link that lets somebody in. Only its hash is stored."""

    class Purpose(models.TextChoices):
        FIRST_CURATOR = "first"
        INVITE = "invite"
        PASSWORD = "password"  # noqa: S105
        DEMO = "demo"

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=16, choices=Purpose)
    project = models.ForeignKey(Project, models.CASCADE, null=True)
    roles = models.JSONField(default=list)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    made_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires = models.DateTimeField()


class Codebook(models.Model):
    """One version of a project's values and guidance. `projects.codebook` describes the content."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="codebooks")
    version = models.PositiveIntegerField()
    content = models.JSONField()
    summary = models.TextField(blank=True)
    # {field: {retired key: the key that stands for it now}}
    merges = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)

    guard = Guard()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "version"], name="one_codebook_per_version")]


class AuditEvent(models.Model):
    """Who did what. It holds ids and counts, never a request's text or anybody's answers."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="events")
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=32)
    subject = models.CharField(max_length=200, blank=True)
    details = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)

    guard = Guard()

    class Meta:
        # An item's history.
        indexes = [models.Index(fields=["subject"], name="events_by_subject")]
