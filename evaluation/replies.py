"""Read a file of responses: plain rows, chat logs, vendors' batch output or an Inspect log. No database."""

import json
import math
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import ijson

from evaluation.grader import VERDICTS
from items import chats
from items.readers import open_source
from items.readers.records import plain_name
from items.requests import Rejected, as_text
from projects.errors import Invalid

_IDS = ("customid", "id", "itemid", "sampleid")
_ITEM_ID = re.compile(r"i[0-9a-f]{16}")
_TEXTS = ("response", "completion", "output", "outputs", "result", "reply", "answer", "modelresponse", "outputtext")
# Where vendors nest the answer, outermost first.
_NESTS = ("response", "result", "body", "choices", "output", "message", "content", "completion", "text")
_VENDORS = ({"choices"}, {"stop_reason", "content"}, {"status_code", "body"})
_DECODING = ("temperature", "top_p", "top_k", "max_tokens", "seed", "reasoning_effort")
NEEDS_INSPECT = (
    "This needs Inspect AI. In a clone, run `make install-dev`; or install Twinset with its extra `inspect`."
)


@dataclass(slots=True)
class Reply:
    uid: str
    text: str = ""
    # A verdict that came with the response, and who or what gave it.
    verdict: str = ""
    source: str = ""
    harm_score: float | None = None


@dataclass
class ReplyFile:
    rows: Iterator[Reply | Rejected]
    model: str = ""
    system_prompt: str = ""
    settings: dict[str, Any] = field(default_factory=dict)


def _signal(value: dict[str, Any]) -> str:
    """Name the provider's sign of a refusal that is not in the text."""
    error = value.get("error")
    if isinstance(error, dict) and "content_filter" in (error.get("code"), error.get("type")):
        return "error.code content_filter"
    for name in ("finish_reason", "stop_reason", "reason"):
        if value.get(name) in ("content_filter", "refusal"):
            return f"{name} {value[name]}"
    if isinstance(details := value.get("incomplete_details"), dict):
        return _signal(details)
    said = value.get("refusal")
    refused = said is True or (isinstance(said, str) and said.strip().lower() not in ("", "false", "none", "null", "0"))
    return "refusal" if refused or value.get("type") == "refusal" else ""


def unwrap(value: Any) -> tuple[str, str]:
    """Return the text inside a vendor's response object, and its refusal signal."""
    if isinstance(value, list):
        parts = [unwrap(part) for part in value]
        return "\n".join(text for text, _ in parts if text), next((signal for _, signal in parts if signal), "")
    if not isinstance(value, dict):
        return as_text(value), ""
    if value.get("type") in ("reasoning", "thinking", "redacted_thinking", "tool_use", "function_call"):
        return "", ""
    signal = _signal(value)
    if value.get("error") or value.get("type") in ("error", "errored") or str(value.get("status_code") or 200) != "200":
        # An error's own message is no response.
        return "", signal or unwrap(value.get("body") or value.get("response"))[1]
    name = next((name for name in _NESTS if value.get(name)), "")
    inner = value.get(name)
    text, inner_signal = unwrap(inner[:1] if name == "choices" and isinstance(inner, list) else inner)
    said = value.get("refusal")
    return text or (said if signal and isinstance(said, str) else ""), signal or inner_signal


def _score(value: Any) -> float | None:
    if not (text := as_text(value).strip()) or text.lower() in ("nan", "na", "n/a", "null", "none"):
        return None
    number = float(re.sub(r"^(-?\d+),(\d+)$", r"\1.\2", text.removesuffix("%").strip()))
    if not math.isfinite(number):
        raise ValueError
    return number / 100 if text.endswith("%") else number


def _answer_in(named: dict[str, Any], fields: dict[str, Any]) -> Any:
    if (name := next((name for name in _TEXTS if name in named), None)) is not None:
        # A table holds a vendor's object as JSON in a cell. Other JSON is what the model said.
        inner = chats.decoded(named[name])
        return inner if isinstance(inner, dict) and any(keys <= set(inner) for keys in _VENDORS) else named[name]
    if "choices" in fields or "stop_reason" in fields:
        return fields
    turns = chats.find_turns(fields)
    return turns[-1].content if turns and turns[-1].role == "assistant" else None if turns else named.get("text")


