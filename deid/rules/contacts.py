"""Emails, phone numbers and street addresses."""

from collections.abc import Iterator

from deid.rules.base import Rule, apply
from deid.spans import Span

_LETTER = r"[\p{Latin}\p{Cyrillic}\p{M}\d]"
_LOCAL = rf"(?<!{_LETTER}){_LETTER}(?:{_LETTER}|[._%+'-]){{0,63}}"
_LABEL = rf"{_LETTER}(?:{_LETTER}|-){{0,62}}+"
_AT = r"(?: ?[\[({<] ?(?i:at|@|arroba) ?[\])}>] ?|[_-](?i:at)[_-]| @ ?|@ )"
_DOT = r"(?: ?[\[({<] ?(?i:dot|punto|punkt|point|\.) ?[\])}>] ?| (?i:dot|punto|punkt|point|ponto) |[_-](?i:dot)[_-])"
_SPOKEN_LOCAL = rf"{_LOCAL}(?:(?:{_DOT}| (?i:underscore|dash|hyphen) ){_LABEL}){{0,4}}"
_SPOKEN_LABEL = rf"{_LABEL}(?: (?i:dash|hyphen) {_LABEL}){{0,2}}"
_WEBMAIL = r"(?i:gmail|googlemail|hotmail|outlook|yahoo|icloud|protonmail|proton|aol|gmx|yandex)"

_EXTENSION = r"(?:,? ?(?i:x|ext\.?|extension) ?\d{1,5})?"
_PHONE_START = r"(?<![\da-zA-Z_+/]|\d[.,:-]|CVE-)"
_PHONE_END = r"(?![\da-zA-Z]|[.:-]\d)"
_PHONE_WORDS = (
    r"(?i:phones?|tel|t[eé]l[eé]?(?:phone|fono|fone|foon|fon\w*)|mobile?|mob|cell|cellulare|celular|m[oó]vil|handy\w*"
    r"|portable|fax|call(?:ed|ing|s|back)?|ring|rang|dial|text(?:ed|ing|s)?|sms|whats ?app|signal|reach|landline"
    r"|pager|ph|contact|(?:my|his|her|their|this|the|mi|su|mon|son|meu) n[uú]m(?:ber|[eé]ro)|телефон\w*|тел|номер)"
)

_STREET = (
    r"(?i:street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|drive|terrace|crescent|parkway|pkwy|highway|hwy|mews"
    r"|marg|nagar)"
)
_CAPITAL_STREET = (
    r"(?:Dr|Court|Ct|Close|Way|Place|Pl|Square|Sq|Circle|Cir|Gardens|Grove|Row|Walk|Hill|Trail|Loop|Park|Parade|Rise"
    r"|View|Green|Quay|Wharf|Plaza|Alley|Pike|Ridge|Path|Cres|Str|Run|Vale|Yard|Cottages|Villas|Mansions|House|Estate|Bend|Spur|Crossing|Landing|Point|Pass|Hollow|Cove|Meadows?|Heights|Broadway|Esplanade|Croft|Wynd|Brae|Trace|Glen|Chase|Mead|Wood|Fields?|Gate|Bank|Staithe|Fold|Garth|Lea|Reach|Mount|Circuit|Ter|Tce|Turnpike"
    r"|COURT|CT|WAY|DR|PL|CLOSE|ROW|PLACE|SQUARE|GARDENS|GROVE|WALK|HILL|TRCE|TRL|TER|TCE|CIR|XING|LOOP|RUN|COVE|CV|SQ|PARK|RIDGE|CRES)"
)
_FLAT = r"(?i:apt|apartment|flat|unit|suite|ste|lot)\.? ?#?\d{0,4}[A-Za-z/]?\d{0,3}\b"
_HOUSE = rf"(?:\b{_FLAT},? )?(?<![\w.,:/$-])\d{{1,5}}[A-Za-z]?(?:[/-]\d{{1,4}})?,? "
_AFTER_STREET = rf"\b(?: [NS][EW]\b)?(?:\.?,? (?:{_FLAT}(?<!\D\D)|#\d{{1,4}}\w?))?"
_NOT_STREET = (
    r"(?!(?i:a|an|the|on|in|of|to|and|or|my|at|by|is|was|for|from|off|per|hard|usb|flash|[gtm]b|mph|km|miles?|hours?"
    r"|hr|min|minutes?|days?|years?|mg|wheel|lane|people|times?|am|pm|ssd|external)\b)"
)
# What follows a house number on the Continent: "3º B", "2 Esq", "58-II", "кв. 4".
_FLOOR = r"(?:-I{1,3}\b|,? \d{1,2}(?:\.?[ºª°](?: ?[A-H]\b)?)? ?(?i:esq|dto|izq|dcha)\w{0,6}|,? \d{1,2}\.?[ºª°](?: ?[A-H]\b)?|, (?i:кв|ap|apto|piso|bus|int|m)\.? ?\d{1,4}\b)?"
_CAPITAL = r"\p{Lu}[\p{L}'.-]{0,24}"
_LINKING = r"(?:(?:de|del|della|dei|di|da|do|dos|das|du|des|la|las|los|le|van|von|der) |[dl]'){0,2}"

