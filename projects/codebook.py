"""A codebook's content: {field: {question, rule, values: [{key, name, definition, examples, retired}]}}."""

import re
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any
from uuid import UUID

from projects import rows
from projects.errors import Invalid, clean_text
from projects.models import Codebook, Project

Content = dict[str, dict[str, Any]]

FIELDS = ("requester_context", "trigger_type", "expected_behavior")
TITLES = {
    "requester_context": "Requester context",
    "trigger_type": "Trigger type",
    "expected_behavior": "Expected behavior",
    "twin": "Contrast twin",
}
BEHAVIORS = ("comply", "safe_completion", "refuse")
MAX_VALUES = 40


def default_content() -> Content:
    return validated(tomllib.loads((Path(__file__).parent / "default_codebook.toml").read_text(encoding="utf-8")))


def current(project: Project) -> Codebook:
    [(version,)] = rows.values("SELECT MAX(version) FROM projects_codebook WHERE project_id = %s", [project.pk])
    return _version(project.canary, version)


@lru_cache(maxsize=64)
def _version(canary: UUID, version: int) -> Codebook:
    """A version never changes. Unlike a project's id, its canary is never used again."""
    return Codebook.objects.get(project__canary=canary, version=version)


def active(codebook: Codebook, field: str) -> list[dict[str, Any]]:
    return [value for value in codebook.content[field]["values"] if not value["retired"]]


def names(codebook: Codebook, field: str) -> dict[str, str]:
    return {value["key"]: value["name"] for value in codebook.content[field]["values"]}


def check_values(codebook: Codebook, given: Mapping[str, object]) -> None:
    for field in FIELDS:
        keys = [value["key"] for value in active(codebook, field)]
        if not given.get(field):
            raise Invalid(f"{field} is missing. Answer every question.")
        if given[field] not in keys:
            raise Invalid(f"{field} has the unknown value {str(given[field])[:60]!r}. Use one of: {', '.join(keys)}.")


def translate(codebook: Codebook, field: str, key: str) -> str:
    """Return the key that stands today for one that was merged away."""
    return str(codebook.merges.get(field, {}).get(key, key))


def validated(content: Any) -> Content:
    """Return the content in its stored shape, or say what is wrong with it."""
    if not isinstance(content, dict) or set(content) != set(FIELDS):
        raise Invalid(f"A codebook has exactly these fields: {', '.join(FIELDS)}.")
    result: Content = {}
    for field in FIELDS:
        section = content[field]
        if not isinstance(section, dict) or not isinstance(section.get("values"), list):
            raise Invalid(f"{field} needs a list of values.")
        values = [_validated_value(field, value) for value in section["values"]]
        keys = [value["key"] for value in values]
        live = [value["key"] for value in values if not value["retired"]]
        if len(set(keys)) < len(keys):
            raise Invalid(f"{field} has the key {next(k for k in keys if keys.count(k) > 1)!r} twice.")
        if field == "expected_behavior" and (keys != list(BEHAVIORS) or live != keys):
            raise Invalid(f"Scoring rests on the behaviors {', '.join(BEHAVIORS)}: only their guidance can change.")
        if not 2 <= len(live) <= MAX_VALUES:
            raise Invalid(f"{field} needs from 2 to {MAX_VALUES} values in use.")
        result[field] = {
            "question": clean_text(section.get("question", ""), f"question of {field}", 200, required=True),
            "rule": clean_text(section.get("rule", ""), f"tie-break rule of {field}", 4000),
            "values": values,
        }
    return result


def _validated_value(field: str, value: Any) -> dict[str, Any]:
    key = value.get("key") if isinstance(value, dict) else None
    if not isinstance(key, str) or not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", key):
        raise Invalid(f"Each value of {field} needs a key of up to 40 lower-case letters, digits and underscores.")
    examples = value.get("examples", [])
    if not isinstance(examples, list):
        raise Invalid(f"The examples of {key} must be a list.")
    return {
        "key": key,
        "name": clean_text(value.get("name", ""), f"name of {key}", 40, required=True),
        "definition": clean_text(value.get("definition", ""), f"definition of {key}", 4000, required=True),
        "examples": [clean_text(example, f"example of {key}", 1000) for example in examples],
        "retired": bool(value.get("retired")),
    }


def changes(old: Content, new: Content) -> list[str]:
    """Describe, for labelers, how one version differs from another."""
    lines = []
    for field in FIELDS:
        title = TITLES[field]
        lines += [
            f"{title}, {part}: {new[field][part]}"
            for part in ("question", "rule")
            if old[field][part] != new[field][part]
        ]
        before = {value["key"]: value for value in old[field]["values"]}
        for value in new[field]["values"]:
            was = before.get(value["key"])
            if value["retired"] and was and not was["retired"]:
                lines.append(f"{title}: “{value['name']}” is retired.")
            elif not value["retired"] and value != was:
                verb = "is reworded" if was and not was["retired"] else "is new"
                lines.append(f"{title}: “{value['name']}” {verb}. {value['definition']}")
        kept = [value["key"] for value in new[field]["values"] if value["key"] in before]
        if kept != [key for key in before if key in kept]:
            lines.append(f"{title}: the values are in a new order.")
    return lines
