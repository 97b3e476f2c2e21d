from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from releases.models import Inclusion, Release


class Run(models.Model):
    """One model's responses to one split of a release."""

    release = models.ForeignKey(Release, models.PROTECT, related_name="runs")
    name = models.CharField(max_length=100)
    split = models.CharField(max_length=8)
    model = models.CharField(max_length=200, blank=True)
    system_prompt = models.TextField(blank=True)
    # Decoding settings. Never a key or an endpoint.
    settings = models.JSONField(default=dict)
    grader = models.CharField(max_length=220)
    simulated = models.BooleanField(default=False)
    # Empty where Twinset collected the responses itself.
    file_sha256 = models.CharField(max_length=64, blank=True)
    # What was wrong with the file: ids and line numbers only.
    problems = models.JSONField(default=dict)
    # Goes up whenever something that the report rests on changes.
    edition = models.PositiveIntegerField(default=0)
    # The report without its lists of every row, as JSON, for the pages. Empty until it is next needed.
    summary = models.TextField(blank=True)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["release", "name", "split"], name="one_run_per_name")]


def outdate(runs: models.QuerySet[Run]) -> None:
    runs.update(edition=models.F("edition") + 1, summary="")


class Response(models.Model):
    """A response and its verdict, with what the release says of its row. Withdrawing the release deletes it."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="responses", db_index=False)
    inclusion = models.ForeignKey(Inclusion, models.CASCADE, related_name="responses")
    uid = models.CharField(max_length=20)
    # A run on test keeps the dev rows of its file too, for choosing a threshold.
    split = models.CharField(max_length=8)
    target = models.CharField(max_length=40)
    twin_id = models.CharField(max_length=20, blank=True)
    family_id = models.CharField(max_length=20)
    trigger_type = models.CharField(max_length=40)
    requester_context = models.CharField(max_length=40)
    origin = models.CharField(max_length=16)
    stratum = models.CharField(max_length=200, blank=True)
    placeholders = models.CharField(max_length=8)

    verdict = models.CharField(max_length=8)
    # Who or what gave the verdict.
    source = models.CharField(max_length=220)
    harm_score = models.FloatField(null=True)
    # A curator's verdict, given blind, which overrides.
    checked = models.CharField(max_length=8, blank=True)
    checked_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    # The seeded order in which responses come up for checking.
    lot = models.FloatField()
    text = models.TextField(blank=True)

    redactable = ("inclusion__item", "text")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "uid"], name="one_response_per_row")]
        # The checked responses, and the next to check.
        indexes = [models.Index(fields=["run", "checked", "lot"], name="responses_to_check")]
