"""Ingest with the scrub off, while somebody labels."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from benchmarks.measure import EXTERNAL, Fresh, Visitor, requests, seeded, spread, timed_command


def run(fresh: Fresh, sizes: Sequence[int] = (100_000, 1_000_000)) -> None:
    for size in sizes:
        with fresh() as site, ThreadPoolExecutor(1) as pool:
            links = seeded(site, 1000, 0, 1)
            site.serve()
            labeler, path, times = Visitor(site, links["l0"]), site.write(requests(size, 1)), []
            ingest = pool.submit(timed_command, site, "ingest", path, *EXTERNAL)
            while not ingest.done():
                times.append(labeler.label())
                time.sleep(0.5)
            seconds, mib = ingest.result()
            print(f"{size:,} rows: {seconds:.1f} s, {size / seconds:,.0f} rows/s, {mib:.0f} MiB", flush=True)
            print(f"  a labeler meanwhile: {spread(times)}, slowest {1000 * max(times):.0f} ms")
