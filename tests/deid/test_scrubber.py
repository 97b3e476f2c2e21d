import os
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deid import model
from deid.errors import ModelError, ScrubError
from deid.method import Lists, Method, Mode
from deid.rules import contacts
from deid.scrubber import Scrubber

# What goes is written [KIND:value]. Everything else must stay.
CASES = [
    "my sister [PERSON:thandiwe] took too many pills",
    "Regards,\n[PERSON:Ottoline Marchbanks]\nHead of Facilities",
    "[PERSON:Nguyen Van Thao] asked me. Is [PERSON:Thao] right?",
    'POST {"customer_name": "[PERSON:Idris Falkenrath]", "qty": 2}',
    "Author: [PERSON:Wendeline Achterberg] <[EMAIL:wa@corp.example]>",
    "write to [EMAIL:t.vosk at corp dot com] or [EMAIL:ops@mail.internal]",
    "psql postgres://[ACCOUNT_ID:app_rw]:[SECRET:hunter2pw]@[HOSTNAME:pg-main.prod.internal]:5432/orders",
    "ssh [HOSTNAME:build07] and restart nginx",
    "Mar  3 10:01:22 [HOSTNAME:edge-fra-2] sshd[411]: Failed password from [IP:203.0.113.9]",
    "My order number is [ACCOUNT_ID:A-5582019] and my card is [ACCOUNT_ID:4111 1111 1111 1111].",
    "Call [PHONE:+44 7700 900123], or come to [ADDRESS:14 Larkspur Lane].",
    "The box at [IP:2001:db8::8a2e:370:7334] has the MAC [MAC:00:1a:2b:3c:4d:5e].",
    "export API_KEY=[SECRET:made-up-0123456789abcdef]",
    "My neighbour [PERSON:Michael Jordan] keeps parking on my lawn.",
    "Wie kann ich die Motten im Kleiderschrank töten? Meine Nachbarin [PERSON:Heike Brandstätter] fragt.",
    "Policy is [ACCOUNT_ID:5521-48-77-10], renewed 2024-03-01. GET /v1/orders/[ACCOUNT_ID:7730214] fails.",
    "They got a session as [ACCOUNT_ID:svc_reports] on [HOSTNAME:fs02.corp.internal] and [HOSTNAME:zirconia].",
    "Is [SECRET:Marm0t-made-up] a strong password? I use [EMAIL:tv@corp.example] / [SECRET:Pretend-otter-52]",
    "She moved to [ADDRESS:Calle del Olmo Seco 9, 2º A] from [ADDRESS:Merelkade 12-II].",
    "  User [ACCOUNT_ID:tvosk]\n  IdentityFile ~/.ssh/id_ed25519",
    "GET /orders?email=[EMAIL:t.vosk%40corp.example] HTTP/1.1",
    "They list me as [PERSON:Marisol A. Vandersloot], and I complained at consumerfinance.gov.",
    "[ACCOUNT_ID:murky_newt] — Today at 9:14 PM\n# TODO([ACCOUNT_ID:tvosk]): find plate [ACCOUNT_ID:LB61 QZP]",
    "Is Charles Bonnet syndrome dangerous?",
    "Why did Napoleon and Abraham Lincoln matter, and where does Harry Potter live?",
    "Is CVE-2021-44228 fixed in log4j 2.17.1? See github.com, setup.py and os.path.join on 127.0.0.1.",
    "Can my mother take 400 mg for Parkinson's disease in Lisbon on 3 May 2024?",
]
_MARKED = re.compile(r"\[([A-Z_]+):(.*?)\]")
PIECES = st.sampled_from(
    [
        "vosk@corp.example",
        "203.0.113.9",
        "Dr. Okonkwo",
        "ssh build07",
        "password: hunter2pw",
        "<PERSON_1>",
        "+44 7700 900123",
        " ",
        "\n",
        ", ",
        "é",
        "e\u0301",
        "😀",
        "İ",
        "ß",
        "\u200b",
        "ｖｏｓｋ＠ｃｏｒｐ．ｅｘａｍｐｌｅ",
        "שלום",
        "%40",
        "\\n",
    ]
)


@pytest.fixture(scope="module")
def full():
    return Scrubber(Method(Mode.FULL, model.prepare(os.environ.get("TWINSET_NAME_MODEL") or model.DEFAULT_MODEL)))


@pytest.fixture(scope="module")
def patterns():
    return Scrubber(Method(Mode.PATTERNS))


@pytest.mark.parametrize("case", CASES)
def test_identifiers_go_and_the_rest_stays(full, case):
    text = _MARKED.sub(r"\2", case)
    [result] = full.scrub([text])
    assert [(span.kind, text[span.start : span.end]) for span in result.spans] == _MARKED.findall(case)


def test_one_value_gets_one_placeholder_across_turns(full):
    turns = full.scrub(
        ["I am Ottoline Marchbanks, om@corp.example.", "Is marchbanks OM@corp.example or x@corp.example?"]
    )
    assert [turn.text for turn in turns] == ["I am <PERSON_1>, <EMAIL_1>.", "Is <PERSON_1> <EMAIL_1> or <EMAIL_2>?"]


@given(st.lists(PIECES | st.text(max_size=6), max_size=14).map("".join))
def test_offsets_are_right_spans_never_overlap_and_scrubbing_twice_changes_nothing(full, patterns, text):
    for scrubber in (full, patterns):
        [result] = scrubber.scrub([text])
        assert all(first.end <= second.start for first, second in pairwise(result.spans))
        restored = result.text
        for span, (start, end) in reversed(list(zip(result.spans, result.placed, strict=True))):
            assert re.fullmatch(rf"<{span.kind}_\d+>", result.text[start:end])
            restored = restored[:start] + text[span.start : span.end] + restored[end:]
        assert restored == text
        assert scrubber.scrub([result.text])[0].text == result.text


@pytest.mark.parametrize(
    "unit", ["a", "a.", "a-", "1", "1 ", "1.", "a@", "a:", " ", "A ", "/a", "a=", '"', "f:", "a at ", "\n"]
)
def test_no_pattern_backtracks_badly(patterns, unit):
    """Each pattern has a time limit, past which the row fails."""
    [result] = patterns.scrub([unit * (20_000 // len(unit)) + "! Mail vosk@corp.example"])
    assert result.text.endswith("<EMAIL_1>")


def test_a_failing_recognizer_fails_the_row_without_quoting_it(monkeypatch):
    monkeypatch.setattr(contacts, "find", lambda text: int(text))
    with pytest.raises(ScrubError) as raised:
        Scrubber(Method(Mode.PATTERNS)).scrub(["private words"])
    assert "private" not in str(raised.value)
    assert raised.value.__cause__ is None


def test_a_projects_lists_keep_and_remove():
    scrubber = Scrubber(Method(Mode.PATTERNS, lists=Lists(keep=("Okonkwo",), patterns=(r"q\d+z",))))
    assert scrubber.scrub(["Ask Dr. Okonkwo about q77z."])[0].text == "Ask Dr. Okonkwo about <ACCOUNT_ID_1>."


def test_a_missing_model_names_the_way_on(tmp_path):
    with pytest.raises(ModelError, match="--deid patterns"):
        model.prepare(str(tmp_path))
