"""The item browser, an item's page and the pairs."""

from typing import TypeVar

from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from adjudication import learning
from annotate import access
from curation import browser
from items import search
from items.access import find_item
from items.models import Hold, Stage
from projects import codebook as codebooks
from projects import tables
from projects.access import Member, member_page, page
from projects.errors import Invalid
from projects.models import Role
from releases import history

M = TypeVar("M", bound=Model)
_PAGE = 50
_COUNTED = 10_000


def _page_of(request: HttpRequest, rows: QuerySet[M]) -> tuple[list[M], int | None]:
    """Return the rows after `?after=`, and where the next page starts. An offset would slow down with depth."""
    after = request.GET.get("after", "")
    found = list(
        rows.filter(pk__gt=int(after) if after.isdecimal() and len(after) < 18 else 0).order_by("pk")[: _PAGE + 1]
    )
    return found[:_PAGE], found[_PAGE - 1].pk if len(found) > _PAGE else None


@member_page(Role.CURATOR)
def item_list(request: HttpRequest, member: Member) -> HttpResponse:
    veiled = access.veiled(member)
    items = browser.filtered(member, request.GET, veiled)
    if request.method == "POST":
        chosen = items if "all" in request.POST else member.project.items.filter(uid__in=request.POST.getlist("items"))
        if not (count := browser.act(member, request.POST.get("action", ""), chosen.values_list("pk", flat=True))):
            raise Invalid("Tick some items first.")
        messages.success(request, f"Done for {count:,} item(s).")
        return redirect(request.get_full_path())
    found, after = _page_of(request, items)
    codebook = codebooks.current(member.project)
    choices = {
        "state": {state: state.replace("_", " ") for state in (*Stage.values, *Hold.values)},
        "batch": {
            str(pk): f"{pk}: {name}"
            for pk, name in member.project.batches.order_by("-pk").values_list("pk", "file_name")[:200]
        },
        **{field: codebooks.names(codebook, field) for field in codebooks.FIELDS},
    }
    others = {
        name: request.GET[name]
        for name in browser.FILTERS
        if name != "q" and request.GET.get(name) and request.GET[name] not in choices.get(name, ())
    }
    rows = browser.rows(member, found, veiled)
    return page(
        request,
        "curation/items.html",
        rows=rows,
        after=after,
        count=items[: _COUNTED + 1].count(),
        most=_COUNTED,
        choices=choices,
        others=others,
        actions=browser.ACTIONS,
    )


@member_page(Role.CURATOR)
def item_page(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    item, given = find_item(member.project, uid), request.POST
    if request.method == "POST":
        if "unpractise" in given:
            learning.remove_practice(member, item)
        elif "explanation" in given:
            learning.add_practice(member, item, given.get("explanation", ""))
        else:
            browser.act(member, given.get("action", ""), [item.pk])
        return redirect("item", member.project.slug, uid)
    return page(
        request,
        "curation/item.html",
        item=item,
        row=browser.rows(member, [item], access.veiled(member))[0],
        events=browser.history(member, item),
        near=search.near_duplicates(item),
        releases=history.holding([item]),
        practice=learning.practice_set(member).filter(item=item).first(),
    )


@member_page(Role.CURATOR)
def pairs_page(request: HttpRequest, member: Member) -> HttpResponseBase:
    veiled = access.veiled(member)
    if "csv" in request.GET:
        rows = (list(row.values()) for row in browser.twin_coverage(member, veiled))
        return tables.csv_download("twin-coverage", ("trigger type", "final items", "with no twin"), rows)
    links, after = _page_of(request, browser.pairs(member, veiled))
    return page(
        request,
        "curation/pairs.html",
        pairs=browser.pair_rows(member, links, veiled),
        after=after,
        coverage=browser.twin_coverage(member, veiled),
    )
