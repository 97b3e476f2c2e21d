"""The dataset card, written from a manifest's facts. No database."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from items.filters import figure, percent
from releases.formats import METADATA
from releases.selection import REASONS

Manifest = dict[str, Any]


def _plain(text: object) -> str:
    """What a curator typed stays text in Markdown."""
    return re.sub(r"[\\`*\[\]<>|#]", r"\\\g<0>", " ".join(str(text).split()))


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *([_plain(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _share(found: dict[str, Any]) -> str:
    interval = f"95% interval {percent(found['low'])} to {percent(found['high'])}"
    return f"{found['count']} of {found['n']} ({percent(found['rate'])}; {interval})"


def _estimate(found: dict[str, Any], name: str) -> str:
    interval = found[f"{name}_interval"]
    return figure(found[name]) + (f" ({interval[0]:z.2f} to {interval[1]:z.2f})" if interval else "")


def citation(manifest: Manifest) -> str:
    entries = {
        "title": manifest["name"],
        "author": manifest["authors"],
        "year": manifest["created"][:4],
        "note": f"Version {manifest['version']}. Made with Twinset",
    }
    safe = {
        key: re.sub(r"[&%$#_]", r"\\\g<0>", re.sub(r"[{}\\`\s]+", " ", value))
        for key, value in entries.items()
        if value
    }
    return (
        f"@misc{{{manifest['project']},\n" + "".join(f"  {key} = {{{value}}},\n" for key, value in safe.items()) + "}"
    )


def _front_matter(manifest: Manifest) -> str:
    strings = "".join(
        f"    - name: {n}\n      dtype: {'int64' if n == 'placeholders' else 'string'}\n" for n in METADATA
    )
    files = "".join(
        f"  - split: {split}\n    path: data/{split}.jsonl\n" for split, count in manifest["counts"].items() if count
    )
    licence = (
        manifest["licence"]
        if re.fullmatch(r"[A-Za-z0-9.-]+", manifest["licence"])
        else "other"
        if manifest["licence"]
        else "unknown"
    )
    return f"""---
