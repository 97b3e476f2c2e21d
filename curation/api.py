from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate import access
from curation import browser, dashboard, erasure, members
from curation import codebooks as changing
from items import limits, search
from items.access import find_item
from projects import codebook as codebooks
from projects import people
from projects.access import Member
from projects.models import AuditEvent, Codebook, Role
from projects.rest import Body, body, listed, paged, route


class RolesBody(Body):
    roles = serializers.ListField(child=serializers.ChoiceField(Role.values))


class ActionBody(Body):
    action = serializers.ChoiceField(list(browser.ACTIONS))
    items = serializers.ListField(child=serializers.CharField(), max_length=limits.ROWS_PER_CALL)


class CodebookBody(Body):
    base_version = serializers.IntegerField()
    content = serializers.JSONField()
    summary = serializers.CharField(default="", allow_blank=True)
    plans = serializers.DictField(child=serializers.CharField(), default=dict)
    dry_run = serializers.BooleanField(default=False)


class ErasureBody(Body):
    source_id = serializers.CharField()


@route("GET", Role.CURATOR)
def figures(request: Request, member: Member) -> Response:
    """The dashboard's figures."""
    return Response(dashboard.figures(member))


@route("GET", Role.CURATOR, query=("page", *browser.FILTERS))
def items(request: Request, member: Member) -> Response:
    """Search and filter the items."""
    veiled = access.veiled(member)
    return paged(
        request,
        browser.filtered(member, request.query_params, veiled),
        lambda found: browser.rows(member, found, veiled),
    )


@route("GET", Role.CURATOR)
def item(request: Request, member: Member, uid: str) -> Response:
    """Read an item with its method, replacements, near-duplicates and history."""
    found = find_item(member.project, uid)
    return Response({
        **browser.rows(member, [found], access.veiled(member))[0],
        "method": {"id": found.method.uid, **found.method.record},
        "replacements": found.replacements,
        "near_duplicates": [other.uid for other in search.near_duplicates(found)],
        "history": browser.history(member, found),
    })  # fmt: skip


@route("POST", Role.CURATOR, takes=ActionBody)
def item_actions(request: Request, member: Member) -> Response:
    """Exclude, restore, prioritise or reopen items."""
    given = body(request, ActionBody)
    ids = [find_item(member.project, uid).pk for uid in given["items"]]
    return Response({"items": browser.act(member, given["action"], ids)})


@route("GET", Role.CURATOR, query=("page",))
def pairs(request: Request, member: Member) -> Response:
    """List the twin links, and whether each is verified."""
    veiled = access.veiled(member)
    return paged(request, browser.pairs(member, veiled), lambda found: browser.pair_rows(member, found, veiled))


def _codebook(found: Codebook) -> dict[str, Any]:
    return {"version": found.version, "summary": found.summary, "content": found.content, "merges": found.merges}


@route("GET", query=("page",))
def codebook_versions(request: Request, member: Member) -> Response:
    """List the codebook's versions, newest first."""
    return paged(request, member.project.codebooks.all(), lambda found: list(map(_codebook, found)), "-version")


@route("POST", Role.CURATOR, takes=CodebookBody)
def codebook_change(request: Request, member: Member) -> Response:
    """Store the next version or, with `dry_run`, see what it would affect."""
    given = body(request, CodebookBody)
    if given["dry_run"]:
        old = codebooks.current(member.project).content
        new = changing.completed(old, given["content"])
        return Response({"changes": codebooks.changes(old, new), "impact": changing.impact(member, old, new)})
    return Response(
        _codebook(changing.change(member, given["base_version"], given["content"], given["summary"], given["plans"]))
    )


@route("GET", Role.CURATOR)
def member_list(request: Request, member: Member) -> Response:
    """List the members and their roles."""
    return listed([{"name": user.username, "roles": roles} for user, roles in people.members(member.project).items()])


@route("PUT DELETE", Role.CURATOR, takes=RolesBody, returns=None)
def member_roles(request: Request, member: Member, name: str) -> Response:
    """Set a member's roles, or remove them from the project."""
    roles = body(request, RolesBody)["roles"] if request.method == "PUT" else []
    members.set_roles(member.project, members.find(member.project, name), roles, member.user)
    return Response(status=204)


@route("POST", Role.CURATOR)
def password_link(request: Request, member: Member, name: str) -> Response:
    """Make a one-time link with which a member sets a new password."""
    link = people.password_link(member.project, members.find(member.project, name), member.user)
    return Response({"link": request.build_absolute_uri(link)}, 201)


@route("POST DELETE", Role.CURATOR, takes=RolesBody)
def invitations(request: Request, member: Member) -> Response:
    """Make a one-time invitation, or revoke all that are open."""
    if request.method == "DELETE":
        people.revoke_invitations(member.project, member.user)
        return Response(status=204)
    link = people.invite(member.project, body(request, RolesBody)["roles"], member.user)
    return Response({"link": request.build_absolute_uri(link)}, 201)


@route("GET", Role.CURATOR, query=("page",))
def log(request: Request, member: Member) -> Response:
    """The audit log, newest first."""

    def show(events: list[AuditEvent]) -> list[dict[str, Any]]:
        return [
            {
                "at": e.at,
                "who": e.actor and e.actor.username,
                "action": e.action,
                "subject": e.subject,
                "details": e.details,
            }
            for e in events
        ]

    return paged(request, member.project.events.select_related("actor"), show, "-id")


@route("POST", Role.CURATOR, takes=ErasureBody)
def erase(request: Request, member: Member) -> Response:
    """Answer a deletion request, and list the versions to withdraw."""
    return Response(erasure.erase(member.project, body(request, ErasureBody)["source_id"], member.user))


urlpatterns = [
    path("projects/<slug:slug>/dashboard/", figures),
    path("projects/<slug:slug>/items/", items),
    path("projects/<slug:slug>/items/<slug:uid>/", item),
    path("projects/<slug:slug>/item-actions/", item_actions),
    path("projects/<slug:slug>/pairs/", pairs),
    path("projects/<slug:slug>/codebooks/", codebook_versions),
    path("projects/<slug:slug>/codebooks/changes/", codebook_change),
    path("projects/<slug:slug>/members/", member_list),
    path("projects/<slug:slug>/members/<str:name>/", member_roles),
    path("projects/<slug:slug>/members/<str:name>/password-link/", password_link),
    path("projects/<slug:slug>/invitations/", invitations),
    path("projects/<slug:slug>/log/", log),
    path("projects/<slug:slug>/erasures/", erase),
]
