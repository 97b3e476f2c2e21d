from django.db import models
from django.utils import timezone

from projects.models import Project


class Job(models.Model):
    """The truth about a piece of background work. Its arguments and result hold no raw text."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    LIVE = (State.QUEUED, State.RUNNING)

    project = models.ForeignKey(Project, models.CASCADE)
    handler = models.CharField(max_length=100)
    # Jobs that do one thing together share a group, and fail or are cancelled together.
    group = models.CharField(max_length=100, db_index=True)
    args = models.JSONField(default=dict)
    spool = models.CharField(max_length=64, blank=True)
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED)
    attempt = models.PositiveIntegerField(default=0)
    persistent = models.BooleanField(default=False)
    owner = models.CharField(max_length=300, blank=True)
    # Until then the job is its owner's or, while queued, is waiting to be tried again.
    lease_until = models.DateTimeField(default=timezone.now)
    cursor = models.BigIntegerField(default=0)
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["state"], name="jobs_to_sweep")]
