"""Values that a key or a column heading gives away: JSON, YAML, forms, logs, flags, XML, tables and SQL."""

from collections.abc import Iterator
from functools import lru_cache

import regex

from deid import cached
from deid.lexicon import fold, words
from deid.rules.accounts import NOT_ACCOUNTS, is_cue
from deid.rules.base import filled, timeout
from deid.rules.network import HOST, USER
from deid.spans import Span

_SECRETS = words("pwd pw psk pin otp cvv cvc sig signature credential credentials auth sessionid sid jwt pass salt")
_SECRET_ENDINGS = ("password", "passwd", "passphrase", "passcode", "passwort", "secret", "token", "apikey", "sessid")
_KEY_OWNERS = words("""
    api access secret private license licence account encryption signing master app client shared preshared auth
    subscription session product recovery ssh stripe aws
""")
_HOSTS = words("host hostname hosts fqdn rhost nodename devname computername servername workstation computer dvchost")
_MAYBE_HOSTS = words("""
    server servers node machine device cluster endpoint instance domain target source src dst peer upstream master
    primary replica broker brokers relay helo cn vm asset agent pod context identifier
""")
_LOGINS = words("""
    user username userid login uid ruser suser logname handle gamertag nick nickname sam samaccountname upn usr acct
    player usuario benutzer utilisateur
""")
_NAMES = words("""
    firstname lastname fullname surname forename given givenname family fname lname displayname nombre apellido
    apellidos nome nom prenom vorname nachname naam имя фио 氏名 名前 姓名 이름 الاسم שם नाम
""")
_NAME_OWNERS = words("""
    first last full given family middle maiden display customer patient employee contact legal preferred client holder
    cardholder student child real member applicant guest parent
""")
_PEOPLE = words("""
    name author committer owner assignee reporter manager patient pt from to cc bcc attn contact by customer client
    employee tenant landlord student teacher parent guardian kin physician doctor attending nurse requester caller
    sender recipient payee beneficiary holder attendees present apologies insured claimant plaintiff defendant witness
    reviewer approver maintainer supervisor driver guest member agent first last cn von an de para signed resident
    intestatario titolare titular cliente inhaber titulaire
""")
_PHONES = words("phone telephone tel mobile cell fax msisdn telefon telefono whatsapp")
_ADDRESSES = words("address addr street adresse direccion endereco anschrift line1 address1")


@lru_cache(maxsize=4096)
def slots_for(key: str) -> tuple[str, ...]:
    """Return what a field with this key may hold."""
    parts = [fold(part) for part in cached.findall(r"\p{Lu}+(?!\p{Ll})\d*|\p{Lu}?[\p{Ll}\p{Lo}]+\d*", key)]
    if not parts:
        return ()
    last, owner = parts[-1], parts[-2] if len(parts) > 1 else ""
    if last in _SECRETS or last.endswith(_SECRET_ENDINGS) or (last == "key" and owner in _KEY_OWNERS):
        loose = last in ("auth", "pass", "signature", "sid", "pwd", "token") and "_" not in key
        return ("unusual_secret",) if loose else ("secret",)
    if last in ("key", "session", "cookie"):
        return ("unusual_secret",)
    if last in _NAMES or (last == "name" and owner in _NAME_OWNERS):
        return ("name",)
    if last == "name" and (owner in _HOSTS or owner in _MAYBE_HOSTS or owner in _LOGINS or owner == "account"):
        return ("evident_name", "login") if owner in _LOGINS or owner == "account" else ("host",)
    if last in _HOSTS:
        return ("host",)
    if last in _LOGINS or last.endswith(("user", "username", "login")) or (last == "id" and owner in _LOGINS):
        return ("evident_name", "login")
    if last in _PHONES or (owner in _PHONES and is_cue(last)):
        return ("phone",)
    if last in _ADDRESSES:
        return ("address",)
    found: list[str] = []
    if last in _MAYBE_HOSTS:
        found.append("unusual_host")
    if last in _PEOPLE:
        found.append("evident_name")
    if last in (
        "owner",
        "author",
        "by",
        "assignee",
        "reporter",
        "reported",
        "account",
        "actor",
        "principal",
        "project",
        "member",
    ):
        found.append("unusual_login")
    if is_cue(last) and owner not in NOT_ACCOUNTS:
        found.append("number")
    return tuple(found)


