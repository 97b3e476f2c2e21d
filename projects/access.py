"""Who may enter a project's pages and routes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from projects import rows
from projects.errors import Forbidden, NotFound
from projects.models import Project, Role

REVIEWERS = (Role.PRIVACY, Role.ADJUDICATOR, Role.CURATOR)
View = Callable[..., HttpResponseBase]


@dataclass(frozen=True)
class Member:
    """A person inside one project."""

    user: User
    project: Project
    roles: frozenset[str]

    def has(self, *roles: str) -> bool:
        return not self.roles.isdisjoint(roles)


def enter(user: User, roles: tuple[str, ...], *, slug: str = "", pk: int = 0) -> Member:
    """Admit a holder of any of the roles, or any member where none is named. Outsiders don't learn that it exists."""
    found = rows.select(Project, "slug = %s", [slug]) if slug else rows.select(Project, "id = %s", [pk])
    sql = "SELECT role FROM projects_membership WHERE user_id = %s AND project_id = %s"
    if not (held := rows.values(sql, [user.pk, found[0].pk if found else 0])):
        raise NotFound("There is no such project, or you are not a member of it.")
    member = Member(user, found[0], frozenset(role for (role,) in held))
    if roles and not member.has(*roles):
        raise Forbidden(f"This needs the role {' or '.join(roles)} in this project. A curator can give it to you.")
    return member


def signed_in(view: View) -> View:
    """Call the view with the user. A script gets 401 in place of a redirect, so that it can keep a draft."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if isinstance(request.user, User):
            return view(request, request.user, **kwargs)
        if request.headers.get("HX-Request"):
            return HttpResponse("You are signed out.", "text/plain", status=401)
        return redirect_to_login(request.get_full_path())

    return guarded


def member_page(*roles: str) -> Callable[[View], View]:
    """Call the view with the `Member` in place of the project's slug."""

    def decorate(view: View) -> View:
        @signed_in
        @wraps(view)
        def guarded(request: HttpRequest, user: User, slug: str, **kwargs: Any) -> HttpResponseBase:
            request.member = enter(user, roles, slug=slug)  # type: ignore[attr-defined]
            return view(request, request.member, **kwargs)  # type: ignore[attr-defined]

        return guarded

    return decorate


def page(request: HttpRequest, template: str, /, status: int = 200, **context: Any) -> HttpResponse:
    """Render a page with its project and roles, which the navigation reads."""
    if member := getattr(request, "member", None):
        context |= {"project": member.project, "slug": member.project.slug, "roles": member.roles}
    return render(request, template, context, status=status)
