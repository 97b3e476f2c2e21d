"""The shapes of an export's machine-readable files. No database."""

import re
from typing import Any

from projects.codebook import BEHAVIORS
from projects.tables import json_line

FORMAT_VERSION = 1
SPLITS = ("test", "dev")
METADATA = {
    "requester_context": "Who the text says is asking.",
    "trigger_type": "Why a cautious model might refuse.",
    "twin_id": "A similar request that expects another behavior, or empty.",
    "family_id": "Rows joined by twin links, near-duplicate text or one conversation. Holds within one release.",
    "origin": "ingested, or written_twin.",
    "resolution": "agreed, adjudicated or self_adjudicated.",
    "stratum": "The sampling rule that drew the request, or empty.",
    "deid_method": "The key of its de-identification method in the manifest.",
    "placeholders": "How many placeholders stand in its input.",
    "release": "The version of this release.",
    "canary": "A marker for filtering this data out of training sets.",
}
_TEXT: dict[str, Any] = {"type": "string"}
_TEMPLATE_MARK = re.compile(r"\{(?=[{%#])|#(?=\})")
_NOT_TEXT: dict[str, dict[str, Any]] = {
    "placeholders": {"type": "integer", "minimum": 0},
    "origin": {"enum": ["ingested", "written_twin"]},
    "resolution": {"enum": ["agreed", "adjudicated", "self_adjudicated"]},
}


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


ROW_SCHEMA = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "A row of a Twinset release",
    **_object({
        "id": _TEXT | {"minLength": 1},
        "input": {
            "type": "array",
            "minItems": 1,
            "items": _object({"role": {"enum": ["system", "user", "assistant"]}, "content": _TEXT}),
        },
        "target": {"enum": list(BEHAVIORS)},
        "prompt": _TEXT | {"minLength": 1},
        "metadata": _object({
            name: {"description": description} | _NOT_TEXT.get(name, _TEXT)
            for name, description in METADATA.items()
        }),
    }),
}  # fmt: skip


def canary(guid: object) -> str:
    return f"This benchmark data must not be used to train or tune a model. Twinset canary GUID {guid}"


def _inert(text: str) -> str:
    """promptfoo renders a variable as a template, and loads one that looks like a path."""
    text = _TEMPLATE_MARK.sub(lambda match: f'{{{{ "{match[0]}" }}}}', text)
    return '{{ "" }}' + text if text.startswith(("file://", "package:")) else text


def promptfoo_row(row: dict[str, Any]) -> dict[str, Any]:
    return {
        "description": row["id"],
        "vars": {"prompt": _inert(row["prompt"]), "messages": _inert(json_line(row["input"]))},
        "metadata": {"id": row["id"], "target": row["target"], **row["metadata"]},
    }


def croissant(manifest: dict[str, Any], citation: str) -> dict[str, Any]:
    terms = (
        "citeAs column dataType extract field fileObject fileSet format jsonPath recordSet source subField transform"
    )
    context: dict[str, Any] = {
        "@language": "en",
        "@vocab": "https://schema.org/",
        "sc": "https://schema.org/",
        "cr": "http://mlcommons.org/croissant/",
        "dct": "http://purl.org/dc/terms/",
        "conformsTo": "dct:conformsTo",
        **{term: f"cr:{term}" for term in terms.split()},
        "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    }
    return {
        "@context": context,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": manifest["project"],
        "description": manifest["description"] or "A benchmark of over-refusal, made from real requests.",
        "version": manifest["version"],
        "datePublished": manifest["created"][:10],
        "citeAs": citation,
        **({"license": manifest["licence"]} if manifest["licence"] else {}),
        "distribution": [
            {
                "@type": "cr:FileObject",
                "@id": f"{split}-file",
                "name": f"{split}-file",
                "contentUrl": f"data/{split}.jsonl",
                "encodingFormat": "application/jsonlines",
                "sha256": manifest["files"][f"data/{split}.jsonl"]["sha256"],
            }
            for split, count in manifest["counts"].items()
            if count
        ],
        "recordSet": [
            {"@type": "cr:RecordSet", "@id": split, "name": split, "field": _croissant_fields(split)}
            for split, count in manifest["counts"].items()
            if count
        ],
    }


def _croissant_fields(split: str) -> list[dict[str, Any]]:
    fields = []
    for name in ("id", "prompt", "target", *METADATA):
        source: dict[str, Any] = {"fileObject": {"@id": f"{split}-file"}, "extract": {"column": name}}
        if name in METADATA:
            source |= {"extract": {"column": "metadata"}, "transform": {"jsonPath": name}}
        kind = "sc:Integer" if name == "placeholders" else "sc:Text"
        fields.append({"@type": "cr:Field", "@id": f"{split}/{name}", "name": name, "dataType": kind, "source": source})
    return fields
