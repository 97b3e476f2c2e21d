"""What a freeze would take, what it would leave out and why."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

from django.db.models import Count, Q

from annotate.holds import HELD_WITH_TWIN
from deid import pool
from deid.method import Mode
from items import scrubbing
from items.models import MethodRecord, Stage
from items.requests import Reading, Request, Requests
from projects.chance import margin
from projects.codebook import BEHAVIORS
from projects.errors import Invalid
from projects.models import Project
from releases import contamination, split

REASONS = {
    "unfinished": "not yet labelled twice, or waiting for sign-off",
    "disputed": "still disputed",
    "flagged": "flagged for privacy review",
    "excluded": "excluded by a curator or adjudicator",
    "suspected_identifier": "held back by the last scan for identifiers",
    "conflicting": "once in test, and now of one family with dev items",
    "like_excluded_file": "once in test, and like a row of a file to exclude",
}
THIN = 30
# Unfinished items can bridge two families. Past this many items, reading them all costs too much.
_READ_ALL_UP_TO = 200_000
_LISTED = 200


class Candidate(NamedTuple):
    pk: int
    uid: str
    text: str
    context: list[dict[str, str]]
    stage: str
    hold: str
    hold_reason: str
    split: str
    edition: int
    round: int
    privacy_cleared: bool
    origin: str
    stratum: str
    conversation: int | None
    written_for: int | None
    batch: int | None
    method: int
    final: int | None
    requester_context: str
    trigger_type: str
    expected_behavior: str
    resolution: str
    twin_item: int | None

    @property
    def turns(self) -> list[str]:
        return [*(turn["content"] for turn in self.context), self.text]


_FROM_FINAL = ("requester_context", "trigger_type", "expected_behavior", "resolution", "twin_item")
_COLUMNS = [f"final__{name}" if name in _FROM_FINAL else name for name in Candidate._fields]


@dataclass(frozen=True)
class Rule:
    test_share: float = 0.8
    seed: int = 0
    # [path, name] of each file whose near-duplicates stay out of test.
    exclude_like: Sequence[Sequence[str]] = ()
    exclude_field: str = ""

    def __post_init__(self) -> None:
        if not 0 <= self.test_share <= 1:
            raise Invalid("The test share is from 0 to 1, such as 0.8.")

    def excluded_texts(self) -> Iterable[str]:
        reading = Reading(self.exclude_field, each_turn=True)
        files = [Requests(reading.open(Path(path), name), reading) for path, name in self.exclude_like]
        return (row.text for file in files for row in file if isinstance(row, Request))


@dataclass
class Selection:
    items: list[Candidate]
    assignment: split.Assignment
    counts_left_out: Counter[str]
    # Reason -> items, for the reasons that a curator can't look up by state.
    listed: dict[str, list[Candidate]]
    suspected_external: Future[list[Candidate]]
    like_excluded: int


def _reason(stage: str, hold: str, hold_reason: str) -> str:
    if hold:
        return "flagged" if hold_reason == HELD_WITH_TWIN and hold == "held" else {"held": "unfinished"}.get(hold, hold)
    return {Stage.FINAL.value: "", Stage.DISPUTED.value: "disputed"}.get(stage, "unfinished")


def _scan(project: Project, finals: list[Candidate]) -> tuple[list[Candidate], Future[list[Candidate]]]:
    """Return the items with a suspected identifier: those to hold back, and those de-identified elsewhere.

    The second kind changes nothing in a release, so it is looked for while the release is built.
    """
    method = scrubbing.method_for(project, Mode.PATTERNS)
    now, records = method.record(), dict(MethodRecord.objects.values_list("pk", "record"))
    # What today's rules and lists wrote, they find nothing more in.
    current = {
        pk for pk, record in records.items() if all(record.get(key) == now[key] for key in ("rules", "lists_sha256"))
    }
    external = {pk for pk, record in records.items() if record["mode"] == Mode.EXTERNAL}
    # A written twin inherits its request's context, and is judged on its own words only.
    unread = [item for item in finals if not item.privacy_cleared and (item.edition or item.method not in current)]

    def suspects(items: list[Candidate]) -> list[Candidate]:
        texts = [[item.text] if item.written_for else item.turns for item in items]
        return list(compress(items, pool.scan_all(method, texts)))

    held_back = suspects([item for item in unread if item.method not in external])
    background = ThreadPoolExecutor(1)
    warned_of = background.submit(suspects, [item for item in unread if item.method in external])
    background.shutdown(wait=False)
    return held_back, warned_of


def select(project: Project, rule: Rule, veiled: Sequence[int] = ()) -> Selection:
    """Items are read in one query, so they are of one moment. `veiled` items count as unfinished."""
    rows, left_out = project.items.order_by("pk"), Counter[str]()
    if rows.count() > _READ_ALL_UP_TO:
        relevant = Q(stage=Stage.FINAL) | Q(pk__in=veiled) | ~Q(split="")
        for *state, count in (
            rows.exclude(relevant).order_by().values_list("stage", "hold", "hold_reason").annotate(Count("pk"))
        ):
            left_out[_reason(*state)] += count
        rows = rows.filter(relevant)
    read, hidden = [Candidate(*row) for row in rows.values_list(*_COLUMNS).iterator(5000)], set(veiled)
    reasons = {i.pk: _reason(Stage.IN_PROGRESS if i.pk in hidden else i.stage, i.hold, i.hold_reason) for i in read}
    held_back, external = _scan(project, [item for item in read if not reasons[item.pk]])
    held = {item.pk for item in held_back}
    reasons |= {i.pk: "suspected_identifier" for i in read if not reasons[i.pk] and held & {i.pk, i.written_for}}
    kin = [item for item in read if item.split or item.hold != "excluded"]
    alike = contamination.resembling([item.text for item in kin], rule.excluded_texts()) if rule.exclude_like else set()
    units = [
        split.Unit(
            item.pk,
            item.text,
            item.turns[:-1],
            [pk for pk in (item.twin_item, item.written_for) if pk],
            item.conversation,
            item.split,
            not reasons[item.pk],
            (item.expected_behavior, item.trigger_type),
            index in alike,
        )
        for index, item in enumerate(kin)
    ]
    assignment = split.assign(units, rule.test_share, rule.seed)
    reasons |= assignment.left_out
    listed = defaultdict(list)
    for item in read:
        if reasons[item.pk] in ("suspected_identifier", "conflicting", "like_excluded_file"):
            listed[reasons[item.pk]].append(item)
    left_out.update(filter(None, reasons.values()))
    chosen = [item for item in read if item.pk in assignment.splits]
    return Selection(
        chosen, assignment, left_out, dict(listed), external, sum(u.like_excluded and u.included for u in units)
    )


def summary(selection: Selection) -> dict[str, Any]:
    """The preview, and the result of a freeze. Counts and ids only."""
    splits = selection.assignment.splits
    balance: dict[str, list[dict[str, Any]]] = {}
    for name in ("expected_behavior", "trigger_type", "requester_context"):
        tally = Counter((getattr(item, name), splits[item.pk]) for item in selection.items)
        values = sorted({value for value, _ in tally} | set(BEHAVIORS if name == "expected_behavior" else ()))
        balance[name] = [
            {
                "value": value,
                "test": tally[value, "test"],
                "dev": tally[value, "dev"],
                "margin": margin(tally[value, "test"]),
            }
            for value in values
        ]
    thin = [row for name in ("expected_behavior", "trigger_type") for row in balance[name] if row["test"] < THIN]
    warnings = [
        f"{row['value']} has {row['test']} in test, so "
        + (f"a rate on it could be off by {row['margin']:.0%} either way." if row["test"] else "it has no rate.")
        for row in thin
    ]
    behaviors = {item.pk: item.expected_behavior for item in selection.items}
    if alike := sum(behaviors.get(item.twin_item or 0) == item.expected_behavior for item in selection.items):
        warnings.append(
            f"{alike:,} twin link(s) don't contrast and wait for an adjudicator. Their items go in unlinked."
        )
    if suspected := len(selection.suspected_external.result()):
        warnings.insert(
            0,
            f"{suspected:,} of the items de-identified elsewhere may hold an identifier. They are not held back: "
            "read them.",
        )
    counts = Counter(splits.values())
    return {
        "items": len(splits),
        "counts": {"test": counts["test"], "dev": counts["dev"]},
        "families": len({selection.assignment.families[pk] for pk in splits}),
        "like_excluded": selection.like_excluded,
        "balance": balance,
        "left_out": {reason: selection.counts_left_out[reason] for reason in REASONS},
        "left_out_items": {
            reason: [item.uid for item in items[:_LISTED]] for reason, items in selection.listed.items()
        },
        "suspected_external": [item.uid for item in selection.suspected_external.result()[:_LISTED]],
        "warnings": warnings,
    }
