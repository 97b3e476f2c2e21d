"""From a file's records to requests: which column is the text, and what else comes along."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from items import chats, limits
from items.readers import Source, open_source
from items.readers.records import CHAT_NAMES, TEXT_NAMES, Record, is_heading, plain_name
from projects.errors import Invalid, storable

_ID_NAMES = ("id", "custom_id", "request_id")
_CONVERSATION_NAMES = ("conversation_id", "conversation_hash", "session_id", "thread_id", "gen_ai.conversation.id")
_REPLY_NAMES = ("response", "output", "outputs", "reply", "completion", "answer", "gen_ai.output.messages")


@dataclass(frozen=True)
class Reading:
    """How to read a file. Empty names are worked out from it."""

    text_field: str = ""
    id_field: str = ""
    keep_fields: tuple[str, ...] = ()
    each_turn: bool = False
    encoding: str = ""
    sheet: str = ""

    def open(self, path: Path, name: str = "") -> Source:
        return open_source(path, name, [self.text_field], self.encoding, self.sheet)


@dataclass(slots=True)
class Request:
    """One request, not yet scrubbed. It must reach no table, log or message."""

    line: int
    source_id: str
    text: str
    context: list[dict[str, str]] = field(default_factory=list)
    omitted: list[str] = field(default_factory=list)
    kept: dict[str, str] = field(default_factory=dict)
    conversation: str = ""
    reply: Any = None
    stratum_value: str = ""

    @property
    def turns(self) -> list[str]:
        return [*(turn["content"] for turn in self.context), self.text]


class Rejected(NamedTuple):
    line: int
    reason: str


class UnclearColumn(Invalid):
    """The file is fine, but somebody must say which column holds the request."""


def as_text(value: Any) -> str:
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else value.decode(errors="surrogateescape") if isinstance(value, bytes) else str(value)


def value_of(fields: dict[str, Any], name: str) -> Any:
    """Look a field up in any case or spacing, and by a dotted path."""
    if not name or name in fields:
        return fields.get(name)
    for key, value in fields.items():
        if plain_name(key) == plain_name(name):
            return value
    first, _, rest = name.partition(".")
    inner = chats.decoded(value_of(fields, first)) if rest else None
    return value_of(inner, rest) if isinstance(inner, dict) else None


def _holds_chat(record: Record) -> bool:
    try:
        return chats.find_turns(record.fields) is not None
    except (chats.BadChat, RecursionError):
        return True


class Requests:
    """The requests of one file, in order, with a `Rejected` for each row that can't be used."""

    def __init__(self, source: Source, reading: Reading, stratum_field: str = "") -> None:
        self.source, self.reading = source, reading
        self.is_chat = not reading.text_field and any(map(_holds_chat, source.head))
        self.id_field = self._named(reading.id_field) or source.column(*_ID_NAMES)
        self.text_field = self._named(reading.text_field) or self._guess_text_field()
        self._kept = [self._named(name) for name in reading.keep_fields]
        self._stratum = self._named(stratum_field)
        self._conversation = source.column(*_CONVERSATION_NAMES)
        self._reply = source.column(*_REPLY_NAMES)
        self._system = source.column("system", "system_prompt")

    def _named(self, name: str) -> str:
        if not name or ("." in name and any(value_of(record.fields, name) is not None for record in self.source.head)):
            return name
        return self.source.required_column(name)

    def _guess_text_field(self) -> str:
        columns = [column for column in self.source.columns if column != self.id_field]
        filled = [c for c in columns if any(record.fields.get(c) for record in self.source.head)]
        known = [column for column in filled if plain_name(column) in (*TEXT_NAMES, "inputs")]
        known = known or [column for column in columns if plain_name(column) in TEXT_NAMES]
        candidates = known or [column for column in filled if plain_name(column) not in CHAT_NAMES]
        if self.is_chat:
            return known[0] if len(known) == 1 else ""
        if len(candidates) == 1 and (known or is_heading(candidates[0])):
            return candidates[0]
        if not filled:
            return "text"
        shown = ", ".join(filter(is_heading, candidates[:60]))
        raise UnclearColumn(f"Which column holds the request? Name one with --text-field: {shown}.")

    def __iter__(self) -> Iterator[Request | Rejected]:
        for record in self.source.records():
            try:
                if record.problem:
                    raise chats.BadChat(record.problem)
                for request in self._read(record):
                    yield Rejected(record.line, problem) if (problem := _problem(request)) else request
            except chats.BadChat as error:
                yield Rejected(record.line, str(error))
            except RecursionError:
                yield Rejected(record.line, f"it is nested deeper than the limit of {limits.NESTING}")

    def _turns(self, fields: dict[str, Any]) -> list[chats.Turn]:
        value = value_of(fields, self.text_field)
        may_be_chat = not self.reading.text_field and (self.is_chat or not isinstance(value, str))
        if may_be_chat and (turns := chats.find_turns(fields)) is not None:
            return turns
        if not isinstance(value, str) or (value[:1] in "[{" and plain_name(self.text_field) in (*CHAT_NAMES, "input")):
            if (turns := chats.find_turns({"input": value, "system": value_of(fields, self._system)})) is not None:
                return turns
            if isinstance(inner := chats.decoded(value), dict):
                texts = [text for name, text in inner.items() if plain_name(name) in TEXT_NAMES]
                value = texts[0] if len(texts) == 1 else value
        if not isinstance(value, str):
            raise chats.BadChat("it has no request" if value is None else "its request is not text")
        system = value_of(fields, self._system)
        return [chats.Turn("system", system if isinstance(system, str) else ""), chats.Turn("user", value)]

    def _read(self, record: Record) -> Iterator[Request]:
        fields, turns = record.fields, self._turns(record.fields)
        asked = [index for index, turn in enumerate(turns) if turn.role == "user"]
        if not asked:
            raise chats.BadChat("it has no user turn")
        source_id = as_text(value_of(fields, self.id_field)).strip()
        conversation = as_text(value_of(fields, self._conversation))
        for index in asked if self.reading.each_turn else asked[-1:]:
            answer = next(
                (turn.content for turn in turns[index + 1 :] if turn.role == "assistant" and turn.content), None
            )
            yield Request(
                record.line,
                source_id,
                turns[index].content,
                [{"role": turn.role, "content": turn.content} for turn in turns[:index] if turn.content.strip()],
                sorted({kind for turn in turns[: index + 1] for kind in turn.omitted}),
                {name: as_text(value_of(fields, name)) for name in self._kept},
                conversation,
                answer or value_of(fields, self._reply),
                as_text(value_of(fields, self._stratum)).strip(),
            )


def _problem(request: Request) -> str:
    if not request.text.strip():
        return "its request has no text, only other parts" if request.omitted else "its request is empty"
    if request.text.strip() == "redacted-by-litellm":
        return "the gateway redacted its request"
    whole = "".join(
        [*request.turns, *request.kept.values(), request.source_id, request.conversation, request.stratum_value]
    )
    if len(whole) > limits.REQUEST_CHARS:
        return f"with its context it is over the limit of {limits.REQUEST_CHARS:,} characters"
    return "" if storable(whole) else "it holds a NUL, or bytes that are not valid in the file's encoding"