_KEY = r"[\p{L}][\w.-]{0,60}"
_SEPARATOR = regex.compile(
    r"(?=[:=> ])(?:(?:=>|==|[:=])(?!//|:)[ \t]{0,40}|(?<=<\w{2,40})>|(?<=(?: --| -(?=[A-Z][a-z]))[\w-]{3,30}) |(?<=Name=[\"']\w{2,30}[\"'])>|(?<=(?i:key|password|secret|token|hostname|username|psk)) (?=[\"'])|(?<=(?:^|\n) {0,8}[\w.]{3,30}) {2,30}(?=\S+ *(?:\n|$)))"
)
_KEY_BEFORE = regex.compile(rf"(?r)(?P<key>(?:\p{{L}}{{1,20}} )?{_KEY})[\"'\]*]{{0,2}} {{0,30}}$")
_QUOTED = regex.compile(r"\[? ?(?:\"([^\"\n]{1,300}?) ?\"|'([^'\n]{1,300})')")
_NAME = r"\p{L}[\p{L}\p{M}'-]{0,30}+"
_NAME_VALUE = rf"(?:(?:Dr|Mr|Mrs|Ms|Prof)\.? )?\K{_NAME}(?:(?:(?<=\b\p{{Lu}})\.|(?<=\p{{Lu}}{{2}}),)? (?:(?:van|von|de|der|da|bin|al) ){{0,2}}(?=\p{{Lu}}){_NAME}(?![:=])){{0,3}}(?![\w@(]|\.\w)"
_SECRET_VALUE = r"(?m)(?<=^[A-Z_]{3,60}=)[\w ]{3,80}$|[^\s\"'`,;&<]{1,300}(?<![.)}\]])"
_SHAPES = {
    slot: regex.compile(pattern)
    for slot, pattern in {
        "secret": _SECRET_VALUE,
        "unusual_secret": _SECRET_VALUE,
        "host": rf"{HOST}(?![(\[]|://)",
        "unusual_host": rf"{HOST}(?![(\[]|://)",
        "login": rf"(?:\w{{1,20}}\\{{1,2}})?\K(?:{USER}|\d[\w-]{{3,40}})(?<!\.)(?![(\[@])",
        "unusual_login": rf"{USER}(?<!\.)(?![(\[@]|://)",
        "name": _NAME_VALUE,
        "evident_name": _NAME_VALUE,
        "phone": r"\+?[\d(][\d ().-]{5,22}\d",
        "address": r"(?=[^\n,]{0,40}\d)(?=[^\n,]{0,40}\p{L}{3})(?:\w[\w'./-]{0,24} ){1,6}\w{1,24}(?=[,.\n<]|$)",
        "number": r"#?\K\w[\w./-]{2,60}(?<![./])",
    }.items()
}


def _value(slots: tuple[str, ...], text: str, start: int, end: int, quoted: bool, rule: str) -> Iterator[Span]:
    """Yield the first reading of `text[start:end]` that fits. A quoted secret or name is taken whole."""
    for slot in slots:
        whole = quoted and (slot in ("secret", "name") or (slot == "evident_name" and end - start < 40))
        match = None if whole else _SHAPES[slot].match(text, start, end, timeout=timeout(text))
        if whole or match:
            score = 0.88 if slot == "secret" else 0.67
            if found := list(filled(slot, text, *(match.span() if match else (start, end)), score, rule)):
                yield from found
                return


def _keyed(text: str) -> Iterator[Span]:
    if not any(mark in text for mark in (":", "=", "</", " -", ' "', " '", "  ")):
        return
    for separator in _SEPARATOR.finditer(text, timeout=timeout(text)):
        key = _KEY_BEFORE.match(text, max(0, separator.start() - 80), separator.start())
        if key and (slots := slots_for(key["key"])):
            if quoted := _QUOTED.match(text, separator.end()):
                yield from _value(slots, text, *quoted.span(quoted.lastindex or 1), True, "value of a field")
            else:
                yield from _value(slots, text, separator.end(), len(text), False, "value of a field")


_LINE = regex.compile(r"[^\n]+")
_CELLS = {
    delimiter: regex.compile(pattern)
    for delimiter, pattern in {
        "\t": r"(?<=^|\t)[^\t]*",
        "|": r"(?<=^|\|)[^|]*",
        ";": r"(?<=^|;)[^;]*",
        ",": r"(?<=^|,)(?: ?\"[^\"]*\"| ?'[^']*'|[^,]*)",
        "  ": r"\S+(?: \S+)*",
    }.items()
}
_INSERT = regex.compile(r"(?i)\(([\w\s,`\"]{3,400})\)\s*values(?:\s*,?\s*\(([^()]{1,2000})\))+")


def _row(columns: list[tuple[str, ...]], delimiter: str, text: str, start: int, end: int) -> list[Span] | None:
    cells = list(_CELLS[delimiter].finditer(text[start:end], timeout=timeout(text)))
    if len(cells) != len(columns):
        return None
    found: list[Span] = []
    for slots, cell in zip(columns, cells, strict=True):
        value = cell[0].strip(" \"'")
        left = start + cell.start() + cell[0].find(value)
        found += _value(slots, text, left, left + len(value), True, "value in a column")
    return found


def _columns(heading: str, delimiter: str) -> list[tuple[str, ...]]:
    names = _CELLS[delimiter].findall(heading)
    if len(names) < (3 if delimiter == "  " else 2) or any(
        len(name.split()) > 3 or cached.search(r"[:=<]|\d\d", name) for name in names
    ):
        return []
    columns = [slots_for(name) for name in names]
    return columns if any(columns) else []


def _tabled(text: str) -> Iterator[Span]:
    columns: list[tuple[str, ...]] = []
    delimiter = ""
    for line in _LINE.finditer(text):
        if columns and not line[0].strip("-|+=: "):
            continue
        if columns and (found := _row(columns, delimiter, text, *line.span())) is not None:
            yield from found
            continue
        delimiter = next((d for d in _CELLS if d in line[0].strip()), "")
        columns = _columns(line[0], delimiter) if delimiter and len(line[0]) < 400 else []
    for insert in _INSERT.finditer(text, timeout=timeout(text)):
        for start, end in insert.spans(2):
            yield from _row(_columns(insert[1], ","), ",", text, start, end) or []


def find(text: str) -> Iterator[Span]:
    yield from _keyed(text)
    if "\n" in text or "(" in text:
        yield from _tabled(text)
