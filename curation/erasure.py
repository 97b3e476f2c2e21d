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
        named = list(project.items.filter(Q(source_id__in=[source_id, hashed]) | Q(uid=source_id)))
        if not named:
            raise NotFound(
                "No item has that source id. A row that repeated an earlier one is stored under the earlier id: "
                "search for its text, and give that item's id."
            )
        own = [item.pk for item in named]
        # Later turns of a conversation hold the earlier ones as context.
        talks = project.items.filter(conversation__in={item.conversation for item in named} - {None})
        quoting = [one.pk for one in talks if any(item.text in one.turns[:-1] for item in named)]
        items = list(Item.objects.filter(Q(pk__in=own + quoting) | Q(written_for__in=own + quoting)))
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
