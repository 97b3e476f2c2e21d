"""Answer a deletion request."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q

from adjudication.redaction import rewrite_writings
from annotate import holds, seats
from evaluation.models import Response, Run, outdate
from items import keys, purge
from items.models import Hold, Item
from projects import audit
from projects.db import write
from projects.errors import NotFound, clean_text
from projects.models import Project
from releases import history


def erase(project: Project, source_id: str, actor: User | None) -> dict[str, Any]:
    """Purge the items with this source id, their written twins and the responses to them.

    Their rows stay, empty, with their keyed fingerprints, so that ingesting the same file doesn't bring them back.
    """
    source_id = clean_text(source_id, "source id", 1000, required=True).strip()
    hashed = keys.hashed_source_id(project, source_id)
    with write(project):
        own = list(project.items.filter(source_id__in=[source_id, hashed]).values_list("pk", flat=True))
        if not own:
            raise NotFound("No item has that source id. A row that was a duplicate or not sampled was never stored.")
        items = list(Item.objects.filter(Q(pk__in=own) | Q(written_for__in=own)))
        responses = Response.objects.filter(inclusion__item__in=items).delete()[1].get(Response._meta.label, 0)
        outdate(Run.objects.filter(release__project=project))
        for item in items:
            if item.hold_reason != holds.ERASED:
                item.refresh_from_db()
                holds.set_hold(item, Hold.EXCLUDED, holds.ERASED)
                seats.lock_labels([item.pk])
                rewrite_writings(item, lambda _: "")
                blank: dict[str, Any] = {
                    "text": "",
                    "context": [],
                    "kept": {},
                    "replacements": [],
                    "conversation": None,
                }
                Item.objects.filter(pk=item.pk).update(
                    **blank, source_id=hashed if item.pk in own else "", edition=item.edition + 1
                )
                audit.record(project, actor, "erased", item.uid)
        purge.schedule(project)
    versions = [release.version for release in history.holding(items)]
    return {"erased": [item.uid for item in items], "responses": responses, "withdraw": versions}
