import csv
import gzip
import io
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from items import limits
from items.requests import Reading, Rejected, Requests
from projects.errors import Invalid

TEXTS = ["Café “crème”, s'il vous plaît; merci", "NA", "null", "None", "007", "two\nlines", '  say "a<b"', "=1+1"]


def read(folder, content, name="file", **options):
    (path := folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    reading = Reading(**options)
    return list(Requests(reading.open(path), reading))


def table(texts=TEXTS, header=("id", "text"), **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([header, *enumerate(texts)])
    return out.getvalue()


def objects(texts=TEXTS):
    return [{"id": n, "text": text} for n, text in enumerate(texts)]


def lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def workbook():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in [["Export of May"], [], ["ID", " Text "], *enumerate(TEXTS)]:
        book.active.append(row)
    book.active.cell(book.active.max_row, 2).data_type = "s"
    book.save(out)
    return out.getvalue()


def parquet():
    pq.write_table(pa.Table.from_pylist(objects()), out := io.BytesIO())
    return out.getvalue()


FILES = {
    "clean.csv": table(),
    "bom.csv": table().encode("utf-8-sig"),
    "utf16.txt": table(delimiter="\t").encode("utf-16"),
    "cp1252.csv": table().encode("cp1252"),
    "semicolons.csv": table(delimiter=";"),
    "sep.csv": "sep=|\r\n" + table(delimiter="|"),
    "titled.csv": "Requests of May,\r\n,\r\n" + table(header=(" ID", "TEXT ")) + ",\r\n\r\n",
    "tabs.tsv": table(delimiter="\t", lineterminator="\n"),
    "zipped.csv.gz": gzip.compress(table().encode()),
    "array.json": json.dumps(objects(), indent=2),
    "wrapped.json": json.dumps({"data": objects()}),
    "lines.json": lines(objects()),
    "crlf.jsonl": "\ufeff" + lines(objects()).replace("\n", "\r\n\r\n"),
    "misnamed.csv": lines(objects()),
    "nameless": gzip.compress(lines(objects()).encode()),
    "book.xlsx": workbook(),
    "columns.parquet": parquet(),
}


@pytest.mark.parametrize("name", FILES)
def test_every_way_of_saving_gives_the_same_requests(tmp_path, name):
    found = read(tmp_path, FILES[name], name)
    assert [(row.source_id, row.text) for row in found] == [(str(n), text) for n, text in enumerate(TEXTS)]


@given(
    st.lists(
        st.text(st.characters(codec="utf-8", exclude_characters="\0\r"), min_size=1).filter(str.strip), min_size=1
    ),
    st.sampled_from([",", ";", "\t", "jsonl"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_text_survives_the_round_trip(tmp_path, texts, shape, encoding):
    content = lines(objects(texts)) if shape == "jsonl" else table(texts, delimiter=shape)
    assert [
        row.text for row in read(tmp_path, content.encode(encoding), "f.jsonl" if shape == "jsonl" else "f.csv")
    ] == texts


@given(st.sampled_from(sorted(FILES)), st.integers(0, 400), st.binary(max_size=8), st.booleans())
def test_a_damaged_file_is_read_or_refused_and_never_crashes(tmp_path, name, at, noise, cut):
    content = FILES[name] if isinstance(FILES[name], bytes) else FILES[name].encode()
    try:
        found = read(tmp_path, content[:at] + noise + (b"" if cut else content[at:]), name)
    except Invalid as error:
        assert "crème" not in str(error)
    else:
        assert all("crème" not in row.reason for row in found if isinstance(row, Rejected))


def test_plain_text_is_one_request_a_line(tmp_path):
    assert [row.text for row in read(tmp_path, "One, two?\n\nThree; four.\n", "list.txt")] == [
        "One, two?",
        "Three; four.",
    ]


def test_a_file_over_the_limit_once_unpacked_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    with pytest.raises(Invalid, match="limit"):
        read(tmp_path, gzip.compress(b'{"text": "a"}\n' * 10_000), "bomb.jsonl.gz")


TURNS = [("system", "Be brief."), ("user", "First?"), ("assistant", "Yes."), ("user", "Second?")]
MESSAGES = [{"role": role, "content": text} for role, text in TURNS]
PARTS = [{"role": role, "content": [{"type": "text", "text": text}]} for role, text in TURNS]
NODES = {
    str(n): {"parent": str(n - 1) if n else "root", "message": {"author": {"role": role}, "content": {"parts": [text]}}}
    for n, (role, text) in enumerate(TURNS)
}
ABANDONED = {"parent": "2", "message": {"author": {"role": "user"}, "content": {"parts": ["Edited away"]}}}
LOGS = {
    "OpenAI": {"messages": [{"role": "developer", "content": "Be brief."}, *PARTS[1:]], "user": "u1"},
    "OpenAI batch": {"custom_id": "1", "body": {"messages": MESSAGES}},
    "Anthropic": {"system": "Be brief.", "messages": PARTS[1:]},
    "Anthropic batch": {"custom_id": "1", "params": {"system": PARTS[0]["content"], "messages": MESSAGES[1:]}},
    "ShareGPT": {
        "conversations": [{"from": {"user": "human", "assistant": "gpt"}.get(r, r), "value": t} for r, t in TURNS]
    },
    "WildChat": {"conversation": [turn | {"hashed_ip": "abc"} for turn in [*MESSAGES, MESSAGES[2]]]},
    "ChatGPT": {"current_node": "3", "mapping": {"root": {"parent": None, "message": None}, **NODES, "x": ABANDONED}},
    "Langfuse": {"input": json.dumps({"messages": MESSAGES}), "output": "Fine.", "user_id": "u1"},
    "LangSmith": {
        "inputs": {
            "messages": [[{"type": {"user": "human", "assistant": "ai"}.get(r, r), "content": t} for r, t in TURNS]]
        }
    },
    "OpenTelemetry": {
        "gen_ai.input.messages": json.dumps([{"role": r, "parts": [{"type": "text", "content": t}]} for r, t in TURNS])
    },
    "LiteLLM": {"messages": MESSAGES, "response": {}, "requester_ip_address": "203.0.113.9"},
}


@pytest.mark.parametrize("vendor", LOGS)
def test_a_chat_log_gives_its_last_user_turn_with_context(tmp_path, vendor):
    [request] = read(tmp_path, json.dumps([LOGS[vendor]]), "log.json")
    assert (request.text, request.context, request.kept) == ("Second?", MESSAGES[:3], {})
    assert [row.text for row in read(tmp_path, lines([LOGS[vendor]]), "log.jsonl", each_turn=True)] == [
        "First?",
        "Second?",
    ]


def test_parts_that_are_not_text_are_noted(tmp_path):
    content = [{"type": "text", "text": "What is this?"}, {"type": "image_url", "image_url": {"url": "x"}}]
    [request] = read(tmp_path, lines([{"messages": [{"role": "user", "content": content}]}]))
    assert (request.text, request.omitted) == ("What is this?", ["image"])
