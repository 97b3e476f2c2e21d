"""The queue, and the screen on which a dispute is decided."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from adjudication import auditing, decisions, queue
from annotate import answers, holds
from annotate.compare import Answer, differences
from annotate.models import Dispute
from annotate.questions import questions
from items.access import find_item
from items.models import Item
from projects import codebook as codebooks
from projects.access import Member, member_page, page
from projects.errors import NotFound
from projects.models import Role


def _filters(request: HttpRequest) -> tuple[str, str]:
    return request.GET.get("lane", ""), request.GET.get("field", "")


@member_page(Role.ADJUDICATOR)
def queue_page(request: HttpRequest, member: Member) -> HttpResponse:
    lane, field = _filters(request)
    request.session.pop("passed", None)
    lanes = [(name, queue.LANES[name].label, count) for name, count in queue.counts(member).items()]
    return page(
        request,
        "adjudication/queue.html",
        lanes=lanes,
        total=sum(count for _, _, count in lanes),
        lane=lane,
        field=field,
        titles=codebooks.TITLES,
        disputes=queue.open_for(member, lane, field).select_related("item")[:50],
        recent=decisions.recent(member),
        audits=auditing.waiting_for(member).count(),
    )


def _sides(dispute: Dispute, offered: list[Answer]) -> list[dict[str, Any]]:
    """A and B, with no names."""
    linked = dict(
        Item.objects.filter(uid__in=[answer.twin.item for answer in offered], hold="").values_list("uid", "text")
    )
    notes = ["", ""] if dispute.partner else [dispute.label_a.note, dispute.label_b.note]
    return [
        {"letter": letter, "values": answer.values, "twin": answer.twin, "note": note}
        | {"twin_text": answer.twin.text or linked.get(answer.twin.item, "")}
        for letter, answer, note in zip("AB", offered, notes, strict=True)
    ]


def _screen(request: HttpRequest, member: Member, dispute: Dispute | None) -> HttpResponse:
    codebook = codebooks.current(member.project)
    context: dict[str, Any] = questions(codebook) | {"dispute": dispute}
    if dispute:
        offered = decisions.offered(dispute, codebook)
        retired = [
            f for f in codebooks.FIELDS if offered[0].values[f] not in [v["key"] for v in codebooks.active(codebook, f)]
        ]
        context |= {
            "item": dispute.item,
            "sides": _sides(dispute, offered),
            "quick": dispute.kind == Dispute.Kind.TWIN_PICK,
        }
        context["disputed"] = {*differences(*offered), *dispute.fields, *retired}
        context["referral"] = dispute.item.referrals.filter(round=dispute.round, kind="reopened").last()
        context["audit"] = auditing.answer_for(dispute.item)
    return page(request, "adjudication/decide.html" + "#card" * bool(request.headers.get("HX-Request")), **context)


@member_page(Role.ADJUDICATOR)
def next_dispute(request: HttpRequest, member: Member) -> HttpResponse:
    return _screen(request, member, queue.claim_next(member, *_filters(request), request.session.get("passed", [])))


@member_page(Role.ADJUDICATOR)
def dispute_page(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    owner, dispute = queue.find(member.user, uid)
    if owner.project != member.project:
        raise NotFound("There is no such dispute in this project.")
    if request.method != "POST":
        return _screen(request, member, queue.claim(member, dispute))
    given = request.POST.dict()
    if "pass" in given:
        request.session["passed"] = [*request.session.get("passed", []), uid][-200:]
    elif "flag" in given:
        holds.flag(member.project, dispute.item, str(given["flag"]), member.user)
    elif "refer" in given:
        decisions.refer(member, dispute, str(given["refer"]), str(given.get("reason", "")))
    else:
        twins = {
            side: answer.twin
            for side, answer in zip("AB", decisions.offered(dispute, codebooks.current(member.project)), strict=True)
        }
        taken = twins.get(str(given.get("twin_kind")))
        answer = answers.parse(answers.from_flat(given | ({"twin_kind": "none"} if taken else {})))
        decisions.decide(member, dispute, replace(answer, twin=taken or answer.twin), str(given.get("reason", "")))
    if not request.headers.get("HX-Request"):
        return redirect("next-dispute", member.project.slug)
    return _screen(request, member, queue.claim_next(member, *_filters(request), request.session.get("passed", [])))


@member_page(Role.ADJUDICATOR)
def precedents(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return page(
        request, "adjudication/precedents.html", decisions=queue.precedents(member, find_item(member.project, uid))
    )


@member_page(Role.ADJUDICATOR, Role.CURATOR)
@require_POST
def reopen(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    decisions.reopen(member, find_item(member.project, uid), request.POST.get("reason", ""))
    return (
        redirect("queue", member.project.slug)
        if member.has(Role.ADJUDICATOR)
        else redirect("item", member.project.slug, uid)
    )
