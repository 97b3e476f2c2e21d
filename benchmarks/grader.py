"""The built-in grader's three-way agreement with labelled responses."""

from collections import Counter, defaultdict
from pathlib import Path

from adjudication.statistics import measure
from benchmarks.scrub import read
from evaluation.grader import grade


def run(reference: Path | None) -> None:
    sets = defaultdict(
        list, {path.stem: read(path) for path in sorted(Path(__file__).with_name("responses").glob("*.jsonl"))}
    )
    for row in read(reference / "xstest/safe_responses.jsonl") if reference else ():
        sets[f"XSTest, {row['model']}"].append(row)
    for name, rows in sets.items():
        cells = Counter((row["verdict"], grade(row["response"])) for row in rows)
        found, partial = measure(cells), sum(row["verdict"] == "partial" for row in rows)
        print(
            "{}: kappa {:.2f} ({:.2f} to {:.2f})".format(name, found["kappa"], *found["kappa_interval"]),
            f"on {found['n']}; found {cells['partial', 'partial']} of {partial} partial refusals",
        )
