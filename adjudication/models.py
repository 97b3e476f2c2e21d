from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from annotate.models import Dispute, StoredAnswer, Values
from items.models import Batch, Item
from projects.guards import Guard
from projects.models import Project


class Decision(StoredAnswer):
    """A later decision on the same item and round supersedes this one. Only a redaction may change it."""

    dispute = models.OneToOneField(Dispute, models.PROTECT, related_name="decision")
    adjudicator = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField(blank=True)
    self_adjudicated = models.BooleanField(default=False)
    seconds = models.FloatField(null=True)

    guard = Guard(mutable=("reason", "twin_text"))
    redactable = ("dispute__item", "reason", "twin_text")


class Referral(models.Model):
    """An adjudicator's or curator's reason for not deciding an item, or for having it decided again."""

    class Kind(models.TextChoices):
        EXCLUDED = "excluded", "Excluded as ambiguous"
        SENT_BACK = "sent_back", "Sent back for fresh labels"
        REOPENED = "reopened", "Decision reopened"

    item = models.ForeignKey(Item, models.PROTECT, related_name="referrals")
    round = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=Kind)
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)

    guard = Guard(mutable=("reason",))
    redactable = ("item", "reason")


class SampleReading(models.Model):
    """An item that a privacy reviewer reads before its batch is labelled."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="readings")
    item = models.OneToOneField(Item, models.CASCADE, related_name="+")
    # None until it has been read.
    leak = models.BooleanField(null=True)


class SignOff(models.Model):
    batch = models.OneToOneField(Batch, models.CASCADE, related_name="signoff")
    reviewer = models.ForeignKey(User, models.PROTECT, related_name="+")
    sampled = models.PositiveIntegerField()
    leaks = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)


class Audited(models.Model):
    """An agreed item, drawn for an audit."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="audited")
    item = models.OneToOneField(Item, models.PROTECT, related_name="+")
    round = models.PositiveIntegerField()


class AuditAnswer(Values):
    """What an adjudicator said of an audited item before seeing its labels."""

    audited = models.OneToOneField(Audited, models.PROTECT, related_name="answer")
    adjudicator = models.ForeignKey(User, models.PROTECT, related_name="+")
    # The fields on which it differs from the agreed label, with spaces between.
    differs = models.CharField(max_length=80, blank=True)

    guard = Guard()


class PracticeItem(models.Model):
    project = models.ForeignKey(Project, models.PROTECT, related_name="practice")
    item = models.OneToOneField(Item, models.PROTECT, related_name="+")
    explanation = models.TextField()

    redactable = ("item", "explanation")


class PracticeAnswer(Values):
    """Never a label."""

    practice = models.ForeignKey(PracticeItem, models.CASCADE, related_name="answers")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    correct = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["practice", "user"], name="one_try_per_practice_item")]
