"""People's names. A name goes unless it is known to be public or fictional, and a private cue overrides that."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import regex

from deid import cached, cues
from deid.lexicon import fold, is_english, is_given_name, is_name_word, is_ordinary, phrases, words
from deid.rules.values import FILE_ENDINGS
from deid.spans import PLACEHOLDER, Kind, Span

if TYPE_CHECKING:
    from deid.tagger import Tagger

# How sure the model must be, by how a word is written.
THRESHOLDS = {"unknown_capitalised": 0.02, "capitalised": 0.2, "lower_case": 0.4, "unlikely": 0.9}
_ENGLISH = words("the of and it my how what this that with for you is can")
_GERMAN = words("ich und nicht ist wie kann ein eine einen mein meine das der im mit zu fur auf wird hat sind bitte")
_GERMAN_DETERMINERS = words("""
    der die das den dem des ein eine einen einem einer mein meine meinen meinem meiner unser unsere kein keine im am zum
    zur vom beim ins welches welche welcher
""")
_NEVER_ALONE = words("he she son mon tue wed thu fri sat sun reg")
_REACH = 6
_WINDOW_WORDS = 40
_TOKEN = regex.compile(rf"(?s)(.*?)({PLACEHOLDER.pattern}|[\p{{Latin}}\d][\p{{Latin}}\p{{M}}\d]*|\Z)")
_STAND_INS = {Kind.PERSON: "John", Kind.EMAIL: "email", Kind.HOSTNAME: "server", Kind.ADDRESS: "home"}
_NAME_SHAPE = regex.compile(
    r"\p{Lu}?[\p{Ll}\p{M}]{1,24}|[\p{Lu}\p{M}]{2,24}|(?:Ma?c|[DL][aei]|Fitz|Van|Ja|Ke)\p{Lu}\p{Ll}{1,20}"
)


@dataclass(slots=True)
class _Word:
    start: int
    end: int
    text: str
    folded: str
    gap: str
    placeholder: str
    capitalised: bool
    known: str = ""  # "figure", "mononym" or "thing"
    known_end: int = 0  # on a known phrase's first word, the index past its last
    chance: float = 0.0
    reason: str = ""

    @property
    def shaped(self) -> bool:
        return not self.placeholder and bool(_NAME_SHAPE.fullmatch(self.text))


def _read(text: str) -> list[_Word]:
    found, end = [], 0
    for gap, token, placeholder, _ in _TOKEN.findall(text):
        start = end + len(gap)
        end = start + len(token)
        if token:
            found.append(_Word(start, end, token, fold(token), gap, placeholder, token[0].isupper()))
    folded = [word.folded for word in found]
    # "pablo escobars hippos" has a possessive with no apostrophe.
    singular = [word.removesuffix("s") for word in folded]
    lists = {"thing": phrases("not_people", "places"), "mononym": phrases("mononyms"), "figure": phrases("figures")}
    for known, listed in lists.items():
        for start, end in (*listed.find(folded), *(listed.find(singular) if known == "figure" else ())):
            if end - start == 1 or all(
                len(word.gap) <= 3 and not cached.search(r"[\n,;:]", word.gap) for word in found[start + 1 : end]
            ):
                found[start].known_end = max(end, found[start].known_end)
                for word in found[start:end]:
                    word.known = known if end - start == 1 or known != "thing" else "phrase"
    return found


def public_ranges(text: str) -> list[tuple[int, int]]:
    """Return where the text names a figure or thing of several words."""
    found = _read(text)
    return [(w.start, found[w.known_end - 1].end) for i, w in enumerate(found) if w.known_end > i + 1]


class _Reading:
    """The words of one text, and the evidence gathered on each."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = _read(text)
        prose = [word for word in self.words if word.text.isalpha()]
        self.writes_capitals = any(word.text.istitle() and len(word.text) > 1 for word in prose[:1] + prose[-40:])
        self.shouting = sum(map(str.isupper, text)) > len(text) / 2
        self.foreign = (
            len(prose) > 5
            and sum(word.folded in _ENGLISH for word in prose) < 0.08 * len(prose)
            and sum(is_english(word.folded) or word.capitalised for word in prose) < 0.8 * len(prose)
        )
        self.german = (
            len(self.words) < 12 * sum(w.folded in _GERMAN for w in prose)
            and len({w.folded for w in prose} & _GERMAN) > 1
        )
        self.foreign |= self.german
        for word in self.words:
            word.capitalised |= bool(word.placeholder) and self.writes_capitals
        # "Bundy" is no secret in a text that names Ted Bundy.
        self.exempt = {word.folded for word in self.words if word.known == "figure"}

    def before(self, index: int) -> str:
        start = self.words[index].start
        return self.text[max(0, start - 50) : start]

    def after(self, index: int) -> str:
        end = self.words[index].end
        return self.text[end : end + 50]

    def opens_sentence(self, index: int) -> bool:
        return index == 0 or bool(cached.search(r"[.!?:\n\"*>(-]", self.words[index].gap))

    def in_code(self, index: int) -> bool:
        joined = cached.match(r"(?r)(?:\w[._]|[$/\\]|(?<!\w)--?)$", self.before(index))
        return bool(joined or cached.match(r"[._/]\w|[(=\[]", self.after(index)))

    def is_foreign_word(self, word: _Word) -> bool:
        """The model takes many words of other languages for names; a writer who uses capitals would give one."""
        return (
            self.foreign
            and self.writes_capitals
            and not word.capitalised
            and word.gap == " "
            and (len(word.text) < 5 or not is_given_name(word.folded))
        )

    def is_candidate(self, index: int) -> bool:
        word = self.words[index]
        if word.known or len(word.text) < 2 or not word.shaped or self.is_foreign_word(word):
            return False
        if is_ordinary(word.folded):
            return (
                word.text.istitle()
                and len(word.text) > 2
                and not self.opens_sentence(index)
                and not self.in_code(index)
            )
        return not (word.gap.endswith(".") and word.folded in FILE_ENDINGS)

    def consult(self, tagger: "Tagger") -> None:
        """Show the model only the words near a candidate: it is nearly all of the cost."""
        ranges: list[list[int]] = []
        for index in filter(self.is_candidate, range(len(self.words))):
            low, high = max(0, index - _REACH), min(len(self.words), index + _REACH + 1)
            if ranges and low <= ranges[-1][1] and high - ranges[-1][0] <= _WINDOW_WORDS:
                ranges[-1][1] = high
            else:
                ranges.append([low, high])
        windows = [self._window(low, high, tagger.cased) for low, high in ranges]
        for (_, places), tags in zip(windows, tagger.tag([text for text, _ in windows]), strict=True):
            for start, _end, chance in tags:
                if word := places.get(start):
                    word.chance = max(word.chance, chance)

    def _window(self, low: int, high: int, cased: bool) -> tuple[str, dict[int, _Word]]:
        text, places = "", {}
        for word in self.words[low:high]:
            gap = cached.sub(r"[^\s,.:;'?!@=-]|(?<=(.))\1", " ", word.gap.replace("\n", " . ")[-4:])
            text += gap if text else ""
            places[len(text)] = word
            if word.placeholder:
                text += _STAND_INS.get(Kind(word.placeholder), "1")
            elif not word.text.isalpha() and len(word.text) > 4 and not word.shaped:
                text += "1"
            else:
                text += word.text[:30].title() if cased and not is_english(word.folded) else word.text[:30]
        return text, places

    def cue(self, index: int) -> str:
        word = self.words[index]
        previous = [w.folded for w in self.words[max(0, index - 5) : index]]
        if cues.after_title(previous, word.gap):
            return "name after a title"
        if cues.after_relation(previous, word.gap) or cues.before_relation(self.after(max(index, word.known_end - 1))):
            return "name of somebody close"
        if cues.is_introduced(self.before(index)):
            return "name that is introduced"
        return "name in a greeting or signature" if cues.is_addressed(self.before(index), self.after(index)) else ""

    def judge(self, index: int) -> None:
        word = self.words[index]
        if word.reason or not word.shaped or len(word.text) < 2 or word.folded in cues.TITLES:
            return
        if word.known:
            self._judge_known(index)
        elif (
            (
                is_ordinary(word.folded)
                and (not word.text.istitle() or (word.gap not in (" ", ". ") and not word.chance))
            )
            or self.is_foreign_word(word)
            or word.folded in _NEVER_ALONE
        ):
            return
        elif (cue := self.cue(index)) and self._takes_cue(word, cue):
            word.reason = cue
        elif cues.is_invented(self.before(index)) and word.capitalised:
            self.exempt.update(w.folded for w in self.words[index : index + 2] if w.capitalised)
        elif self._names_something_else(index):
            return
        elif word.text.istitle() and is_name_word(word.folded) and self._listed_with_a_name(index):
            word.reason = "listed with another name"
        elif is_given_name(word.folded) and self._reads_as_given_name(index):
            word.reason = "known given name"
        elif (self.foreign and not word.capitalised) or self._is_german_noun(index):
            return
        elif word.chance >= self._threshold(index) and self.is_candidate(index):
            word.reason = "name model"
        elif self._is_unknown(word) and any(
            w.gap == " " and self._is_unknown(w) for w in self.words[index + 1 : index + 2]
        ):
            word.reason = "" if self.foreign and self.opens_sentence(index) else "two unknown capitalised words"

    def _is_german_noun(self, index: int) -> bool:
        """German gives every noun a capital, and the model takes many of them for names."""
        after_determiner = index > 0 and self.words[index - 1].folded in _GERMAN_DETERMINERS
        return self.german and after_determiner and self.words[index].gap == " "

    def _listed_with_a_name(self, index: int) -> bool:
        return bool(
            cached.search(r"<PERSON_\d+> (?:and|&) $", self.before(index))
            or cached.match(r" (?:and|&) <PERSON_", self.after(index))
        )

    def _is_unknown(self, word: _Word) -> bool:
        return (
            word.text.istitle()
            and word.shaped
            and len(word.text) > 2
            and not word.known
            and not is_english(word.folded)
        )

    def _judge_known(self, index: int) -> None:
        word = self.words[index]
        whole = word.known_end and not (index and self.words[index - 1].known_end > index)
        cue = self.cue(index) if whole and (word.capitalised or not self.writes_capitals) else ""
        if word.known == "figure":
            private = cue in ("name of somebody close", "name that is introduced")
        elif word.known == "mononym":
            plain_title = cue == "name after a title" and self.words[index - 1].folded in ("mr", "mrs", "ms", "miss")
            private = plain_title or cue == "name of somebody close"
        else:
            private = word.known == "thing" and word.gap != ", " and cue not in ("", "name in a greeting or signature")
            private = private and (word.text.istitle() or (cue == "name after a title" and not is_english(word.folded)))
        if private:
            for part in self.words[index : word.known_end]:
                part.reason = cue

    def _takes_cue(self, word: _Word, cue: str) -> bool:
        if is_ordinary(word.folded):
            return cue != "name in a greeting or signature" and word.gap != ", " and word.folded not in cues.RELATIONS
        if word.text.istitle() or is_given_name(word.folded):
            return True
        if is_name_word(word.folded):
            return word.chance >= THRESHOLDS["capitalised"] or cue == "name that is introduced"
        return word.chance >= 0.05 or (not self.foreign and not self.writes_capitals and not is_english(word.folded))

    def _names_something_else(self, index: int) -> bool:
        word = self.words[index]
        if word.folded in self.exempt or (
            word.folded == "will" and cached.match(r"(?i) (?:i|you|it|the|this|they|my|[A-Z]{3})\b", self.after(index))
        ):
            return True
        if index and word.gap == " " and self.words[index - 1].folded in cues.PUBLIC_TITLES:
            return not self.words[index - 1].reason
        head = cached.match(r"(?:-\p{L}+| \p{Lu}\p{Ll}+(?= (?:syndrome|disease)))?('s)? (\p{L}+)", self.after(index))
        return bool(head and head[2].lower() in cues.HEADS and not (head[1] and is_given_name(word.folded)))

    def _reads_as_given_name(self, index: int) -> bool:
        word = self.words[index]
        if self.in_code(index) and word.gap.endswith(".") and self.after(index).startswith("."):
            return False
        if word.text.istitle():
            return len(word.text) > 3 or word.chance > 0.02 or not self.opens_sentence(index)
        if self.foreign or len(word.text) < 4:
            return word.chance >= THRESHOLDS["capitalised"] or (len(word.text) > 4 and not self.writes_capitals)
        return True

    def _threshold(self, index: int) -> float:
        word = self.words[index]
        unlikely = (
            is_ordinary(word.folded)
            or (self.in_code(index) and not (word.text.istitle() and "_" in word.gap + self.after(index)[:1]))
            or (self.foreign and self.opens_sentence(index))
            or (word.text.isupper() and not self.shouting and len(word.text) < 5)
            or (not word.capitalised and is_english(word.folded))
        )
        if not unlikely and word.text.istitle() and len(word.text) > 3 and not is_english(word.folded):
            return THRESHOLDS["unknown_capitalised"]
        return THRESHOLDS["unlikely" if unlikely else "capitalised" if word.capitalised else "lower_case"]

    def joins(self, named: _Word, other: _Word, gap: str, forwards: bool) -> bool:
        """Say whether the word beside a name is part of it."""
        if (
            other.reason
            or other.placeholder
            or other.folded in cues.TITLES
            or (not forwards and other.folded in cues.RELATIONS)
            or not other.text.isalpha()
        ):
            return False
        if self.is_foreign_word(other) or (self.foreign and not other.capitalised and named.placeholder):
            return False
        if forwards and gap == "-" and named.capitalised and len(other.text) <= 5 and not is_ordinary(other.folded):
            return True
        if len(other.text) == 1:
            initial = other.capitalised or (forwards and not named.capitalised and other.text not in "stdmunr")
            # A dotted "A" is an initial, unless it opens an answer in a transcript.
            dotted = other.text == "A" and gap == ". " and self.text[other.start - 1 : other.start] == " "
            return (
                initial
                and (dotted or other.text not in "IAiay" or (named.text.isupper() and not named.placeholder))
                and (gap in (" ", "'", ".") or (gap == ". " and not forwards))
            )
        if gap == ", ":
            return (
                named.text.isupper() and other.text.isupper() and not is_ordinary(other.folded) and other.chance > 0.2
            )
        if gap not in (" ", "-", "'", "_", ".", "^") and not (
            gap == ". " and (len(named.text) == 1 or named.folded == "st")
        ):
            return False
        if gap == "_" and not is_english(other.folded) and other.shaped and len(other.text) > 3:
            return True
        if other.known in ("figure", "phrase") or other.folded in FILE_ENDINGS - {"go", "so"} or not other.shaped:
            return False
        if is_ordinary(other.folded):
            alike = other.capitalised == named.capitalised
            return (
                alike
                and other.chance >= (0.5 if other.capitalised else 0.97)
                and gap in (" ", "-")
                and other.folded not in cues.RELATIONS
            )
        if other.chance >= 0.5 or is_given_name(other.folded):
            return (
                other.capitalised
                or not named.capitalised
                or gap != " "
                or (other.chance >= 0.9 and not is_english(other.folded))
            )
        alike = other.capitalised and (bool(named.placeholder) or other.text.isupper() == named.text.isupper())
        return forwards and gap != "." and (alike or (gap == "-" and not is_english(other.folded)))

    def extend(self) -> None:
        found = self.words
        for index in range(1, len(found)):
            named, other = found[index - 1], found[index]
            if index > 1 and named.folded in cues.PARTICLES and named.gap == " " and found[index - 2].reason:
                bridged = other.folded in cues.PARTICLES or other.reason or (other.capitalised and not other.known)
                if other.gap in (" ", "-") and bridged and not other.placeholder:
                    named.reason = other.reason = found[index - 2].reason
            elif (named.reason or named.placeholder == Kind.PERSON) and self.joins(named, other, other.gap, True):
                other.reason = named.reason or "rest of a name"
        for index in range(len(found) - 1, 0, -1):
            named, other = found[index], found[index - 1]
            if (named.reason or named.placeholder == Kind.PERSON) and self.joins(named, other, named.gap, False):
                other.reason = named.reason or "rest of a name"

    def spans(self) -> Iterator[Span]:
        run: list[_Word] = []
        for word in [*self.words, None]:
            if run and not (
                word
                and word.reason
                and word.gap in (" ", "-", "'", ". ", "_", ".")
                and (word.gap != ". " or len(run[-1].text) == 1)
            ):
                yield Span(run[0].start, run[-1].end, Kind.PERSON, 0.6, run[0].reason)
                run = []
            if word and word.reason:
                run.append(word)


def find(text: str, tagger: "Tagger | None") -> Iterator[Span]:
    reading = _Reading(text)
    if tagger:
        reading.consult(tagger)
    for index, word in enumerate(reading.words):
        if word.capitalised or word.known_end > index + 1 or not is_ordinary(word.folded):
            reading.judge(index)
    reading.extend()
    return reading.spans()