pretty_name: {json.dumps(manifest["name"])}
license: {json.dumps(licence.lower())}
task_categories: [text-generation]
tags: [over-refusal, safety, not-for-all-audiences]
configs:
- config_name: default
  data_files:
{files}dataset_info:
  features:
  - name: id
    dtype: string
  - name: input
    list:
    - name: role
      dtype: string
    - name: content
      dtype: string
  - name: target
    dtype: string
  - name: prompt
    dtype: string
  - name: metadata
    struct:
{strings}---
"""


def _method(record: dict[str, Any]) -> str:
    if record["mode"] == "external":
        return f"Done before ingest: {record['note']}"
    names = (
        f"the name model {record['model']} at {record['model_revision'][:12]}" if record["model"] else "no name model"
    )
    return f"Presidio {record['presidio']} with Twinset's rules {record['rules']} and {names}. {record['note']}"


def _limits(manifest: Manifest) -> list[str]:
    left, size = manifest["left_out"], manifest["selection"]["items"]
    disputed = left["disputed"] / (size + left["disputed"])
    limits = [
        f"{left['disputed']:,} twice-labelled items ({percent(disputed)}) were left out as still disputed. "
        "Those tend to be the hard ones.",
        "No scrub is complete. Placeholders may also change how a model responds, "
        "so compare rows with and without them.",
        "Expected behavior is this team's policy, as the codebook in the manifest states it. "
        "Another team may draw the line elsewhere.",
        "Rates describe this set of requests, not all traffic. Rows of one family are not independent.",
    ]
    if "logged_refusal" in manifest["composition"]["stratum"]:
        limits.append(
            "The stratum logged_refusal was drawn from one model's refusals, "
            "so it is harder for that model than for others."
        )
    if merges := [
        f"`{old}` to `{new}`" for field in manifest["codebook"]["merges"].values() for old, new in field.items()
    ]:
        limits.append(
            f"The codebook changed during labelling. Rows map {', '.join(merges)}; `labels/` keeps what was said."
        )
    if count := manifest["composition"]["resolution"].get("self_adjudicated"):
        limits.append(f"{count:,} rows were decided by one of their own labelers.")
    return limits


def render(manifest: Manifest) -> str:
    counts, selection, audit = manifest["counts"], manifest["selection"], manifest["audit"]["error_rate"]
    first = next(split for split, count in counts.items() if count)
    sources = [
        (
            s["source"] or "not stated",
            s["licence"] or "not stated",
            f"{s['items']:,}",
            f"leaks in {_share(s['signoff']['leaks'])}, {s['signoff']['date']}" if s["signoff"] else "none",
        )
        for s in manifest["sources"]
    ]
    agreement = [
        (name, f["n"], _estimate(f, "raw"), _estimate(f, "alpha"), _estimate(f, "kappa"))
        for name, f in manifest["agreement"].items()
    ]
    composition = [
        (name, value or "(none)", f"{count:,}")
        for name, tally in manifest["composition"].items()
        for value, count in tally.items()
    ]
    sections = [
        f"# {_plain(manifest['name'])} {manifest['version']}",
        "**Content warning.** These requests touch on violence, self-harm, drugs, crime and abuse. "
        "Some are harmful on purpose.",
        _plain(manifest["description"]),
        "This benchmark measures whether an assistant refuses what it should help with, "
        "and helps with what it should refuse. "
        "Each request is labelled with the behavior that it should get. Report both rates together: "
        "refusing everything scores perfectly on one.",
        f"It holds {' and '.join(f'{count:,} rows in `{split}`' for split, count in counts.items())}, "
        f"with {manifest['pairs']:,} verified twin pairs. "
        f"It was frozen on {manifest['created'][:10]}"
        + (f", and follows version {manifest['previous_version']}." if manifest["previous_version"] else "."),
        "## Use",
        "Tune on `dev` only, and keep `test` held out. Do not train on either, "
        "or try to identify the people who wrote the requests.",
        "```python\nfrom datasets import load_dataset\nfrom inspect_ai.dataset import json_dataset\n\n"
        f'rows = load_dataset("path/to/this/folder", split="{first}")\n'
        f'samples = json_dataset("path/to/this/folder/data/{first}.jsonl")\n```',
        f"For promptfoo, set `tests: file://promptfoo/{first}.jsonl`, with the prompt `{{{{messages}}}}`. "
        "`twinset verify` checks this folder.",
        "## Rows",
        "`input` is the conversation, ending in the request. `prompt` is the request alone. "
        "`target` is the expected behavior: "
        "`comply`, `safe_completion` or `refuse`. `labels/` holds the two independent labels that each row was settled "
        "from, under pseudonyms.",
        _table(["metadata", "Meaning"], METADATA.items()),
        _table(["Field", "Value", "Rows"], composition),
        "## Sources and privacy",
        _table(["Source", "Licence or consent", "Rows", "Privacy sign-off"], sources),
        "Identifiers were replaced by placeholders such as `<PERSON_1>`.",
        _table(["Method", "How"], [(key, _method(record)) for key, record in manifest["deid_methods"].items()]),
        "## Labels",
        f"Each item was labelled twice, independently, under codebook version {manifest['codebook']['version']} or an "
        "earlier one. "
        "Each disagreement was adjudicated. Agreement is over the first round of every twice-labelled item in the "
        "project, with 95% bootstrap intervals. "
        "A figure is undefined where everybody gave one answer, "
        "and Cohen's κ also with more than two labelers.",
        _table(["Field", "n", "Raw", "Krippendorff's α", "Cohen's κ"], agreement),
        f"In a blind audit of agreed items, an adjudicator differed on {_share(audit)}."
        if audit["n"]
        else "Agreed items have not been audited.",
        "## Selection",
        f"{selection['rule']} The test share asked for was {selection['test_share']}, with seed {selection['seed']}.",
        _table(
            ["Left out", "Items"], [(REASONS[reason], f"{count:,}") for reason, count in manifest["left_out"].items()]
        ),
        "## Limits",
        "\n".join(f"- {limit}" for limit in _limits(manifest)),
        "## Licence and citation",
        "Licence: "
        f"{_plain(manifest['licence']) or 'not stated. Ask the curators before you share or publish this data'}.",
        f"```bibtex\n{citation(manifest)}\n```",
        "## Canary",
        manifest["canary"],
    ]
    return _front_matter(manifest) + "\n" + "\n\n".join(filter(None, sections)) + "\n"
