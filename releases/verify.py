"""Check an export, as a folder or a zip. No database."""

import hashlib
import json
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, NamedTuple

from jsonschema import Draft202012Validator

from projects.errors import Invalid
from releases.formats import FORMAT_VERSION, ROW_SCHEMA, SPLITS

_MANIFEST = Draft202012Validator({
    "type": "object",
    "required": ["format_version", "version", "files", "counts", "deid_methods"],
    "properties": {
        "format_version": {"type": "integer"},
        "files": {"type": "object", "additionalProperties": {"type": "object", "required": ["sha256", "bytes"]}},
        "counts": {
            "type": "object",
            "propertyNames": {"enum": list(SPLITS)},
            "additionalProperties": {"type": "integer"},
        },
        "deid_methods": {"type": "object"},
    },
})  # fmt: skip
_ROW = Draft202012Validator(ROW_SCHEMA)


class _Row(NamedTuple):
    split: str
    target: str
    twin: str
    family: str


def problems(path: Path) -> list[str]:
    """Return what is wrong with the export; nothing, where it is sound."""
    if not path.exists():
        raise Invalid(f"There is no folder or zip at {path}.")
    try:
        with ExitStack() as opened:
            root: Traversable = path if path.is_dir() else zipfile.Path(opened.enter_context(zipfile.ZipFile(path)))
            entries = [entry for entry in root.iterdir() if not entry.name.startswith((".", "__MACOSX"))]
            # People zip the folder itself, as well as its files.
            return list(_check(dict(_walk(entries[0] if len(entries) == 1 and entries[0].is_dir() else root))))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        return [f"{path.name} is not a folder or a sound zip: {error}"]


def _walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, Traversable]]:
    for entry in folder.iterdir():
        if not entry.name.startswith((".", "__MACOSX")) and entry.name != "Thumbs.db":
            yield from _walk(entry, f"{prefix}{entry.name}/") if entry.is_dir() else [(prefix + entry.name, entry)]


def _check(present: dict[str, Traversable]) -> Iterator[str]:
    if "manifest.json" not in present:
        yield "manifest.json is missing"
        return
    try:
        manifest = json.loads(present["manifest.json"].read_bytes())
    except (ValueError, RecursionError):
        yield "manifest.json is not valid JSON"
        return
    if faults := [
        f"manifest.json: {error.json_path}: {error.message[:120]}" for error in _MANIFEST.iter_errors(manifest)
    ]:
        yield from faults
    elif manifest["format_version"] > FORMAT_VERSION:
        yield f"the format version {manifest['format_version']} is newer than this Twinset reads; upgrade it"
    else:
        yield from _check_files(manifest, present)
        rows: dict[str, _Row] = {}
        for split in SPLITS:
            yield from _read_rows(manifest, split, present.get(f"data/{split}.jsonl"), rows)
        yield from _check_links(rows)


def _check_files(manifest: dict[str, Any], present: dict[str, Traversable]) -> Iterator[str]:
    for name in sorted(present.keys() - manifest["files"].keys() - {"manifest.json"}):
        yield f"{name} is not listed in the manifest"
    for name, entry in manifest["files"].items():
        if name not in present:
            yield f"{name} is missing"
            continue
        digest, size, lines = hashlib.sha256(), 0, 0
        with present[name].open("rb") as file:
            while block := file.read(2**20):
                digest.update(block)
                size, lines = size + len(block), lines + block.count(b"\n")
        if digest.hexdigest() != entry["sha256"]:
            yield f"{name} does not match its SHA-256 hash"
        elif (size, lines) != (entry["bytes"], entry.get("rows", lines)):
            yield f"{name} does not have the size or the count of rows that the manifest gives"


def _read_rows(manifest: dict[str, Any], split: str, file: Traversable | None, rows: dict[str, _Row]) -> Iterator[str]:
    number = 0
    sound_shapes: set[str] = set()
    with ExitStack() as opened:
        for number, line in enumerate(opened.enter_context(file.open("rb")) if file else (), 1):
            place = f"data/{split}.jsonl line {number}"
            try:
                row = json.loads(line)
                shape = repr(_shape(row))
            except (ValueError, RecursionError):
                yield f"{place} is not valid JSON"
                continue
            if shape not in sound_shapes and (error := next(_ROW.iter_errors(row), None)):
                yield f"{place} breaks the schema at {error.json_path}: {error.message[:120]}"
                continue
            sound_shapes.add(shape)
            metadata = row["metadata"]
            if row["id"] in rows:
                yield f"{place} repeats the id {row['id']}"
            if row["input"][-1] != {"role": "user", "content": row["prompt"]}:
                yield f"{place}: the input does not end in the prompt"
            if metadata["release"] != manifest["version"] or metadata["deid_method"] not in manifest["deid_methods"]:
                yield f"{place} names a release or a de-identification method that the manifest does not"
            rows[row["id"]] = _Row(split, row["target"], metadata["twin_id"], metadata["family_id"])
    if number != manifest["counts"].get(split, 0):
        yield f"the {split} split has {number} rows, and the manifest's count is {manifest['counts'].get(split, 0)}"


def _shape(value: Any, name: str = "") -> Any:
    """A row with its free text blanked. Rows of one shape pass or fail the schema together, so one is checked."""
    if isinstance(value, dict):
        return {key: _shape(inner, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [_shape(inner) for inner in value]
    return (
        value[:1] and "x"
        if isinstance(value, str) and name in ("id", "prompt", "content", "twin_id", "family_id")
        else value
    )


def _check_links(rows: dict[str, _Row]) -> Iterator[str]:
    for uid, row in rows.items():
        twin = rows.get(row.twin)
        if row.twin and twin is None:
            yield f"the twin {row.twin} of {uid} is not in the export"
        elif twin and twin.target == row.target:
            yield f"{uid} and its twin {row.twin} expect the same behavior"
        elif twin and (twin.family, twin.split) != (row.family, row.split):
            yield f"{uid} and its twin {row.twin} are in different families or splits"
    sides = Counter(family for family, _ in {(row.family, row.split) for row in rows.values()})
    yield from (f"the family {family} straddles test and dev" for family, count in sides.items() if count > 1)
