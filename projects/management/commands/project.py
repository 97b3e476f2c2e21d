from argparse import ArgumentParser
from typing import Any

from django.forms import model_to_dict

from projects import commands, people
from projects.errors import Invalid
from projects.forms import SettingsForm, cleaned
from projects.models import Project


class Command(commands.Command):
    help = "Create, list and set up projects."

    def arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        create = actions.add_parser("create", help="create a project with the default codebook")
        create.add_argument("slug")
        create.add_argument("--name", default="")
        actions.add_parser("list", help="list the projects")
        change = actions.add_parser("set", help=f"change settings: {', '.join(SettingsForm.Meta.fields)}")
        change.add_argument("slug")
        change.add_argument("pairs", nargs="+", metavar="NAME=VALUE")

    def run(self, **options: Any) -> None:
        if options["action"] == "create":
            project = people.create_project(options["slug"], options["name"])
            self.stdout.write(f"Created the project {project.slug}.")
        elif options["action"] == "list":
            for project in Project.objects.order_by("slug"):
                self.stdout.write(project.slug)
        else:
            project = people.find_project(options["slug"])
            given = dict(pair.partition("=")[::2] for pair in options["pairs"])
            if unknown := set(given) - set(SettingsForm.Meta.fields):
                raise Invalid(f"Unknown setting {min(unknown)!r}. Use: {', '.join(SettingsForm.Meta.fields)}.")
            if given.get("self_adjudication", "true") not in ("true", "false"):
                raise Invalid("self_adjudication is true or false.")
            cleaned(form := SettingsForm(model_to_dict(project) | given, instance=project))
            form.apply(None)
            self.stdout.write("The settings are saved.")
