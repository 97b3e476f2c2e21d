from importlib.metadata import distributions
from typing import Any

from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_migrate, pre_migrate

from projects import guards

_PACKAGES = {"adjudication", "annotate", "curation", "deid", "evaluation", "items", "jobs", "projects", "releases"}


def check_name_clashes(**_: Any) -> list[checks.CheckMessage]:
    clashes = sorted({str(found.name).lower() for found in distributions()} & _PACKAGES)
    hint = "Install Twinset in an environment of its own, for example with `uv tool install` or pipx."
    return [
        checks.Error(f"The installed package {name!r} has the name of one of Twinset's.", hint, id="twinset.E001")
        for name in clashes
    ]


class ProjectsConfig(AppConfig):
    name = "projects"

    def ready(self) -> None:
        checks.register(check_name_clashes)
        pre_migrate.connect(guards.remove, sender=self)
        post_migrate.connect(guards.install, sender=self)
