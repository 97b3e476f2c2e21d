"""The project's home, its people and its audit log."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from curation import dashboard, erasure, members
from projects import people, tables
from projects.access import Member, member_page, page
from projects.models import Link, Role

_HOMES = {Role.LABELER: "label", Role.ADJUDICATOR: "queue", Role.PRIVACY: "privacy"}


@member_page()
def project_home(request: HttpRequest, member: Member) -> HttpResponseBase:
    if not member.has(Role.CURATOR):
        return redirect(next(name for role, name in _HOMES.items() if member.has(role)), member.project.slug)
    figures = dashboard.figures(member)
    if "csv" in request.GET:
        cells = (
            (row["trigger_type"], cell["expected_behavior"], cell["items"])
            for row in figures["coverage"]
            for cell in row["cells"]
        )
        return tables.csv_download("coverage", ("trigger type", "expected behavior", "items"), cells)
    return page(request, "curation/dashboard.html", **figures, thin=dashboard.THIN_CELL)


@member_page(Role.CURATOR)
def people_page(request: HttpRequest, member: Member) -> HttpResponse:
    project, given, path = member.project, request.POST, ""
    if "invite" in given:
        path = people.invite(project, given.getlist("roles"), member.user)
    elif "reset" in given:
        path = people.password_link(project, members.find(project, given.get("name", "")), member.user)
    elif "revoke" in given:
        people.revoke_invitations(project, member.user)
        return redirect("people", project.slug)
    elif "name" in given:
        user = members.find(project, given.get("name", ""))
        members.set_roles(project, user, [] if "remove" in given else given.getlist("roles"), member.user)
        messages.success(request, f"{user.username} is {'removed' if 'remove' in given else 'saved'}.")
        return (
            redirect("people", project.slug)
            if Role.CURATOR in people.roles_of(member.user, project)
            else redirect("home")
        )
    invitations = Link.objects.filter(project=project, purpose=Link.Purpose.INVITE).count()
    link = path and request.build_absolute_uri(path)
    return page(
        request,
        "curation/people.html",
        members=people.members(project),
        all_roles=Role.choices,
        link=link,
        invitations=invitations,
    )


@member_page(Role.CURATOR)
def log_page(request: HttpRequest, member: Member) -> HttpResponseBase:
    events = member.project.events.select_related("actor").order_by("-pk")
    if action := request.GET.get("action"):
        events = events.filter(action=action)
    if "csv" in request.GET:
        rows = (
            (e.at.isoformat(), e.actor.username if e.actor else "", e.action, e.subject, tables.json_line(e.details))
            for e in events.iterator()
        )
        return tables.csv_download("audit-log", ("time", "who", "action", "subject", "details"), rows)
    actions = member.project.events.values_list("action", flat=True).distinct().order_by("action")
    return page(
        request, "curation/log.html", pages=Paginator(events, 100).get_page(request.GET.get("page")), actions=actions
    )


@member_page(Role.CURATOR)
def erase_page(request: HttpRequest, member: Member) -> HttpResponse:
    result = (
        erasure.erase(member.project, request.POST.get("source_id", ""), member.user)
        if request.method == "POST"
        else None
    )
    return page(request, "curation/erase.html", result=result)
