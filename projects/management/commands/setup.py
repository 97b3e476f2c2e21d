from typing import Any

from projects import commands, people
from projects.models import Link


class Command(commands.Command):
    help = "Create or upgrade the database. While there is no curator, print a link for creating the first."

    def run(self, **options: Any) -> None:
        self.stdout.write("The database is up to date.")
        if people.needs_first_curator():
            link = people.absolute(people.make_link(Link.Purpose.FIRST_CURATOR))
            self.stdout.write(f"Create the first curator with this one-time link:\n  {link}")
