"""Run the benchmarks. docs/benchmarks.md says what each one measures."""

import argparse
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path

from benchmarks import grader, ingest, labelling, pages, scrub
from tests.support.installation import Installation
from tests.support.servers import Postgres

WITH_DATABASE = {"ingest": ingest.run, "labelling": labelling.run, "pages": pages.run}
WITHOUT = {"scrub": scrub.run, "grader": grader.run}


@contextmanager
def fresh(postgres: Postgres | None) -> Iterator[Installation]:
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder), postgres.url if postgres else "") as made:
        yield made


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(WITHOUT | WITH_DATABASE)}")
    parser.add_argument("--database", choices=["sqlite", "postgres"], action="append")
    parser.add_argument("--size", type=int, action="append", help="items, in place of each benchmark's own sizes")
    given = parser.parse_args()
    if unknown := set(given.names) - set(WITHOUT | WITH_DATABASE):
        parser.error(f"unknown benchmark: {min(unknown)}")
    reference = os.environ.get("TWINSET_REFERENCE_DATA")
    for name in given.names or WITHOUT | WITH_DATABASE:
        if name in WITHOUT:
            print(f"\n# {name}")
            WITHOUT[name](Path(reference) if reference else None)
            continue
        for database in given.database or ["sqlite", "postgres"]:
            print(f"\n# {name} on {database}", flush=True)
            with Postgres() if database == "postgres" else nullcontext() as postgres:
                WITH_DATABASE[name](partial(fresh, postgres), *[given.size] * bool(given.size))


if __name__ == "__main__":
    main()
