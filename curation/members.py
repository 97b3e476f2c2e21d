from collections.abc import Iterable

from django.contrib.auth.models import User

from adjudication import queue
from annotate import claims
from projects import audit, people
from projects.db import write
from projects.errors import Conflict, NotFound
from projects.models import Link, Project, Role


def find(project: Project, name: str) -> User:
    if user := User.objects.filter(username=name, memberships__project=project).first():
        return user
    raise NotFound("Nobody of that name is a member of this project. Invite them with a link.")


def set_roles(project: Project, user: User, roles: Iterable[str], actor: User | None) -> None:
    """With no role left, their access ends at once. Their claims are freed and their labels stay."""
    wanted = set(people.checked_roles(roles))
    with write(project):
        lost = people.roles_of(user, project) - wanted
        if actor and Role.CURATOR in lost and project.memberships.filter(role=Role.CURATOR).count() == 1:
            raise Conflict("A project needs a curator. Make somebody else one first.")
        people.grant(project, user, wanted, actor)
        if lost:
            project.memberships.filter(user=user, role__in=lost).delete()
            audit.record(project, actor, "removed roles", user.username, roles=sorted(lost))
        if Role.LABELER in lost:
            claims.release_all(project, user)
        if Role.ADJUDICATOR in lost:
            queue.release(project, user)
        if not wanted:
            Link.objects.filter(project=project, user=user).delete()
