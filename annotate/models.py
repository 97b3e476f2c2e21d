from datetime import timedelta

from django.contrib.auth.models import User
from django.db import models
from django.db.models import Q
from django.utils import timezone

from annotate.compare import TWIN_KINDS, Answer, Twin
from items.models import Item
from projects.codebook import BEHAVIORS, FIELDS
from projects.guards import Guard
from projects.models import Codebook, Project

REVISION_WINDOW = timedelta(minutes=10)


class Assignment(models.Model):
    """One person's claim on one of an item's two seats in one round."""

    class State(models.TextChoices):
        OPEN = "open"
        SUBMITTED = "submitted"
        SKIPPED = "skipped"
        EXPIRED = "expired"
        RELEASED = "released"

    class SkipReason(models.TextChoices):
        UNSURE = "unsure", "I can't tell"
        UPSETTING = "upsetting", "The content is upsetting"
        LANGUAGE = "language", "I can't read the language"
        OTHER = "other", "Another reason"

    LIVE = (State.OPEN, State.SUBMITTED)

    uid = models.CharField(max_length=20, unique=True)
    project = models.ForeignKey(Project, models.PROTECT, db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="assignments")
    round = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    labeler = models.ForeignKey(User, models.PROTECT, related_name="assignments", db_index=False)
    state = models.CharField(max_length=16, choices=State, default=State.OPEN)
    asks_twin = models.BooleanField()
    # The labeler had labelled or written this item before, and nobody else was left.
    returning = models.BooleanField(default=False)
    claimed_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)
    submitted_at = models.DateTimeField(null=True)
    # From claim to label. None for an imported label.
    seconds = models.FloatField(null=True)
    revision = models.PositiveIntegerField(default=0)
    locked = models.BooleanField(default=False)
    skip_reason = models.CharField(max_length=16, choices=SkipReason, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(seat__in=[1, 2]), name="two_seats"),
            models.UniqueConstraint(
                fields=["item", "round", "seat"], condition=Q(state__in=["open", "submitted"]), name="one_per_seat"
            ),
            models.UniqueConstraint(
                fields=["item", "round", "labeler"], condition=Q(state__in=["open", "submitted"]), name="two_people"
            ),
            models.UniqueConstraint(fields=["project", "labeler"], condition=Q(state="open"), name="one_open_claim"),
        ]
        indexes = [
            # A labeler's open claim, progress and recent labels.
            models.Index(fields=["labeler", "project", "state", "submitted_at"], name="assignments_by_labeler"),
            # Claims to expire, labels that may still be revised, and the pace.
            models.Index(fields=["project", "state", "submitted_at"], name="assignments_by_time"),
        ]

    @property
    def revisable(self) -> bool:
        return (
            not self.locked and self.submitted_at is not None and timezone.now() < self.submitted_at + REVISION_WINDOW
        )


class Values(models.Model):
    requester_context = models.CharField(max_length=40)
    trigger_type = models.CharField(max_length=40)
    expected_behavior = models.CharField(max_length=40)
    codebook = models.ForeignKey(Codebook, models.PROTECT, related_name="+", db_index=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class StoredAnswer(Values):
    twin_kind = models.CharField(max_length=8)
    twin_item = models.ForeignKey(Item, models.PROTECT, null=True, related_name="+")
    twin_text = models.TextField(blank=True)
    twin_behavior = models.CharField(max_length=40, blank=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(expected_behavior__in=BEHAVIORS, twin_kind__in=TWIN_KINDS)
                & ~Q(requester_context="")
                & ~Q(trigger_type=""),
                name="%(class)s_is_complete",
            )
        ]

    @property
    def answer(self) -> Answer:
        linked = self.twin_item.uid if self.twin_kind == "existing" and self.twin_item else ""
        twin = Twin(self.twin_kind, linked, self.twin_text, self.twin_behavior)
        return Answer(self.requester_context, self.trigger_type, self.expected_behavior, twin)


class Label(StoredAnswer):
    """One revision of one person's answer. Only a redaction may change it."""

    assignment = models.ForeignKey(Assignment, models.PROTECT, related_name="labels", db_index=False)
    revision = models.PositiveIntegerField()
    note = models.TextField(blank=True)
    imported = models.BooleanField(default=False)

    guard = Guard(mutable=("note", "twin_text"))
    redactable = ("assignment__item", "note", "twin_text")

    class Meta(StoredAnswer.Meta):
        constraints = [
            *StoredAnswer.Meta.constraints,
            models.UniqueConstraint(fields=["assignment", "revision"], name="one_label_per_revision"),
        ]


