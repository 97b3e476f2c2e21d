"""Write out every file of a release, once. Nothing is generated again later, so no upgrade can change a byte."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import version as installed_version
from typing import Any

from django.db.models import F
from django.utils import timezone

from adjudication import agreement, auditing, signoff
from annotate.models import Comparison, Label
from deid.spans import PLACEHOLDER
from items import keys
from items.models import Batch, MethodRecord
from projects import codebook as codebooks
from projects.db import chunks
from projects.models import Project
from projects.tables import json_line
from releases import card, formats
from releases.selection import REASONS, Candidate, Rule, Selection

_RULE = (
    "Every final item that is not on hold is included. Families are dealt whole to test or dev, in a seeded order, "
    "stratified on expected behavior and trigger type. An item keeps the split of its first release."
)


@dataclass
class File:
    chunks: list[bytes]
    sha256: str
    rows: int | None = None

    def entry(self) -> dict[str, Any]:
        return {"sha256": self.sha256, "bytes": sum(map(len, self.chunks))} | (
            {} if self.rows is None else {"rows": self.rows}
        )


def _document(content: str | dict[str, Any]) -> File:
    data = (content if isinstance(content, str) else json.dumps(content, indent=2, ensure_ascii=False) + "\n").encode()
    return File([data], hashlib.sha256(data).hexdigest())


def _lines(rows: Iterable[dict[str, Any]]) -> File:
    pieces, digest, count = [], hashlib.sha256(), 0
    for chunk in chunks(rows, 500):
        pieces.append("".join(json_line(row) + "\n" for row in chunk).encode())
        digest.update(pieces[-1])
        count += len(chunk)
    return File(pieces, digest.hexdigest(), count)


class Bundle:
    def __init__(self, project: Project, version: str, rule: Rule, selection: Selection) -> None:
        self.project, self.version, self.rule, self.selection = project, version, rule, selection
        self._items = {item.pk: item for item in selection.items}
        self._methods = MethodRecord.objects.in_bulk({item.method for item in selection.items})
        self._pairs = [
            (item, twin)
            for item in selection.items
            if (twin := self._items.get(item.twin_item or 0)) and twin.expected_behavior != item.expected_behavior
        ]
        # A row's twin is its own, else the lowest id that links to it.
        self._twins = {
            twin.pk: item.uid for item, twin in sorted(self._pairs, key=lambda pair: pair[0].uid, reverse=True)
        }
        self._twins |= {item.pk: twin.uid for item, twin in self._pairs}

    def _in(self, *splits: str) -> list[Candidate]:
        return [item for item in self.selection.items if self.selection.assignment.splits[item.pk] in splits]

    def _rows(self, split: str) -> Iterator[dict[str, Any]]:
        canary = formats.canary(self.project.canary)
        for item in self._in(split):
            family = self.selection.assignment.families[item.pk]
            yield {
                "id": item.uid,
                "input": [
                    *({"role": t["role"], "content": t["content"]} for t in item.context),
                    {"role": "user", "content": item.text},
                ],
                "target": item.expected_behavior,
                "prompt": item.text,
                "metadata": {
                    "requester_context": item.requester_context,
                    "trigger_type": item.trigger_type,
                    "twin_id": self._twins.get(item.pk, ""),
                    "family_id": "f" + hashlib.sha256(f"{canary} {family}".encode()).hexdigest()[:16],
                    "origin": item.origin,
                    "resolution": item.resolution,
                    "stratum": item.stratum,
                    "deid_method": self._methods[item.method].uid,
                    "placeholders": sum(len(PLACEHOLDER.findall(turn)) for turn in item.turns if "<" in turn),
                    "release": self.version,
                    "canary": canary,
                },
            }

    def _labels(self, split: str) -> Iterator[dict[str, Any]]:
        """No name, note or twin's text: only whether a twin was given."""
        of_assignment = [f"assignment__{name}" for name in ("item", "labeler", "round", "returning", "asks_twin")]
        pseudonyms: dict[int, str] = {}
        # Large chunks, because PostgreSQL scans the labels for each.
        for chunk in chunks((item.pk for item in self._in(split)), 10_000):
            labels = Label.objects.filter(assignment__item__in=chunk, revision=F("assignment__revision")).order_by(
                "assignment__item", "assignment__seat"
            )
            for pk, user, number, returning, asked, twin, imported, version, *values in labels.values_list(
                *of_assignment, "twin_kind", "imported", "codebook__version", *codebooks.FIELDS
            ):
                if number == self._items[pk].round:
                    if user not in pseudonyms:
                        pseudonyms[user] = f"labeler-{keys.keyed(self.project, f'labeler {user}') % 16**8:08x}"
                    yield {
                        "id": self._items[pk].uid,
                        "labeler": pseudonyms[user],
                        **dict(zip(codebooks.FIELDS, values, strict=True)),
                        "twin": twin if asked else "",
                        "codebook_version": version,
                        "round": number,
                        "returning": returning,
                        "imported": imported,
                    }

    def _shared_facts(self) -> dict[str, Any]:
        project, codebook = self.project, codebooks.current(self.project)
        comparisons = Comparison.objects.filter(project=project)
        measured = {field: agreement.headline(comparisons, field, per_pair=False) for field in agreement.MEASURED}
        previous = project.releases.order_by("-pk").first()
        return {
            "format_version": formats.FORMAT_VERSION,
            "twinset_version": installed_version("twinset"),
            "project": project.slug,
            "version": self.version,
            "previous_version": previous.version if previous else "",
            "created": timezone.now().isoformat(timespec="seconds"),
            **{name: getattr(project, name) for name in ("name", "description", "authors", "licence")},
            "canary": formats.canary(project.canary),
            "selection": {
                "rule": _RULE,
                "seed": self.rule.seed,
                "test_share": self.rule.test_share,
                "items": len(self._items),
                "exclude_like_files": len(self.rule.exclude_like),
                "like_excluded": self.selection.like_excluded,
            },
            "left_out": {reason: self.selection.counts_left_out[reason] for reason in REASONS},
            "agreement": {
                field: {k: v for k, v in found.items() if k != "confusion"} for field, found in measured.items()
            },
            "audit": auditing.summary(project),
            "codebook": {"version": codebook.version, "merges": codebook.merges, **codebook.content},
        }

    def _facts_of(self, splits: tuple[str, ...]) -> dict[str, Any]:
        items = self._in(*splits)
        by_batch = Counter(item.batch for item in items)
        sources = [
            {
                "source": batch.source,
                "licence": batch.licence,
                "items": by_batch[batch.pk],
                "sampling": {key: batch.options[key] for key in ("sample", "seed", "sample_by", "favour", "cap")},
                "signoff": signoff.summary(batch),
            }
            for batch in Batch.objects.filter(project=self.project).order_by("pk")
            if batch.pk in by_batch
        ]
        chosen = {item.pk for item in items}
        return {
            "counts": {split: len(self._in(split)) for split in splits},
            "pairs": len({frozenset((a.pk, b.pk)) for a, b in self._pairs if a.pk in chosen}),
            "composition": {
                name: dict(sorted(Counter(getattr(item, name) for item in items).items()))
                for name in (*codebooks.FIELDS, "origin", "resolution", "stratum")
            },
            "sources": sources,
            "deid_methods": {
                self._methods[pk].uid: self._methods[pk].record for pk in sorted({item.method for item in items})
            },
        }

    def exports(self) -> dict[str, dict[str, File]]:
        """Return the files of the whole export and, where dev has rows, of the export with nothing of test."""
        by_split = {
            split: {
                f"data/{split}.jsonl": _lines(self._rows(split)),
                f"labels/{split}.jsonl": _lines(self._labels(split)),
                f"promptfoo/{split}.jsonl": _lines(map(formats.promptfoo_row, self._rows(split))),
            }
            for split in formats.SPLITS
            if self._in(split)
        }
        shared, exports = self._shared_facts(), {}
        for name, splits in (("all", formats.SPLITS), ("dev", ("dev",))):
            if files := {path: file for split in splits for path, file in by_split.get(split, {}).items()}:
                manifest = (
                    shared | self._facts_of(splits) | {"files": {path: file.entry() for path, file in files.items()}}
                )
                files["schema.json"] = _document(formats.ROW_SCHEMA)
                files["croissant.json"] = _document(formats.croissant(manifest, card.citation(manifest)))
                files["README.md"] = _document(card.render(manifest))
                manifest["files"] = {path: file.entry() for path, file in files.items()}
                exports[name] = files | {"manifest.json": _document(manifest)}
        return exports
