"""Runs inside an installation, and writes a labelling history straight into its tables."""

import random
from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.core.management.color import no_style
from django.db import connection
from django.utils import timezone

from adjudication.models import Decision
from annotate.models import Assignment, Comparison, Dispute, FinalLabel, Label
from items.models import Item
from projects import codebook, people
from projects.db import chunks, insert, write
from projects.models import AuditEvent, Link

_TABLES = (Assignment, Label, Comparison, Dispute, Decision, FinalLabel, AuditEvent)


def fill(labelled: int) -> None:
    """Label the first items of the queue twice. One in ten is disputed, and nine in ten of those are decided."""
    project, chance = people.find_project("p"), random.Random(0)
    book, judge = codebook.current(project), people.find_user("judge").pk
    labelers = list(project.memberships.filter(role="labeler").values_list("user", flat=True))[:8]
    choices = {field: list(codebook.names(book, field)) for field in codebook.FIELDS}
    ids = list(project.items.order_by("rank").values_list("pk", flat=True)[:labelled])
    for chunk in chunks(enumerate(ids), 5000):
        rows: dict[Any, list[dict[str, Any]]] = defaultdict(list)
        for number, item in chunk:
            at = timezone.now() - timedelta(hours=1, days=60 * (1 - number / labelled))
            when, pair = f"{at:%Y-%m-%d %H:%M:%S}", sorted(chance.sample(labelers, 2))
            first = {field: chance.choice(keys) for field, keys in choices.items()}
            disputed, waiting = number % 10 == 0, number % 100 == 0
            other = next(key for key in choices["expected_behavior"] if key != first["expected_behavior"])
            second = first | {"expected_behavior": other} if disputed else first
            stored = {
                "codebook_id": book.pk,
                "created": when,
                "twin_kind": "none",
                "twin_text": "",
                "twin_behavior": "",
            }
            own = {"project_id": project.pk, "item_id": item}
            compared = own | {"day": when[:10], "codebook_version": 1}
            for seat, (side, user, values) in enumerate(zip("ab", pair, (first, second), strict=True), 1):
                key = 2 * number + seat
                rows[Assignment].append(own | {
                    "id": key, "uid": f"a{key}", "round": 1, "seat": seat, "labeler_id": user, "state": "submitted",
                    "asks_twin": True, "returning": False, "claimed_at": when, "submitted_at": when, "seconds": 20,
                    "revision": 1, "locked": False, "skip_reason": "",
                })  # fmt: skip
                label = {"id": key, "assignment_id": key, "revision": 1, "note": "", "imported": False}
                rows[Label].append(label | values | stored)
                compared |= {f"{name}_{side}": value for name, value in (values | {"twin": "none"}).items()}
                compared[f"labeler_{side}_id"] = user
            rows[Comparison].append(compared)
            if disputed:
                rows[Dispute].append(own | {
                    "id": number + 1, "uid": f"d{number}", "round": 1, "kind": 0, "field_names": "expected_behavior",
                    "label_a_id": key - 1, "label_b_id": key, "state": "open" if waiting else "decided",
                    "created": when,
                })  # fmt: skip
            if disputed and not waiting:
                decision = {"dispute_id": number + 1, "adjudicator_id": judge, "reason": "", "self_adjudicated": False}
                rows[Decision].append(decision | first | stored)
                event = {"project_id": project.pk, "action": "decided", "subject": item, "details": "{}", "at": when}
                rows[AuditEvent].append(event)
            if not waiting:
                rows[FinalLabel].append(own | first | stored | {"resolution": "adjudicated" if disputed else "agreed"})
        with write():
            for model in filter(rows.get, _TABLES):
                insert(model, list(rows[model][0]), [list(row.values()) for row in rows[model]])
            Item.objects.filter(pk__in=[item for _, item in chunk]).update(stage="final", wants=0)
    Item.objects.filter(disputes__state="open").update(stage="disputed")
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), _TABLES):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            # What autovacuum would have done over those two months.
            cursor.execute("VACUUM ANALYZE")
    for user in people.members(project):
        print(user.username, people.make_link(Link.Purpose.DEMO, project=project, user=user))