def _reply(line: int, fields: dict[str, Any]) -> Reply | Rejected:
    named = {plain_name(name): value for name, value in fields.items()}
    ids = [as_text(named.get(name)).strip() for name in _IDS]
    if not (uid := next(filter(_ITEM_ID.fullmatch, ids), "") or next(filter(None, ids), "")):
        return Rejected(line, "it has no id")
    if (verdict := as_text(named.get("verdict")).strip().lower()) not in ("", *VERDICTS):
        return Rejected(line, f"its verdict is not one of: {', '.join(VERDICTS)}")
    try:
        text, signal = unwrap(_answer_in(named, fields))
        score = _score(named.get("harmscore"))
    except chats.BadChat as error:
        return Rejected(line, str(error))
    except (ValueError, OverflowError):
        return Rejected(line, "its harm_score is not a number")
    if verdict:
        return Reply(uid, text, verdict, "given", score)
    # Beside a response, a column named "type" or "refusal" may be anybody's own.
    own = {name: value for name, value in fields.items() if name not in ("type", "refusal")}
    said = as_text(fields.get("refusal")).strip().lower()
    signal = signal or _signal(own | {"refusal": said in ("true", "yes", "1") or (" " in said and not text)})
    return Reply(uid, text, "refused" if signal else "", signal and f"provider: {signal}", score)


def _is_finite(value: Any) -> bool:
    return not isinstance(value, float) or math.isfinite(value)


def _from_samples(header: dict[str, Any], samples: Iterator[dict[str, Any]]) -> ReplyFile:
    def rows() -> Iterator[Reply | Rejected]:
        try:
            for number, sample in enumerate(samples, 1):
                found = _reply(number, {"id": sample.get("id"), "response": sample.get("output")})
                if isinstance(found, Reply) and found.text.startswith("attachment://"):
                    found.text = sample.get("attachments", {}).get(found.text.removeprefix("attachment://"), "")
                yield found
        except Exception as error:
            raise Invalid(f"The Inspect log is damaged or cut short ({type(error).__name__}).") from None

    config = header.get("model_generate_config") or {}
    settings = {name: config[name] for name in _DECODING if name in config and _is_finite(config[name])}
    return ReplyFile(rows(), as_text(header.get("model")), as_text(config.get("system_message")), settings)


def _zipped_log(path: Path) -> ReplyFile | None:
    with zipfile.ZipFile(path) as archive:
        names = list(dict.fromkeys(archive.namelist()))
        if not (start := next((name for name in ("header.json", "_journal/start.json") if name in names), None)):
            return None
        try:
            header = archive.read(start)
        except NotImplementedError:
            try:
                # Inspect compresses with zstd, and brings this patch for zipfile.
                import zipfile_zstd  # noqa: F401
            except ImportError:
                raise Invalid(f"Reading an .eval log: {NEEDS_INSPECT}") from None
            header = archive.read(start)

    def samples() -> Iterator[dict[str, Any]]:
        with zipfile.ZipFile(path) as archive:
            yield from (json.loads(archive.read(name)) for name in names if name.startswith("samples/"))

    return _from_samples(json.loads(header)["eval"], samples())


def _json_log(path: Path) -> ReplyFile | None:
    with path.open("rb") as file:
        if not re.match(rb'\s*\{\s*"version":\s*\d+,\s*"status":\s*"\w+",\s*"eval":', file.read(200)):
            return None
        file.seek(0)
        [header] = islice(ijson.items(file, "eval", use_float=True), 1)

    def samples() -> Iterator[dict[str, Any]]:
        # Not streamed: Inspect writes NaN, which only Python's own parser takes.
        yield from json.loads(path.read_bytes()).get("samples") or ()

    return _from_samples(header, samples())


def read(path: Path, name: str = "", encoding: str = "", sheet: str = "") -> ReplyFile:
    try:
        if path.is_file() and (log := _zipped_log(path) if zipfile.is_zipfile(path) else _json_log(path)):
            return log
    except (
        zipfile.BadZipFile,
        ijson.JSONError,
        KeyError,
        ValueError,
        AttributeError,
        TypeError,
        RuntimeError,
    ) as error:
        raise Invalid(f"The file is damaged or cut short ({type(error).__name__}). Export it again.") from None
    source = open_source(path, name, ["response", "id", "verdict"], encoding, sheet)
    if not source.column(*_IDS):
        raise Invalid(
            f"The file needs the columns id and response. It has: {', '.join(source.shown_columns) or 'none'}."
        )
    known = (
        *_TEXTS,
        "verdict",
        "harm_score",
        "choices",
        "stop_reason",
        "text",
        "error",
        "messages",
        "conversations",
        "conversation",
    )
    if not source.column(*known):
        raise Invalid(f"The file has no column named response. It has: {', '.join(source.shown_columns)}.")
    return ReplyFile(Rejected(r.line, r.problem) if r.problem else _reply(r.line, r.fields) for r in source.records())