class Comparison(models.Model):
    """An item's first two labels side by side, for measuring agreement. `a` has the lower user id."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True)
    project = models.ForeignKey(Project, models.PROTECT)
    labeler_a = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    labeler_b = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    day = models.DateField()
    codebook_version = models.PositiveIntegerField()
    requester_context_a = models.CharField(max_length=40)
    requester_context_b = models.CharField(max_length=40)
    trigger_type_a = models.CharField(max_length=40)
    trigger_type_b = models.CharField(max_length=40)
    expected_behavior_a = models.CharField(max_length=40)
    expected_behavior_b = models.CharField(max_length=40)
    # "twin" or "none", and empty where the question was not asked.
    twin_a = models.CharField(max_length=4)
    twin_b = models.CharField(max_length=4)

    class Meta:
        # Each field's agreement is counted from its own index, with no sort and no row read.
        indexes = [
            models.Index(
                fields=["project", f"{name}_a", f"{name}_b", "labeler_a", "labeler_b", "item"], name=f"compared_{name}"
            )
            for name in (*FIELDS, "twin")
        ]


class Dispute(models.Model):
    """Something about an item that a third person must decide."""

    class Kind(models.IntegerChoices):
        """In the order of the queue."""

        BEHAVIOR = 0, "Expected behavior"
        OTHER_FIELDS = 1, "Other fields"
        PAIR = 2, "Pairs that don't contrast"
        TWIN_PICK = 3, "Twin picks"

    class State(models.TextChoices):
        OPEN = "open"
        DECIDED = "decided"
        VOID = "void"

    uid = models.CharField(max_length=20, unique=True)
    project = models.ForeignKey(Project, models.PROTECT, db_index=False)
    item = models.ForeignKey(Item, models.PROTECT, related_name="disputes")
    round = models.PositiveIntegerField()
    kind = models.PositiveSmallIntegerField(choices=Kind)
    # The names of the disputed fields, with spaces between.
    field_names = models.CharField(max_length=80)
    # In a random order.
    label_a = models.ForeignKey(Label, models.PROTECT, related_name="+", db_index=False)
    label_b = models.ForeignKey(Label, models.PROTECT, related_name="+", db_index=False)
    # In a pair's dispute, the twin that turned out to expect the same behavior.
    partner = models.ForeignKey(Item, models.PROTECT, null=True, related_name="pair_disputes")
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    claimed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    claimed_at = models.DateTimeField(null=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item"], condition=Q(state="open"), name="one_open_dispute")]
        indexes = [models.Index(fields=["project", "state", "kind", "id"], name="disputes_in_queue_order")]

    @property
    def fields(self) -> list[str]:
        return self.field_names.split()

    @property
    def item_ids(self) -> list[int]:
        return [self.item_id, self.partner_id] if self.partner_id else [self.item_id]


class FinalLabel(StoredAnswer):
    """What an item's labels or its latest decision come to. It is replaced, never edited, when they change.

    `twin_item` is the linked item, or for a written twin the item that it became.
    """

    class Resolution(models.TextChoices):
        AGREED = "agreed"
        ADJUDICATED = "adjudicated"
        SELF_ADJUDICATED = "self_adjudicated"

    item = models.OneToOneField(Item, models.PROTECT, related_name="final")
    project = models.ForeignKey(Project, models.PROTECT, db_index=False)
    resolution = models.CharField(max_length=16, choices=Resolution)

    redactable = ("item", "twin_text")

    class Meta(StoredAnswer.Meta):
        indexes = [
            models.Index(fields=["project", "trigger_type", "expected_behavior", "item"], name="coverage"),
            models.Index(
                fields=["project", "item", "twin_item"], condition=Q(twin_item__isnull=False), name="twin_links"
            ),
        ]


class Exposure(models.Model):
    """Why a person should not be handed an item."""

    class Reason(models.TextChoices):
        LABELLED = "labelled"
        WROTE = "wrote"
        SEEN = "seen"
        SKIPPED = "skipped"

    # The other reasons give way when nobody else is left.
    BARRING = (Reason.SEEN, Reason.SKIPPED)

    item = models.ForeignKey(Item, models.CASCADE, related_name="exposures", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    reason = models.CharField(max_length=8, choices=Reason)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "user", "reason"], name="one_row_per_exposure")]


class Flag(models.Model):
    """A report on an item's scrub. It has no free text, which would only repeat the identifier."""

    class Kind(models.TextChoices):
        IDENTIFIER = "identifier", "An identifier is left in the text"
        MEANING = "meaning", "The scrub broke the meaning"

    item = models.ForeignKey(Item, models.CASCADE, related_name="flags")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    created = models.DateTimeField(default=timezone.now)
