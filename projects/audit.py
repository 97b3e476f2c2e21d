from typing import Any

from django.contrib.auth.models import User

from projects.models import AuditEvent, Project


def record(project: Project, actor: User | None, action: str, subject: object = "", **details: Any) -> None:
    """Append to the audit log. An actor of None is the command line. Pass no text of a request."""
    AuditEvent.objects.create(project=project, actor=actor, action=action, subject=str(subject)[:200], details=details)
