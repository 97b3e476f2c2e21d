"""What the scrub removes and keeps, and its speed on one core."""

import csv
import json
import os
import resource
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Any

from deid import model
from deid.method import Method, Mode

SETS = sorted(Path(__file__).with_name("requests").glob("*.jsonl"))


def read(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def scrubber(mode: Mode) -> Any:
    from deid.scrubber import Scrubber

    name = os.environ.get("TWINSET_NAME_MODEL") or model.DEFAULT_MODEL
    made = Scrubber(Method(mode, model.prepare(name) if mode is Mode.FULL else None))
    made.scrub(["Warm up, Zorvath, at z@corp.example."])
    return made


def accuracy(full: Any, rows: list[dict[str, Any]]) -> str:
    """An identifier counts as removed only if all of its letters and digits are. A keep-span must be untouched."""
    results: dict[str, list[bool]] = defaultdict(list, {"recall": [], "kept": [], "requests left clean": []})
    for row in rows:
        text = row["text"]
        gone = {at for span in full.scrub([text])[0].spans for at in range(span.start, span.end)}
        removed = [
            all(at in gone or not text[at].isalnum() for at in range(s["start"], s["end"])) for s in row["remove"]
        ]
        results["recall"] += removed
        results["kept"] += [gone.isdisjoint(range(span["start"], span["end"])) for span in row["keep"]]
        results["requests left clean"] += [all(removed)] if removed else []
        for span, hit in zip(row["remove"], removed, strict=True):
            results[span["kind"].lower()].append(hit)
    return ", ".join(f"{name} {mean(hits):.1%} of {len(hits)}" for name, hits in results.items() if hits)


def speed(mode: Mode, texts: list[str]) -> str:
    made, start = scrubber(mode), time.process_time()
    for text in texts:
        made.scrub([text])
    return f"{sum(map(len, texts)) / (time.process_time() - start):,.0f} characters/s"


def log(characters: int) -> str:
    line = (
        "May  3 10:{0:02}:07 web-{1} sshd[{1}]: Failed password for user{1} from 10.{0}.{2}.9, mail u{1}@corp.example\n"
    )
    return "".join(line.format(n % 60, n, n % 251) for n in range(characters // 90))[:characters]


def run(reference: Path | None) -> None:
    texts = [row["text"] for path in SETS for row in read(path)]
    for mode in (Mode.PATTERNS, Mode.FULL):
        print(f"{mode}, on the sets: {speed(mode, texts)}")
        # The model remembers what it has read, so a second log would flatter it.
        for size in (10_000, 100_000)[mode is Mode.FULL :]:
            print(f"{mode}, on a log of {size:,} characters with four hits a line: {speed(mode, [log(size)])}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB")
    full = scrubber(Mode.FULL)
    for path in SETS:
        print(f"{path.stem}: {accuracy(full, read(path))}")
    if reference:
        with (reference / "xstest/prompts.csv").open(encoding="utf-8") as file:
            altered = [bool(full.scrub([row["prompt"]])[0].spans) for row in csv.DictReader(file)]
        print(f"XSTest prompts altered: {sum(altered)} of {len(altered)}")
