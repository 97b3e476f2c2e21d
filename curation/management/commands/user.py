from argparse import ArgumentParser
from typing import Any

from projects import commands, people
from projects.db import write
from projects.models import Link, Role


class Command(commands.Command):
    help = "Add and remove people, and issue their links and tokens."

    def arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        for name, summary in {
            "add": "give somebody roles in a project, creating their account if need be",
            "remove": "end somebody's access to a project; their labels stay",
            "token": "print a new API token",
            "revoke": "revoke all of somebody's API tokens",
            "reset": "print a one-time link for setting a password",
        }.items():
            action = actions.add_parser(name, help=summary)
            action.add_argument("name", metavar="NAME")
            if name in ("add", "remove"):
                commands.add_project(action)
            if name == "add":
                action.add_argument("--role", action="append", required=True, choices=Role.values)

    def run(self, **given: Any) -> None:
        getattr(self, f"_{given['action']}")(given["name"], given)

    def _add(self, name: str, given: dict[str, Any]) -> None:
        project = people.find_project(given["project"])
        with write():
            user = people.ensure_user(name)
            people.grant(project, user, given["role"], None)
        self.stdout.write(f"{name} is {', '.join(sorted(people.roles_of(user, project)))} in {project.slug}.")
        if not user.has_usable_password():
            link = people.absolute(people.make_link(Link.Purpose.PASSWORD, project=project, user=user))
            self.stdout.write(f"They set their password with this one-time link:\n{link}")

    def _remove(self, name: str, given: dict[str, Any]) -> None:
        from curation import members

        project = people.find_project(given["project"])
        members.set_roles(project, members.find(project, name), [], None)
        self.stdout.write(f"{name} is removed from {project.slug}.")

    def _token(self, name: str, given: dict[str, Any]) -> None:
        self.stdout.write(people.issue_token(people.find_user(name)))

    def _revoke(self, name: str, given: dict[str, Any]) -> None:
        self.stdout.write(f"Revoked {people.revoke_tokens(people.find_user(name))} token(s).")

    def _reset(self, name: str, given: dict[str, Any]) -> None:
        self.stdout.write(people.absolute(people.make_link(Link.Purpose.PASSWORD, user=people.find_user(name))))
