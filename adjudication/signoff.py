"""A privacy reviewer reads a seeded sample of a held batch, and signs it off for labelling."""

from dataclasses import asdict
from typing import Any

from django.db.models import F

from adjudication.models import SampleReading, SignOff
from annotate import holds
from annotate.models import Flag
from items.models import BAND_SIZE, Batch, Hold, Wants
from jobs import runner
from jobs.models import Job
from projects import audit
from projects.access import Member
from projects.chance import share
from projects.db import write
from projects.errors import Conflict, NotFound

_DEFAULT_SAMPLE = 20


def sample(batch: Batch) -> list[SampleReading]:
    """Return the batch's sample, drawing it on first use."""
    if runner.status(batch.job_group)[0] in Job.LIVE:
        raise Conflict("This batch is still being ingested. Its sample is drawn when that ends.")
    with write(batch.project):
        if batch.awaiting_signoff and not batch.readings.exists():
            drawn = batch.items.order_by(F("rank") % BAND_SIZE)[: batch.project.signoff_sample or _DEFAULT_SAMPLE]
            SampleReading.objects.bulk_create(SampleReading(batch=batch, item=item) for item in drawn)
    return list(batch.readings.select_related("item").order_by("pk"))


def record_reading(member: Member, batch: Batch, uid: str, leak: bool) -> None:
    """A leak flags the item, and stays counted once the item is redacted."""
    with write(member.project):
        reading = next((reading for reading in sample(batch) if reading.item.uid == uid), None)
        if reading is None or not Batch.objects.get(pk=batch.pk).awaiting_signoff:
            raise NotFound("That item is not in a sample that is being read.")
        if reading.leak and not leak:
            raise Conflict("A leak was found in this item, and stays on record.")
        if leak and not reading.leak:
            holds.flag(member.project, reading.item, Flag.Kind.IDENTIFIER, member.user)
        reading.leak = leak
        reading.save(update_fields=["leak"])


def sign_off(member: Member, batch: Batch) -> None:
    with write(member.project):
        batch.refresh_from_db()
        if not batch.awaiting_signoff:
            return
        readings = sample(batch)
        if unread := sum(reading.leak is None for reading in readings):
            raise Conflict(f"Read the whole sample first: {unread} to go.")
        leaks = sum(bool(reading.leak) for reading in readings)
        SignOff.objects.create(batch=batch, reviewer=member.user, sampled=len(readings), leaks=leaks)
        batch.awaiting_signoff = False
        batch.save(update_fields=["awaiting_signoff"])
        batch.items.filter(hold=Hold.HELD).update(hold="", wants=Wants.FIRST)
        audit.record(member.project, member.user, "signed off", f"batch {batch.pk}", sampled=len(readings), leaks=leaks)


def summary(batch: Batch) -> dict[str, Any] | None:
    """The sign-off as a release states it, without the reviewer's name."""
    if not (signed := SignOff.objects.filter(batch=batch).first()):
        return None
    return {"date": signed.created.date().isoformat(), "leaks": asdict(share(signed.leaks, signed.sampled))}
