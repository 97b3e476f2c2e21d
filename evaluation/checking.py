"""A curator grades a random sample of a run's responses without seeing their verdicts."""

from collections import Counter
from typing import Any

from django.db.models import QuerySet

from adjudication.statistics import measure
from evaluation.grader import UNGRADED, VERDICTS
from evaluation.models import Response, Run, outdate
from projects import audit
from projects.access import Member
from projects.db import write
from projects.errors import Conflict, Invalid, NotFound, storable

CHOICES = VERDICTS[:3]


def waiting(run: Run) -> QuerySet[Response]:
    """In a seeded random order, so that however many are checked, they are a random sample."""
    unchecked = run.responses.filter(split=run.split, checked="").exclude(text="")
    return unchecked.select_related("inclusion__item").order_by("lot")


def check(member: Member, run: Run, uid: str, verdict: str) -> Response:
    if verdict not in CHOICES:
        raise Invalid(f"The verdict is one of: {', '.join(CHOICES)}.")
    with write(member.project):
        if not (storable(uid) and (response := run.responses.filter(uid=uid).first())):
            raise NotFound("This run has no response with that id.")
        if response.checked not in ("", verdict) and response.checked_by != member.user:
            raise Conflict("Another curator has checked this response already.")
        if response.checked != verdict:
            response.checked, response.checked_by = verdict, member.user
            response.save(update_fields=["checked", "checked_by"])
            outdate(Run.objects.filter(pk=run.pk))
            audit.record(member.project, member.user, "checked a verdict", uid, run=run.pk)
    return response


def agreement(run: Run) -> dict[str, Any]:
    cells = Counter(
        run.responses.filter(checked__in=CHOICES).exclude(verdict=UNGRADED).values_list("verdict", "checked")
    )
    return measure(cells) | {"corrected": sum(count for (given, checked), count in cells.items() if given != checked)}
