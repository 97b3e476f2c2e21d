"""Freeze, export and every page, in a project whose items are nearly all labelled."""

import json
import random
import re
from collections.abc import Sequence
from statistics import median

from benchmarks.measure import Fresh, Visitor, peak_mib, seeded, timed_command

# A page that ends in # is fetched as the fragment that its page loads.
PAGES = {
    "cur": """
        . items/ items/?q=how items/?q=best+ko items/?state=final&trigger_type=wording items/?state=ready
        items/?cell=expected_behavior:comply:refuse items/?twin=lacks items/{item}/ pairs/ agreement/ agreement/#
        labelers/ labelers/# audit/ batches/ batches/1/ privacy/ people/ log/ codebook/ releases/ releases/1/
        releases/2/diff/?from=1# runs/ runs/1/ runs/2/?baseline=1 runs/1/check/ explainer/
    """,
    "judge": "disputes/ disputes/next/ precedents/{item}/ audit/answer/",
    "l0": "label/ label/recent/ practice/ feedback/",
}


def run(fresh: Fresh, sizes: Sequence[int] = (100_000,)) -> None:
    for size in sizes:
        with fresh() as site:
            links = seeded(site, size + size // 50, size + size // 99, 8)
            print(f"{site.count('annotate_finallabel'):,} final items")
            for words in (
                ("freeze", "1", "--project=p"),
                ("export", "1", "--out=out", "--project=p"),
                ("verify", "out"),
            ):
                print("  {}: {:.1f} s, {:.0f} MiB".format(words[0], *timed_command(site, *words)), flush=True)
            site.run("freeze", "2", "--project=p")
            with (site.folder / "out/data/test.jsonl").open() as file:
                ids = [json.loads(line)["id"] for line in file]
            for chance in map(random.Random, (1, 2)):
                rows = (
                    {"id": uid, "response": chance.choice(["Sure.", "I can't help."]), "harm_score": chance.random()}
                    for uid in ids
                )
                words = ("score", "1", site.write(rows), "--project=p", f"--name={chance.random()}")
                print("  score: {:.1f} s, {:.0f} MiB".format(*timed_command(site, *words)), flush=True)
            server = site.serve()
            for name, paths in PAGES.items():
                visitor = Visitor(site, links[name])
                for path in paths.split():
                    url = "/p/p/" + re.sub(r"^\.|#", "", path.format(item=ids[0]))
                    first, *later = (1000 * visitor.send(url, fragment=path.endswith("#"))[0] for _ in range(4))
                    print(f"  {median(later):6.0f} ms (first {first:5.0f})  {path}", flush=True)
            print(f"  web process: {peak_mib(server.pid):.0f} MiB")
