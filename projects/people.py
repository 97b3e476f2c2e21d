"""Projects, their members, and the links and tokens that let people in."""

import hashlib
import re
import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone
from knox.models import AuthToken

from projects import audit, codebook
from projects.db import write
from projects.errors import Conflict, Forbidden, Gone, Invalid, NotFound, clean_text
from projects.models import Codebook, Link, Membership, Project, Role

LINK_LIFE = timedelta(days=7)


def create_project(slug: str, name: str = "", creator: User | None = None) -> Project:
    if creator and not may_create_projects(creator):
        raise Forbidden("Only a curator can create a project.")
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,49}", slug):
        raise Invalid("A project's slug is up to 50 letters, digits, hyphens and underscores.")
    with write():
        project, created = Project.objects.get_or_create(
            slug=slug, defaults={"name": clean_text(name, "name", 100) or slug}
        )
        if not created:
            raise Conflict(f"The project {slug!r} exists already.")
        Codebook.objects.create(project=project, version=1, content=codebook.default_content())
        audit.record(project, creator, "created project", slug)
        if creator:
            grant(project, creator, [Role.CURATOR], creator)
    return project


def may_create_projects(user: User) -> bool:
    return user.is_staff or user.memberships.filter(role=Role.CURATOR).exists()


def find_project(slug: str) -> Project:
    if project := Project.objects.filter(slug=clean_text(slug, "slug", 200)).first():
        return project
    raise NotFound(f"There is no project {slug!r}. Create it with `twinset project create`.")


def find_user(name: str) -> User:
    if user := User.objects.filter(username=clean_text(name, "name", 200)).first():
        return user
    raise NotFound(f"There is no user {name!r}. Add them with `twinset user add`.")


def ensure_user(name: str) -> User:
    """Return the user of this name. A new one has no password until they follow a link."""
    if not re.fullmatch(r"[\w.@+-]{1,150}", name):
        raise Invalid("A user name is up to 150 letters, digits and the marks . @ + - _")
    return User.objects.filter(username=name).first() or User.objects.create_user(name)


def roles_of(user: User, project: Project) -> set[str]:
    return set(Membership.objects.filter(user=user, project=project).values_list("role", flat=True))


def members(project: Project) -> dict[User, list[str]]:
    found: dict[User, list[str]] = {}
    for membership in project.memberships.select_related("user").order_by("user__username", "role"):
        found.setdefault(membership.user, []).append(membership.role)
    return found


def checked_roles(roles: Iterable[str]) -> list[str]:
    if unknown := set(roles) - set(Role.values):
        raise Invalid(f"Unknown role {min(unknown)!r}. Use: {', '.join(Role.values)}.")
    return sorted({str(role) for role in roles})


def grant(project: Project, user: User, roles: Iterable[str], actor: User | None) -> None:
    with write():
        if new := sorted(set(checked_roles(roles)) - roles_of(user, project)):
            rows = [Membership(project=project, user=user, role=role) for role in new]
            Membership.objects.bulk_create(rows, ignore_conflicts=True)
            audit.record(project, actor, "granted roles", user.username, roles=new)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def make_link(
    purpose: Link.Purpose,
    *,
    project: Project | None = None,
    roles: Iterable[str] = (),
    user: User | None = None,
    made_by: User | None = None,
) -> str:
    """Return the path of a new link. It replaces any earlier one for the same account."""
    token = secrets.token_urlsafe(32)
    with write():
        if purpose != Link.Purpose.INVITE:
            Link.objects.filter(purpose=purpose, user=user).delete()
        Link.objects.create(
            digest=_digest(token),
            purpose=purpose,
            project=project,
            roles=checked_roles(roles),
            user=user,
            made_by=made_by,
            expires=timezone.now() + LINK_LIFE,
        )
    return f"/join/{token}/"


def invite(project: Project, roles: list[str], actor: User) -> str:
    if not roles:
        raise Invalid("Choose at least one role for the invitation.")
    path = make_link(Link.Purpose.INVITE, project=project, roles=roles, made_by=actor)
    audit.record(project, actor, "invited", roles=checked_roles(roles))
    return path


def revoke_invitations(project: Project, actor: User) -> None:
    with write():
        if count := Link.objects.filter(project=project, purpose=Link.Purpose.INVITE).delete()[0]:
            audit.record(project, actor, "revoked invitations", links=count)


def password_link(project: Project, user: User, actor: User) -> str:
    """Whoever holds the link holds the account, so the curator must answer for all of its projects."""
    curated = actor.memberships.filter(role=Role.CURATOR).values("project")
    if (user.is_staff and user != actor) or user.memberships.exclude(project__in=curated).exists():
        raise Forbidden(f"{user.username} has access beyond your projects. An operator can run `twinset user reset`.")
    audit.record(project, actor, "made a password link", user.username)
    return make_link(Link.Purpose.PASSWORD, project=project, user=user, made_by=actor)


def absolute(path: str) -> str:
    return (settings.PUBLIC_URL or "http://127.0.0.1:8000") + path


def open_link(token: str) -> Link:
    link = Link.objects.filter(digest=_digest(token), expires__gt=timezone.now()).first()
    orphaned = link and link.made_by and link.project and Role.CURATOR not in roles_of(link.made_by, link.project)
    if not link or orphaned:
        raise Gone("This link has been used or has expired. Ask a curator for a new one.")
    return link


def use_link(link: Link, user: User) -> None:
    """Save the account and give it what the link offers. Of two people with one link, one gets in."""
    with write():
        if not Link.objects.filter(pk=link.pk).delete()[0]:
            raise Gone("This link has just been used. Ask a curator for a new one.")
        user.is_staff |= link.purpose == Link.Purpose.FIRST_CURATOR
        user.save()
        if link.project and link.roles:
            grant(link.project, user, link.roles, link.made_by)
        if link.purpose == Link.Purpose.FIRST_CURATOR:
            for project in Project.objects.all():
                grant(project, user, [Role.CURATOR], user)


def needs_first_curator() -> bool:
    return not (User.objects.filter(is_staff=True).exists() or Membership.objects.filter(role=Role.CURATOR).exists())


def issue_token(user: User) -> str:
    return str(AuthToken.objects.create(user)[1])


def revoke_tokens(user: User, key: str = "") -> int:
    """Revoke the token that starts with `key`, or all of them."""
    return int(AuthToken.objects.filter(user=user, token_key__startswith=key).delete()[0])