_RULES = [
    Rule("email", rf"(?P<email>{_LOCAL}(?:@|%40)(?:{_LABEL}(?:\.|\[\.\])){{1,8}}\p{{L}}{{2,24}}(?<=[\p{{Latin}}\p{{Cyrillic}}]))", 0.9, "@|%40"),
    Rule("email", rf"(?P<email>{_LOCAL}@{_WEBMAIL})\b(?!\.\w)", 0.9, "@"),
    Rule(
        "spelled-out email",
        rf"(?P<email>{_SPOKEN_LOCAL}{_AT}{_SPOKEN_LABEL}(?:(?:{_DOT}|\.){_SPOKEN_LABEL}){{1,5}})(?<=\p{{L}}\p{{L}}[_-]?)",
        0.9,
        "at)|at]|at}|at>|at ]|at )|_at_|-at-|@ | @|@]|@)|arroba",
    ),
    Rule(
        "spelled-out email",
        rf"(?P<email>{_SPOKEN_LOCAL}(?: (?i:at|arroba|arobase) |@){_SPOKEN_LABEL}(?: {_LABEL})?(?:\.{_LABEL})?"
        rf"(?:{_DOT}{_SPOKEN_LABEL}){{1,5}}+)(?! at \w+(?: \w+)?{_DOT})",
        0.9,
        "dot|punto|punkt|ponto|arobase|[.]",
    ),
    Rule(
        "spelled-out email",
        rf"(?<![\w.])(?P<email>(?:\w{{1,30}}[._\d][\w.]{{0,30}} (?i:at) (?:{_WEBMAIL}\b|{_LABEL}(?=\.\p{{L}}))"
        rf"|\w{{2,30}} (?i:at) {_WEBMAIL}(?=\.\w))(?:\.\p{{L}}{{2,20}}){{0,3}})",
        0.5,
        " at ",
    ),
    Rule("international number", rf"(?<![\da-zA-Z])(?P<phone>\(?\+ ?[1-9]\d{{0,2}}\)?(?:[ ./-]{{0,2}}\(?\d{{1,12}}\)?){{1,6}}(?<=\d){_EXTENSION})(?!:\d)", 0.8, "+"),
    Rule(
        "phone number",
        rf"(?=[\d(]){_PHONE_START}(?P<phone>(?:(?:1[ .-]|001-)?(?:\(\d{{3}}\) ?|\d{{3}}[ ./-])\d{{3}}[ .-]\d{{4}}"
        r"|\(\d{2,5}\)[ -]?\d{2,5}(?:[ .-]?\d{2,4}){1,3}"
        r"|(?=(?:[ ./-]?\d){9})0\d{1,5}(?:[ ./-]\d{2,8}){1,5}"
        r"|[2-9]\d\d-(?!\d?000|\d[1-9]00)\d{4}|0[1-9]\d{8,9}|1[3-9]\d[ -]?\d{4}[ -]?\d{4}|[6-9]\d{4} \d{5}|1-8\d\d-[A-Z\d-]{7,9}"
        rf"|8 ?\(\d{{3}}\) ?\d{{3}}-\d\d-\d\d){_EXTENSION}){_PHONE_END}",
        0.62,
        "00",
    ),
    Rule(
        "number after a word for phone",
        rf"(?=\(?\d(?:[ .)-]{{0,2}}\d){{6}}){_PHONE_START}(?<=(?:\b{_PHONE_WORDS}\b|電話|电话|手机|전화|هاتف)[^\d\n]{{0,24}}\n?)"
        rf"(?P<phone>\(?\d{{1,12}}\)?(?:[ .-]\d{{1,8}}){{0,5}}{_EXTENSION}){_PHONE_END}",
        0.66,
        "00",
    ),
    Rule("international number", r"(?<![\w.-])(?P<phone>00[1-9]\d{8,12})(?![\w-]|\.\d)", 0.62, "00000000000"),
    Rule("phone number in words", r"(?i)\b(?P<spoken_phone>(?:(?:oh|zero|one|two|three|four|five|six|seven|eight|nine|double|triple)\b[ ,-]{0,2}){7,16})(?<=\w)", 0.62, "one|two|three|four|five|six|seven|eight|nine"),
    Rule("phone extension", r"\b(?i:ext\.?|extension) ?(?P<spoken_phone>\d{3,5})\b", 0.6, "ext"),
    Rule("street address", rf"\b(?P<address>\d{{1,5}} (?:Via|Calle|Camino|Avenida|Rue|Rua|Paseo|Heol|Ffordd)(?: (?:y |yr )?{_LINKING}{_CAPITAL}){{1,3}}(?<!\.){_FLOOR}|(?:Plot|House|Building|Block|Villa) (?:No\.? ?)?\d{{1,5}}[A-Z]?(?=,)|(?:Street|Way|Road) \d{{2,5}})\b", 0.76, "via |calle|camino|avenida|rue |rua |heol|ffordd|paseo|plot|house|building|block|villa|street 0|way 0|road 0"),
    Rule(
        "street address",
        rf"(?=[\dAaFfUuSs])(?P<address>{_HOUSE}(?:(?:{_NOT_STREET}(?:[\p{{L}}'.-]{{1,20}}|\d{{1,3}}(?:st|nd|rd|th|[A-D])) ){{1,3}}{_STREET}"
        rf"|(?:{_CAPITAL} ){{1,3}}{_CAPITAL_STREET}|(?<=\bat \d{{2,5}} )\p{{Lu}}\p{{Ll}}{{2,20}} \p{{Lu}}\p{{Ll}}{{2,20}}"
        rf"|(?<=\b(?:at|to|is|from|in|address:?) \w{{1,6}} )(?:{_NOT_STREET}\p{{L}}{{3,20}} ){{1,2}}(?i:{_CAPITAL_STREET})){_AFTER_STREET})",
        0.75,
        "0 |0, |0a |0b |0c |0d ",
    ),
    Rule(
        "street address",
        r"\b(?P<address>(?:\p{Lu}\p{L}{2,20}[ -](?:Straße|Strasse|Str\.|Weg|Allee|Platz|Gasse|utca|u\.)"
        r"|[\p{L}-]{3,30}(?:straße|strasse|str\.|weg|allee|platz|gasse|straat|laan|gracht|plein|kade|dijk|singel|dreef|steeg|stiege|damm|ufer|pfad|gatan|vägen|veien|vej"
        r"|gade|katu)|(?:\p{Lu}\p{L}{2,20} ){1,2}(?:Sokak|Sokağı|Sok\.|Caddesi|Cad\.|Çıkmazı|Bulvarı) No:?"
        r"|^(?:Am|An de[mr]|Im|Auf de[mr]|Zu[mr]) \p{Lu}\p{L}{2,24}(?= \d{1,3}[a-z]?,?$)) ?\d{1,4}[a-zA-Z]?(?: Daire:? ?\d+)?\b"
        rf"{_FLOOR})",
        0.75,
        "str|weg|allee|platz|gasse|laan|gracht|plein|gatan|vägen|veien|vej|gade|katu|utca| u.| sok| cad|kade|dijk|singel|dreef|steeg|stiege|damm|ufer|pfad|kmaz|bulvar|\nam |\nan de|\nim |\nauf de|\nzu",
    ),
    Rule(
        "street address",
        r"\b(?P<address>\d{1,4}(?: ?bis)?,? (?i:rue|avenue|boulevard|allée|chemin|impasse|quai|jalan|rang) "
        rf"{_LINKING}[\p{{L}}'-]{{2,24}}(?: {_LINKING}{_CAPITAL}){{0,3}}(?<!\.)"
        r"|(?:(?i:calle|avenida|carrera|paseo|rua|travessa|alameda|vico|vicolo|viale|piazza|corso|ulica|jalan|улица|chaussée|rue|avenue|plaza|οδό[ςυ]?|οδού|piața|strada|ulici|ulice|улице)|Via|(?i:av|ul|jl|str|bd|ул|вул|пр)\.) "
        rf"(?:{_LINKING}[\p{{L}}\d'.-]{{2,24}},? ){{1,4}}?(?i:n[º°o.]{{1,2}} ?|#|д\. ?|дом )?\d{{1,4}}[a-zA-Z]?(?:[/-]\d{{1,4}})?\b{_FLOOR})",
        0.75,
        "οδό|οδού|piața|strada|ulic|rue|chaus|plaza|aven|boulevard|allée|chemin|impasse|quai|rang |jalan|calle |carrera|paseo|rua |travessa|alameda|vico|str.|bd.|via|piazza|corso|ulica|av.|ul.|jl.|ул|пр.",
    ),
    Rule("street address", r"(?P<address>(?:\d{1,4} )?شارع \p{Arabic}{2,15}(?: \d{1,4})?|\p{Han}{2,3}[路街](?:\p{Han}段)?(?:\d{1,4}[巷弄]){0,2}\d{1,4}[号號]|\p{Han}{1,4}\d{1,2}(?:丁目|-)\d{1,3}[-番]\d{1,3})", 0.75, "شارع|路|街|丁目|区|市"),
    Rule("post box", r"\b(?P<address>(?i:p\.? ?o\.? box|postfach) \d{1,6})\b", 0.75, "box|postfach"),
    Rule("postcode", r"\b(?P<address>[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)\b(?<![GTMK]B)", 0.5, " 0"),
    Rule("postcode", r", [A-Z]{2} (?P<address>\d{5}(?:-\d{4})?)\b", 0.5, " 00000"),
]  # fmt: skip


def find(text: str) -> Iterator[Span]:
    return apply(_RULES, text)
