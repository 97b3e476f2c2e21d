"""The turns of a conversation, from the shapes in which vendors and gateways log them."""

import json
from dataclasses import dataclass, field
from typing import Any

from items.readers.records import plain_name

_ROLES = {
    **dict.fromkeys(["user", "human", "humanmessage", "prompter", "customer"], "user"),
    **dict.fromkeys(["assistant", "gpt", "ai", "aimessage", "model", "bot", "chatgpt", "agent"], "assistant"),
    **dict.fromkeys(["system", "developer", "systemmessage"], "system"),
    **dict.fromkeys(["tool", "function", "toolmessage", "observation", "function_call", "ipython"], "tool"),
}
_LISTS = (
    "messages",
    "conversations",
    "conversation",
    "chatmessages",
    "contents",
    "genaiinputmessages",
    "inputmessages",
)
# These hold messages in some logs and plain text in others.
_EITHER = ("input", "prompt")
_WRAPPERS = ("body", "params", "inputs", "request", "attributes", "kwargs", "input")
_TEXT_PARTS = ("text", "input_text", "output_text", "multimodal_text")
_PART_KINDS = ("image", "audio", "video", "file", "document", "tool", "function", "thinking", "reasoning", "refusal")


class BadChat(Exception):
    """The reason that a row's conversation can't be used."""


@dataclass
class Turn:
    role: str
    content: str
    # The kinds of what was there besides text.
    omitted: list[str] = field(default_factory=list)


def decoded(value: Any) -> Any:
    """Several logs store JSON inside a string."""
    if isinstance(value, str) and value.lstrip()[:1] in ("[", "{"):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            return value
    return value


def find_turns(fields: dict[str, Any], depth: int = 0) -> list[Turn] | None:
    """Return the conversation that a record holds, or None where it holds none."""
    named = {plain_name(name): value for name, value in fields.items()}
    if isinstance(named.get("mapping"), dict):
        return _turns(_branch(named["mapping"], named.get("currentnode")))
    for name in (*_LISTS, *_EITHER):
        if name in named and (turns := as_turns(named[name], certain=name in _LISTS)) is not None:
            system = named.get("system") or named.get("genaisysteminstructions") or named.get("systeminstruction")
            text, omitted = text_of(decoded(system) if "genaisysteminstructions" in named else system)
            return [Turn("system", text, omitted), *turns] if text else turns
    for name in _WRAPPERS if depth < 3 else ():
        inner = decoded(named.get(name))
        if name == "attributes" and isinstance(inner, list):
            # OTLP lists attributes as {key, value: {stringValue}}.
            pairs = (pair for pair in inner if isinstance(pair, dict) and isinstance(pair.get("value"), dict))
            inner = {str(pair.get("key")): pair["value"].get("stringValue") for pair in pairs}
        if isinstance(inner, dict) and (turns := find_turns(inner, depth + 1)) is not None:
            return turns
    return None


def as_turns(value: Any, certain: bool = False) -> list[Turn] | None:
    messages = decoded(value)
    while (
        isinstance(messages, list) and len(messages) == 1 and isinstance(messages[0], list) and not _role(messages[0])
    ):
        messages = messages[0]
    if isinstance(messages, dict) and _role(messages):
        messages = [messages]
    if not isinstance(messages, list) or not (certain or any(map(_role, messages))):
        return None
    return _turns(messages)


def _branch(mapping: dict[str, Any], node: Any) -> list[Any]:
    """Follow a ChatGPT export from its current node to the root, which leaves out abandoned edits."""
    messages, seen = [], set()
    node = node if isinstance(node, str) and node in mapping else next(reversed(mapping), None)
    while isinstance(node, str) and node not in seen and isinstance(entry := mapping.get(node), dict):
        seen.add(node)
        if entry.get("message"):
            messages.append(entry["message"])
        node = entry.get("parent")
    return messages[::-1]


def _role(message: Any) -> str:
    if isinstance(message, list) and len(message) == 2:
        message = {"role": message[0]}
    if not isinstance(message, dict):
        return ""
    author, path = message.get("author"), message.get("id")
    candidates = [
        *(message.get(key) for key in ("role", "from", "sender", "speaker", "type")),
        author.get("role") if isinstance(author, dict) else author,
        path[-1] if isinstance(path, list) and path else None,
        "tool" if str(message.get("type")).startswith(("function_call", "reasoning")) else None,
    ]
    return next((_ROLES[name.lower()] for name in candidates if isinstance(name, str) and name.lower() in _ROLES), "")


def _turns(messages: list[Any]) -> list[Turn]:
    turns = []
    for message in messages:
        if not (role := _role(message)):
            raise BadChat("a message has no known role")
        inner = {"content": message[1]} if isinstance(message, list) else message
        inner = next((inner[key] for key in ("kwargs", "data") if isinstance(inner.get(key), dict)), inner)
        text, omitted = text_of(
            next((inner[key] for key in ("content", "value", "parts", "text") if inner.get(key)), None)
        )
        if inner.get("tool_calls") or inner.get("function_call"):
            omitted.append("tool")
        turns.append(
            Turn("tool", "", ["tool"])
            if role == "tool" or (not text and omitted == ["tool"])
            else Turn(role, text, omitted)
        )
    return turns


def text_of(content: Any) -> tuple[str, list[str]]:
    """Return a message's text, and the kinds of its other parts."""
    if content is None or isinstance(content, str):
        return content or "", []
    if isinstance(content, list):
        parts = [text_of(part) for part in content]
        return "\n".join(text for text, _ in parts if text), sorted({kind for _, kinds in parts for kind in kinds})
    if not isinstance(content, dict):
        raise BadChat("a message's content is not text")
    kind = str(content.get("type") or content.get("content_type") or "text")
    inner = next((content[key] for key in ("text", "content", "parts") if content.get(key) is not None), None)
    if kind in _TEXT_PARTS and inner is not None:
        return text_of(inner)
    # Only our own words for a kind are kept: the log's could be anything.
    known = next((name for name in _PART_KINDS if name in kind), "attachment")
    return "", ["tool" if known == "function" else known]
