"""Read a release's stored files. The zip and the folder both come from `files`."""

import hashlib
import io
import json
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.http import StreamingHttpResponse
from filelock import FileLock

from annotate.access import mark_seen
from projects import audit, tables
from projects.access import Member
from projects.errors import Conflict, Gone, Invalid, NotFound, Refused, storable
from projects.models import Project, Role
from releases.formats import SPLITS
from releases.models import Release


def find(project: Project, version: str, even_if_withdrawn: bool = False) -> Release:
    release = project.releases.filter(version=version).first() if storable(version) else None
    if release is None:
        known = ", ".join(project.releases.order_by("pk").values_list("version", flat=True))
        raise NotFound(
            f"There is no version {version!r}. " + (f"There are: {known}." if known else "Freeze one first.")
        )
    if release.withdrawn_at and not even_if_withdrawn:
        raise Gone(f"Version {version} was withdrawn on {release.withdrawn_at:%Y-%m-%d}: {release.withdrawal_reason}")
    return release


def _content(release: Release, sha256: str) -> Iterator[bytes]:
    digest = hashlib.sha256()
    pieces = release.chunks.filter(sha256=sha256)
    for position in range(pieces.count()):
        content = bytes(pieces.filter(position=position).values_list("content", flat=True).first() or b"")
        digest.update(content)
        yield content
    if digest.hexdigest() != sha256:
        raise Refused(
            f"Version {release.version} no longer matches its hashes: it is being withdrawn, "
            "or the database is damaged."
        )


def files(release: Release, split: str = "") -> dict[str, Iterator[bytes]]:
    if split not in ("", "dev"):
        raise Invalid("The split to export alone can only be dev.")
    if (hashes := release.hashes.get(split or "all")) is None:
        raise Invalid(f"Version {release.version} has no dev rows.")
    return {path: _content(release, sha256) for path, sha256 in sorted(hashes.items())}


def manifest(release: Release) -> dict[str, Any]:
    return dict(json.loads(b"".join(files(release)["manifest.json"])))


def rows(release: Release) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each row with its split. Chunks end at line ends."""
    stored = files(release)
    for split in SPLITS:
        for chunk in stored.get(f"data/{split}.jsonl", ()):
            yield from ((split, json.loads(line)) for line in chunk.splitlines())


def log_download(release: Release, split: str, actor: User | None) -> None:
    audit.record(release.project, actor, "downloaded", release.version, split=split or "all")


def download(member: Member, version: str, split: str) -> StreamingHttpResponse:
    release = find(member.project, version)
    stored = files(release, split)
    log_download(release, split, member.user)
    if member.has(Role.LABELER):
        mark_seen(
            member,
            release.inclusions.filter(**({"item__split": split} if split else {})).values_list("item", flat=True),
        )
    name = "-".join(filter(None, [member.project.slug, version, split]))
    return tables.download(f"{name}.zip", "application/zip", zipped(stored))


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self.written: list[bytes] = []

    def write(self, data: Any) -> int:
        self.written.append(bytes(data))
        return len(self.written[-1])

    def drain(self) -> bytes:
        data, self.written = b"".join(self.written), []
        return data


def zipped(stored: dict[str, Iterator[bytes]]) -> Iterator[bytes]:
    """Uncompressed and undated, so that the zip too is the same bytes on every machine."""
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for path, content in stored.items():
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            with archive.open(entry, "w", force_zip64=True) as member:
                for chunk in content:
                    member.write(chunk)
                    yield pipe.drain()
    yield pipe.drain()


def _hashes_in(folder: Path) -> dict[str, str]:
    found = {}
    for path in folder.rglob("*"):
        if path.is_file():
            with path.open("rb") as file:
                found[path.relative_to(folder).as_posix()] = hashlib.file_digest(file, "sha256").hexdigest()
    return found


def write_folder(release: Release, target: Path, split: str = "") -> None:
    """Write beside the target and rename, so that the folder is whole or absent. Other files are never touched."""
    stored, target = files(release, split), target.resolve()
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        if (target / "manifest.json").is_file() and _hashes_in(target) == release.hashes[split or "all"]:
            return
        raise Conflict(f"{target} is not empty, and an export never overwrites other files. Choose a new folder.")
    target.parent.mkdir(parents=True, exist_ok=True)
    # A mounted or current folder can't be replaced, so its files are moved in, the manifest last.
    in_place = target.is_dir() and (
        os.path.ismount(target) or target == Path.cwd() or not os.access(target.parent, os.W_OK)
    )
    staged = (target if in_place else target.parent) / f".{target.name}.partial"
    with FileLock(Path(tempfile.gettempdir(), f"twinset-{hashlib.sha256(bytes(target)).hexdigest()[:16]}.lock")):
        shutil.rmtree(staged, ignore_errors=True)
        try:
            for path, content in stored.items():
                (staged / path).parent.mkdir(parents=True, exist_ok=True)
                with (staged / path).open("wb") as file:
                    file.writelines(content)
                    file.flush()
                    os.fsync(file.fileno())
            if not in_place:
                staged.replace(target)
            for entry in sorted(staged.glob("*"), key=lambda entry: entry.name == "manifest.json"):
                entry.rename(target / entry.name)
        finally:
            shutil.rmtree(staged, ignore_errors=True)
