"""Fetch the name model and convert it, once. This is the only part of the scrub that may use the network."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from deid.errors import ModelError

DEFAULT_MODEL = "dslim/bert-base-NER-uncased"
_REVISIONS = {DEFAULT_MODEL: "301540b48433e31000058882c971ddd7bc726547"}
_FILES = ["config.json", "tokenizer_config.json", "vocab.txt", "model.safetensors"]
_GRAPH_VERSION = 1
_WAY_ON = (
    "Set TWINSET_NAME_MODEL to a local folder that holds the model, "
    "or use --deid patterns, which needs no model and misses more names."
)


@dataclass(frozen=True)
class NameModel:
    name: str
    revision: str
    folder: Path


def prepare(name: str = DEFAULT_MODEL) -> NameModel:
    """Return the converted model for a hub name or a folder, downloading it if need be."""
    source = Path(name).expanduser()
    if source.is_dir():
        if missing := [file for file in _FILES if not (source / file).is_file()]:
            raise ModelError(f"The model folder {name} lacks {', '.join(missing)}. {_WAY_ON}")
        with (source / "model.safetensors").open("rb") as weights:
            revision = hashlib.file_digest(weights, "sha256").hexdigest()
        name = source.resolve().name
    elif name in _REVISIONS and _converted(_REVISIONS[name]).is_dir():
        revision = _REVISIONS[name]
    else:
        source = download(name)
        revision = source.name
    if not _converted(revision).is_dir():
        _convert(source, _converted(revision))
    return NameModel(name, revision, _converted(revision))


def _converted(revision: str) -> Path:
    cache = Path(os.environ.get("TWINSET_CACHE") or user_cache_path("twinset"))
    return cache / f"names-{revision}-{_GRAPH_VERSION}"


def download(name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    revision = _REVISIONS.get(name)
    try:
        for file in _FILES:
            path = try_to_load_from_cache(name, file, revision=revision)
            if not isinstance(path, str):
                path = hf_hub_download(name, file, revision=revision)
    except Exception as error:
        raise ModelError(f"The name model {name} can't be downloaded ({type(error).__name__}). {_WAY_ON}") from error
    return Path(str(path)).parent


def _convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_text(encoding="utf-8"))
    if config.get("model_type") != "bert" or not any("PER" in label for label in config.get("id2label", {}).values()):
        raise ModelError(f"The name model must be a BERT token classifier with PER labels. {_WAY_ON}")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        staged = Path(scratch, "model")
        staged.mkdir()
        for file in _FILES[:-1]:
            shutil.copyfile(source / file, staged / file)
        # Converting takes about a gigabyte for a moment, which a process of its own gives back.
        script = "import sys, pathlib, deid.graph; deid.graph.build(*map(pathlib.Path, sys.argv[1:]))"
        command = [sys.executable, "-c", script, str(source), str(staged / "model.onnx")]
        done = subprocess.run(command, capture_output=True, text=True, check=False)  # noqa: S603
        if done.returncode:
            raise ModelError(f"The name model can't be converted: {done.stderr.strip()[-200:]} {_WAY_ON}")
        try:
            staged.rename(target)
        except OSError:
            if not target.is_dir():
                raise
