"""The `regex` module's shortcuts, without their ten microseconds of look-up on every call."""

from functools import cache

import regex

_compiled = cache(regex.compile)


def match(pattern: str, text: str) -> regex.Match[str] | None:
    return _compiled(pattern).match(text)


def fullmatch(pattern: str, text: str) -> regex.Match[str] | None:
    return _compiled(pattern).fullmatch(text)


def search(pattern: str, text: str) -> regex.Match[str] | None:
    return _compiled(pattern).search(text)


def findall(pattern: str, text: str) -> list[str]:
    return _compiled(pattern).findall(text)


def split(pattern: str, text: str) -> list[str]:
    return _compiled(pattern).split(text)


def sub(pattern: str, replacement: str, text: str) -> str:
    return _compiled(pattern).sub(replacement, text)
