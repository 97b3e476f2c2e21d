from argparse import ArgumentParser
from typing import Any

from django.db.models import F

from projects import commands, people


class Command(commands.Command):
    help = "Print a project's items as JSON Lines, in ingest order, with written twins last."

    def arguments(self, parser: ArgumentParser) -> None:
        commands.add_project(parser)

    def run(self, **options: Any) -> None:
        items = people.find_project(options["project"]).items.order_by(F("batch").asc(nulls_last=True), "line", "pk")
        columns = ("uid", "source_id", "text", "hold", "stage", "context", "origin", "stratum", "method__uid")
        for uid, source_id, text, hold, stage, context, origin, stratum, method in items.values_list(
            *columns
        ).iterator():
            row = {"id": uid, "source_id": source_id, "text": text, "state": hold or stage, "context": context}
            self.emit(row | {"origin": origin, "stratum": stratum, "deid_method": method})
