"""How labelers learn: practice on settled items, and feedback on their own decided ones."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from adjudication.models import Decision, PracticeAnswer, PracticeItem
from annotate import access, answers, seats
from annotate.compare import Answer, Twin
from annotate.models import FinalLabel, Label
from items.models import Item
from projects import audit
from projects import codebook as codebooks
from projects.access import Member
from projects.db import write
from projects.errors import Conflict, NotFound, clean_text


def add_practice(member: Member, item: Item, explanation: str) -> None:
    explanation = clean_text(explanation, "explanation", answers.NOTE_CHARS, required=True)
    with write(member.project):
        if not access.visible_finals(member).filter(item=item, item__hold="").exists():
            raise Conflict("Only a final item that is not on hold can be used for practice.")
        PracticeItem.objects.update_or_create(project=member.project, item=item, defaults={"explanation": explanation})
        seats.lock_labels([item.pk])
        audit.record(member.project, member.user, "added to practice", item.uid)


def remove_practice(member: Member, item: Item) -> None:
    with write(member.project):
        if PracticeItem.objects.filter(item=item).delete()[0]:
            audit.record(member.project, member.user, "removed from practice", item.uid)


def practice_set(member: Member) -> QuerySet[PracticeItem]:
    usable = member.project.practice.filter(item__hold="", item__final__isnull=False).exclude(
        item__in=access.veiled(member)
    )
    return usable.select_related("item__final").order_by("pk")


def untried(member: Member) -> QuerySet[PracticeItem]:
    return practice_set(member).exclude(answers__user=member.user)


def practise(member: Member, uid: str, values: Mapping[str, str]) -> dict[str, Any]:
    """Record a first try, and return it beside the settled answer. From now on the person never labels the item."""
    with write(member.project):
        if not (practice := practice_set(member).filter(item__uid=uid).first()):
            raise NotFound("That item is not in the practice set.")
        codebook, settled = codebooks.current(member.project), practice.item.final.answer.values
        codebooks.check_values(codebook, values)
        access.mark_seen(member, [practice.item_id], even_if_labelled=True)
        defaults = {**values, "codebook": codebook, "correct": values == settled}
        tried = PracticeAnswer.objects.get_or_create(practice=practice, user=member.user, defaults=defaults)[0]
    fields = [{"field": f, "yours": getattr(tried, f), "settled": settled[f]} for f in codebooks.FIELDS]
    return {"correct": tried.correct, "fields": fields, "explanation": practice.explanation}


def practice_results(member: Member) -> list[dict[str, Any]]:
    tries = PracticeAnswer.objects.filter(practice__project=member.project).values(labeler=F("user__username"))
    return [
        dict(row)
        for row in tries.annotate(tried=Count("pk"), right=Count("pk", filter=Q(correct=True))).order_by("labeler")
    ]


def feedback(member: Member) -> QuerySet[Decision]:
    """The decisions on final items that the member labelled in that round. Deciding locked both labels."""
    own = Q(dispute__label_a__assignment__labeler=member.user) | Q(dispute__label_b__assignment__labeler=member.user)
    decisions = Decision.objects.filter(
        own,
        dispute__project=member.project,
        dispute__item__stage="final",
        dispute__item__hold="",
        dispute__round=F("dispute__item__round"),
    )
    settled = FinalLabel.objects.filter(item=OuterRef("dispute__item"), twin_item__stage="final").exclude(
        twin_item__in=access.veiled(member)
    )
    return (
        decisions.annotate(twin_is_settled=Exists(settled))
        .select_related("dispute__item", "dispute__label_a__assignment", "dispute__label_b", "twin_item")
        .order_by("-pk")
    )


def shown_answer(decision: Decision) -> Answer:
    """The labeler may yet be handed a written twin, so it shows only once it is settled."""
    if decision.twin_kind == "written" and not getattr(decision, "twin_is_settled", False):
        return replace(decision.answer, twin=Twin("written"))
    return decision.answer


def own_label(member: Member, decision: Decision) -> Label:
    dispute = decision.dispute
    return dispute.label_a if dispute.label_a.assignment.labeler_id == member.user.pk else dispute.label_b
