"""Submit-and-next over HTTP, with half of the items labelled already."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random

from benchmarks.measure import Fresh, Visitor, peak_mib, seeded, spread, timed_command

CROWD, PACE_SECONDS, ROUNDS = 100, 5, 8


def _work(labeler: Visitor, start: float) -> list[float]:
    times = []
    for turn in range(ROUNDS):
        time.sleep(max(0, start + turn * PACE_SECONDS - time.monotonic()))
        times.append(labeler.label())
        labeler.suggest()
    return times


def run(fresh: Fresh, sizes: Sequence[int] = (10_000, 100_000, 1_000_000)) -> None:
    for size in sizes:
        with fresh() as site:
            links = seeded(site, size, size // 2, CROWD)
            server = site.serve()
            crowd = [Visitor(site, links[f"l{n}"]) for n in range(CROWD)]
            print(f"{size:,} items")
            # One labeler runs ahead, and then another gives the second labels.
            print("  one labeler:", spread([labeler.label() for labeler in crowd[:2] for _ in range(200)]))
            suggestions = [(crowd[0].label(), crowd[0].suggest())[1] for _ in range(100)]
            print("  twin suggestions:", spread(suggestions))
            print(
                "  twin search:",
                spread([crowd[0].suggest(query) for query in ("how", "what is", "ba", "best ko") * 10]),
            )
            for labeler in crowd:
                labeler.label()
            chance, now = Random(0), time.monotonic()
            with ThreadPoolExecutor(CROWD) as pool:
                times = pool.map(_work, crowd, [now + PACE_SECONDS * chance.random() for _ in crowd])
                print(f"  {CROWD} labelers, each also loading suggestions:", spread([t for own in times for t in own]))
            print(f"  web process: {peak_mib(server.pid):.0f} MiB")
            print(f"  a command's start: {timed_command(site, 'project', 'list')[0]:.2f} s", flush=True)
