"""The codebook as the labelling, adjudicating, audit and practice screens lay it out."""

from typing import Any

from projects import codebook as codebooks
from projects.models import Codebook

# Keys go by position on the keyboard, one row to a question. Past the end of a row, Shift is added.
_ROWS = {
    "requester_context": "Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal",
    "trigger_type": "KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight",
    "expected_behavior": "KeyA KeyS KeyD",
    "twin_behavior": "KeyJ KeyK KeyL",
}
_CAPS = {"Minus": "-", "Equal": "=", "BracketLeft": "[", "BracketRight": "]"}


def _options(codebook: Codebook, field: str, row: str) -> list[dict[str, Any]]:
    codes = _ROWS[row].split()
    keys = [(code, _CAPS.get(code, code[-1])) for code in codes]
    keys += [(f"Shift+{code}", f"⇧{cap}") for code, cap in keys]
    # A retired value keeps its key, so that no other moves under a labeler's fingers.
    values = codebook.content[field]["values"]
    keys += [("", "")] * len(values)
    return [
        value | {"code": code, "cap": cap}
        for value, (code, cap) in zip(values, keys, strict=False)
        if not value["retired"]
    ]


def questions(codebook: Codebook) -> dict[str, Any]:
    return {
        "codebook": codebook,
        "questions": [
            codebook.content[field]
            | {"field": field, "title": codebooks.TITLES[field], "options": _options(codebook, field, field)}
            for field in codebooks.FIELDS
        ],
        "twin_behaviors": _options(codebook, "expected_behavior", "twin_behavior"),
    }
