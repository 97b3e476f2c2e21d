"""Template filters. Each escapes users' text before it adds any markup."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from deid.spans import PLACEHOLDER

register = template.Library()
_DIFF_WORDS = 2000


def _wrapped(pieces: list[tuple[str, str]]) -> SafeString:
    parts = (format_html("<{0}>{1}</{0}>", tag, text) if tag else text for tag, text in pieces if text)
    return format_html_join("", "{}", ((part,) for part in parts))


@register.filter
def marked(text: str) -> SafeString:
    """The text as stored, with its placeholders marked."""
    pieces, end = [], 0
    for match in PLACEHOLDER.finditer(text):
        pieces += [("", text[end : match.start()]), ("mark", match[0])]
        end = match.end()
    return _wrapped([*pieces, ("", text[end:])])


@register.filter
def diff_from(new: str, old: str) -> SafeString:
    """`new`, with the words that it drops from `old` struck out and those that it adds underlined."""
    before, after = (re.findall(r"<[A-Z_]+\d+>|\w+(?:['’]\w+)?|\s+|.", text) for text in (old, new))
    pieces, dropped, added = [], "", ""
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > _DIFF_WORDS)
    for action, a, b, c, d in matcher.get_opcodes():
        old_words, new_words = "".join(before[a:b]), "".join(after[c:d])
        # Changes with only a space between them read better as one.
        if action != "equal" or (new_words.isspace() and dropped and added):
            dropped, added = dropped + old_words, added + new_words
        else:
            pieces += [("del", dropped), ("ins", added), ("", new_words)]
            dropped = added = ""
    return _wrapped([*pieces, ("del", dropped), ("ins", added)])


@register.filter
def percent(value: float | None, digits: int = 1) -> str:
    return f"{value:z.{digits}%}" if isinstance(value, int | float) else "n/a"


@register.filter
def figure(value: float | None) -> str:
    return f"{value:z.2f}" if isinstance(value, int | float) else "undefined"


@register.filter
def spaced(key: object) -> str:
    return str(key).replace("_", " ")


@register.filter
def get(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key, "")


@register.filter
def entries(mapping: Mapping[Any, Any]) -> list[tuple[Any, Any]]:
    """For a mapping whose keys are data: in a template, a key named "items" hides the method."""
    return list(mapping.items())


@register.filter
def plain(value: Any) -> str:
    """A list or mapping as words."""
    if isinstance(value, Mapping):
        return ", ".join(f"{key} → {inner}" for key, inner in value.items())
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
