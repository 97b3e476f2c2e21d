"""Privacy review: flagged items, redaction and sign-off."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from adjudication import redaction, signoff
from annotate import holds
from annotate.models import Flag
from deid.spans import Kind
from items import batches
from items.access import find_item
from items.models import Hold
from projects.access import REVIEWERS, Member, member_page, page
from projects.chance import share
from projects.errors import Invalid
from projects.models import Role


@member_page(*REVIEWERS)
def privacy_page(request: HttpRequest, member: Member) -> HttpResponse:
    flagged = member.project.items.filter(hold=Hold.FLAGGED).order_by("pk")
    held = member.project.batches.filter(awaiting_signoff=True, added__gt=0).order_by("pk")
    return page(
        request,
        "adjudication/privacy.html",
        flagged=flagged[:100],
        count=flagged.count(),
        held=held,
        kinds=dict(Flag.Kind.choices),
    )


@member_page(*REVIEWERS)
def review(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    item, given, error = find_item(member.project, uid), request.POST, ""
    if "clear" in given:
        holds.clear(member, item)
        messages.success(request, "The item is cleared.")
    elif "exclude" in given:
        holds.exclude(member, item, holds.PRIVACY)
        messages.success(request, "The item is excluded.")
    elif request.method == "POST":
        options = {name: name in given for name in ("everywhere", "relabel")}
        try:
            changed = redaction.redact(
                member, item, given.get("value", ""), given.get("kind", ""), given.get("replacement", ""), **options
            )
        except Invalid as refused:
            error = str(refused)
        else:
            messages.success(request, f"Redacted in {len(changed):,} item(s). Read it again, then clear it.")
            if any(one.split and one.edition for one in changed):
                messages.warning(request, "A release may hold the old text. A curator must withdraw it: see Releases.")
            return redirect("review", member.project.slug, uid)
    if request.method == "POST" and not error:
        return redirect("privacy", member.project.slug)
    return page(request, "adjudication/review.html", item=item, kinds=list(Kind), error=error, flag=item.flags.last())


@member_page(Role.PRIVACY)
def signoff_page(request: HttpRequest, member: Member, batch_id: int) -> HttpResponse:
    batch, given = batches.find(member.project, batch_id), request.POST
    if "sign" in given:
        signoff.sign_off(member, batch)
        messages.success(request, "The batch is signed off, and its items can be labelled.")
        return redirect("privacy", member.project.slug)
    if "item" in given:
        signoff.record_reading(member, batch, str(given["item"]), "leak" in given)
        return redirect("signoff", member.project.slug, batch.pk)
    readings = signoff.sample(batch)
    read = [reading for reading in readings if reading.leak is not None]
    unread = next((reading.item for reading in readings if reading.leak is None), None)
    leaks = share(sum(bool(reading.leak) for reading in read), len(read))
    return page(request, "adjudication/signoff.html", batch=batch, item=unread, size=len(readings), leaks=leaks)
