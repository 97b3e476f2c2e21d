from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from annotate import answers, claims, holds, labels, twins
from annotate.models import Assignment
from annotate.questions import questions
from items.access import find_item
from projects import codebook as codebooks
from projects.access import Member, member_page, page
from projects.errors import Conflict
from projects.models import Codebook, Role


def _codebook_news(member: Member, current: Codebook) -> list[str]:
    """Say what has changed since the labeler's last label."""
    last = labels.recent(member, 1) if current.version > 1 else []
    return codebooks.changes(labels.current(last[0]).codebook.content, current.content) if last else []


def _screen(request: HttpRequest, member: Member, claim: Assignment | None, **context: Any) -> HttpResponse:
    codebook = codebooks.current(member.project)
    context |= questions(codebook) | {"claim": claim, "news": _codebook_news(member, codebook)}
    context["values"] = context["given"].answer.values if "given" in context else {}
    context["skip_reasons"] = Assignment.SkipReason.choices
    context |= {"item": claim.item, "asks_twin": claim.asks_twin} if claim else {"idle": claims.why_idle(member)}
    if request.headers.get("HX-Request"):
        return page(request, "annotate/label.html#card", **context)
    return page(request, "annotate/label.html", **context, progress=claims.progress(member))


@member_page(Role.LABELER)
def label_page(request: HttpRequest, member: Member) -> HttpResponse:
    return _screen(request, member, claims.claim_next(member))


@member_page(Role.LABELER)
def assignment(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    """Show a recent label for revising; or take a label, revision, skip or flag and answer with the next item."""
    claim, given = claims.find_own(member.user, uid, member)[1], request.POST
    if request.method != "POST":
        if not claim.revisable or claim.item.hold:
            raise Conflict("This label can't be revised: ten minutes have passed, or something now rests on it.")
        return _screen(request, member, claim, given=labels.current(claim))
    if "skip" in given:
        claims.skip(member, claim, str(given["skip"]))
    elif "flag" in given:
        holds.flag(member.project, claim.item, str(given["flag"]), member.user)
    else:
        answer, note = answers.parse(answers.from_flat(given), claim.asks_twin), given.get("note", "")
        if (revision := given.get("revision", "")[:9]).isdecimal():
            labels.revise(member, claim, answer, note, int(revision))
        else:
            labels.submit(member, claim, answer, note)
    if not request.headers.get("HX-Request"):
        return redirect("label", member.project.slug)
    return _screen(request, member, claims.claim_next(member), flagged="flag" in given)


@member_page(Role.LABELER)
@require_POST
def keep_alive(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    claims.keep_alive(member, claims.find_own(member.user, uid, member)[1])
    return HttpResponse(status=204)


@member_page(Role.LABELER)
def recent(request: HttpRequest, member: Member) -> HttpResponse:
    return page(
        request, "annotate/recent.html", claims=[c for c in labels.recent(member, 9) if c.revisable and not c.item.hold]
    )


@member_page(Role.LABELER, Role.ADJUDICATOR)
def twin_candidates(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    item, query = find_item(member.project, uid), request.GET.get("q", "")
    return page(request, "annotate/candidates.html", item=item, query=query, candidates=twins.candidates(item, query))
