"""Account numbers, logins and handles, by their shape or by the words around them."""

from collections.abc import Iterator

import regex

from deid import cached
from deid.lexicon import WORD, fold, is_ordinary, words
from deid.rules.base import Rule, apply, outline, timeout
from deid.rules.network import USER
from deid.rules.values import is_number
from deid.spans import Kind, Span

_SERVICES = (
    r"insta(?:gram)?|ig|snap(?:chat)?|discord|telegram|tiktok|twitter|reddit|venmo|paypal|steam|psn|xbox|roblox|twitch"
    r"|github|skype|wechat|kik|minecraft|fortnite|epic|riot"
)
_DECORATORS = (
    r"(?i:override|media|import|param|returns?|property|staticmethod|classmethod|dataclass|everyone|here|channel|test"
    r"|autowired|component|keyframes|echo|types|angular|babel|reboot|daily|timestamp|app|pytest|font-face)\b"
)

_RULES = [
    Rule("UUID", r"(?<![\da-zA-Z])(?P<account>[\da-fA-F]{8}(?:-[\da-zA-Z]{4}){3}-[\da-zA-Z]{12})\b", 0.8, "-"),
    Rule("ARN", r"\barn:[\w-]+:[\w-]+:[\w-]*:(?:(?P<account>\d{6,14})|<\w+>)?:(?:(?:user|assumed-role/[\w-]+)/(?P<login>[\w.+=-]{2,64})|(?<=s3:::)(?P<login>[\w.-]{3,63}))?", 0.8, "arn:"),
    Rule("cloud resource", r"\b(?P<account>(?:i|vpc|subnet|sg|vol|eni|snap|nat|igw)-[\da-f]{8,17}|(?:cus|acct|sub|ch|pi|org|usr|pm|txn|in|user)[_-](?=\w{0,30}\d)[A-Za-z\d]{6,40}|ocid1\.[\w.-]{20,}|S-1-5-21(?:-\d{1,10}){3,4}|AC[\da-f]{32})\b", 0.8, "0"),
    Rule("cloud project", r"(?:\bprojects/|--project[ =]|/resourceGroups/|\b(?:GCP|gcp) project (?:id )?)(?P<unusual_login>[\w-]{4,64})", 0.7, "project|resourcegroups"),
    Rule("IBAN", r"\b(?P<account>[A-Z]{2}\d\d(?: ?(?:[A-Z]{4}|(?=[A-Z]{0,3}\d)[A-Z\d]{4}))(?: ?(?=[A-Z]{0,3}\d)[A-Z\d]{4}){1,6}(?: ?\d[A-Z\d]{0,2})?)\b(?<=[\w ]{15})", 0.8, "00"),
    Rule("national number", r"(?<![\w.-])(?P<account>\d{3}-\d\d-\d{4}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|\d{3}\.\d{3}\.\d{3}-\d\d|\d\d?\.\d{3}\.\d{3}-[\dkK]|[A-Z]{5}\d{4}[A-Z]|[XYZ]?\d{7,8}-?[A-Z]|[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z])(?![\w-])", 0.68, "00"),
    Rule("card number", r"(?:\b(?i:ending|ends|last (?:four|4)(?: digits)?)(?: (?:in|with|are|is))?:? |[*xX•]{3,}[ -]?)(?P<account>\d{4,6})\b", 0.7, "end|last|***|xxx|•"),
    Rule("sort code", r"\b(?i:sort ?code|bsb)(?: is)?:? (?P<account>\d\d[ -]\d\d[ -]\d\d|\d{3}-\d{3})\b", 0.7, "sort|bsb"),
    Rule("speaker in a chat", rf"^<(?P<unusual_login>{USER})> (?=\p{{L}}+ )", 0.5, "> "),
    Rule("speaker in a chat", rf"^(?P<unusual_login>{USER}) [—-] (?:Today|Yesterday|\d\d?/\d\d?/\d{{2,4}},?)(?: at)? \d\d?:\d\d", 0.62, " — | - "),
    Rule("owner of a to-do", rf"\b(?:TODO|FIXME|NOTE|XXX)\((?P<unusual_login>{USER})\)", 0.58, "todo(|fixme(|note(|xxx("),
    Rule("number plate", r"\b(?i:plates?|reg|registration|kennzeichen|matr[ií]cula)(?: (?:number|no\.?))?(?: is| was)?:? (?P<account>(?=[A-Z -]{0,8}\d)[A-Z\d]{1,4}(?:[ -][A-Z\d]{2,4}){1,2})\b(?<=[A-Z][A-Z\d -]{0,12})", 0.7, "plate|reg|kennzeichen|matr"),
    Rule("HL7 field", r"\|(?P<number>[\w-]{4,20})\^\^\^|\|(?P<name>\p{L}{2,24}\^\p{L}{2,24})[|^](?<=PID\|[^\n]{0,120})", 0.8, "^"),
    Rule("login in prose", rf"\b(?i:on (?:{_SERVICES})),? (?P<unusual_login>[a-z]\w{{2,30}}(?:[._]\w{{1,20}})?)(?= (?:has|is|keeps|was|said|sent)\b)", 0.56, "on "),
    Rule("number in a path", r"/(?i:accounts?|customers?|orders?|users?|patients?|members?|invoices?|tenants?|policies|claims?|employees?)/(?P<account>\d{4,20})(?![\w-])", 0.7, "/0000"),
    Rule("service account", r"(?<![\w./-])(?P<account>(?:svc|adm)[_-][a-z]{2,20}(?:[_-][a-z]{2,20}){0,3})(?![\w(=-]|\.\w)", 0.54, "svc|adm"),
    Rule("wallet", r"\b(?P<account>0x[\da-fA-F]{40}|bc1[a-z\d]{20,80})\b", 0.8, "0x|bc0"),
    Rule("handle", rf"(?<![\w.@/>-])(?P<account>@(?!{_DECORATORS})(?!\d+\b)[\p{{L}}\d_][\w.-]{{1,38}}(?<![.-]))(?![\w(/]|\.\w|\n *(?:def|class|public|private)\b)", 0.6, "@"),
    Rule("handle", r"(?<![\w/])/?(?P<account>u/[\w-]{3,30})|(?<![\w$])(?P<account>[\w.]{3,32}#\d{4}|\$[A-Za-z]\w{2,24}(?<=(?i:cash ?(?:app|tag))[^\n]{0,60}))\b", 0.7, "u/|#|cash"),
    Rule("profile link", r"\b(?:(?:github|gitlab|twitter|x|instagram|facebook|tiktok|venmo|onlyfans|youtube)\.com/|linkedin\.com/in/|reddit\.com/u(?:ser)?/|t\.me/|paypal\.me/|twitch\.tv/)@?(?P<unusual_login>[\w.-]{3,60})(?<!\.)", 0.7, ".com/|.me/|.tv/"),
    Rule("home folder", r"(?:/home/|/Users/|/export/home/|/var/mail/|(?<=\s)~)(?P<login>\p{L}[\w.-]{1,40})(?<!\.)|(?i:\\(?:users|home|homes|profiles)\$?)\\{1,2}(?:(?P<name>\p{L}[\w.'-]{0,30}(?: [\w.'-]{1,30}){1,3})(?=\\)|(?P<login>[\w.-]{2,40})(?<!\.))", 0.75, "home|users|/mail/|~|profiles"),
    Rule("domain login", rf"(?<![\w\\:])(?!HK)[A-Z][A-Z\d-]{{1,15}}\\{{1,2}}(?P<login>{USER})(?<!\.)(?!\\)", 0.75, "\\"),
    Rule(
        "login in a log",
        rf"(?:(?:password|publickey|keyboard-interactive/pam|failure|failed|opened|closed|denied) for (?:invalid user |illegal user |user )?|[Ii]nvalid user |(?:printed|owned) by |sudo(?:\[\d+\])?: +"
        rf"|\b(?:su -|su|useradd(?: -m)?|userdel(?: -r)?|adduser|deluser|passwd(?: -l)?|chown(?: -R)?|net user|-Identity|usermod -\w+ \w+)(?= \S{{0,40}}[\w\"']) | -[uU] |^ *User (?=\S+$)|\b(?:CREATE|ALTER|DROP) (?:USER|ROLE) )"
        rf"[\"']?(?P<unusual_login>{USER})(?<!\.)(?![@(]\D)",
        needs=" for |user|sudo|su |passwd|chown|-identity| -u |role |printed by|owned by",
    ),
    Rule("login in a log", rf"(?:\d|>) - (?P<login>{USER}) \[\d|^[d-][rwxst-]{{9}}[.+@]? +\d+ +(?P<login>{USER}) |\buid=\d+\((?P<login>{USER})\)|^(?P<login>{USER}):(?:x:\d|\$\w|\d{{3,5}}:[\da-f]{{32}})|^(?P<login>{USER}) +(?:\d+ +\d+\.\d +\d+\.\d|(?:pts/|tty)\d)", needs=" [0|rw|uid=|:x:|:$|00:|0.0|pts/|tty"),
    Rule(
        "login in prose",
        rf"\b(?=\w{{2,12}}[ :,])(?i:user ?name|user|teller|operator|player|reset|disabled?|unlock|login|user ?id|handle|gamertag|screen ?name|nickname|ign|account|acct|profile|alias|tag|(?:logged|signed|logs?|sign|logging) (?:in|on) as|goes by|usuario|usuário|utilisateur|benutzer(?:name)?|логин|ник|pseudo|kullanıcı adı\w{{0,2}}|{_SERVICES})"
        r"(?=(?: (?i:name|id))?(?:(?: on \w{1,20})? (?i:is|was|called|named|es|ist|est)(?: still| now)?)?[:,]? [(\"'`]?(?P<unusual_login>[\p{L}_][\w.-]{2,39})(?<![.-])(?![\w@(]))",
        0.56,
        "user|teller|operator|player|reset|disable|unlock|log|handle|tag|name|ign|acc|profile|alias|goes by|usu|utilis|benutzer|логин|ник|pseudo|kullan|insta|ig |ig:|snap|discord|telegram|tiktok|twit|reddit|venmo|paypal|steam|psn|xbox|roblox|github|skype|wechat|kik|minecraft|fortnite|epic|riot",
    ),
    Rule("cloud project", r"(?<![\w-])(?P<account>[a-z]{3,20}(?:-[a-z]{2,20}){1,3}-\d{5,7})\b(?!-)", 0.6, "-00000"),
    Rule("name shaped like a handle", r"(?<![a-zA-Z\d_./\\$-])(?P<handle>[a-z][a-zA-Z_.]{3,24}+(?<![_.])(?!(?:16|32|64|128|256|365|512)\b)\d{2,4})(?![a-zA-Z\d_(=-]|\.\w)", 0.4, "00"),
    Rule("login in prose", rf"\b(?:connect\w*|authenticat\w+|messag\w+|post\w*|running|runs|play\w+)\b[^\n]{{0,50}}? as (?=\w*[_\d])(?P<unusual_login>{USER})(?<!\.)", 0.56, " as "),
    Rule("speaker in a chat", r"^(?P<account>[A-Za-z]\w{1,24}[_\d]\w{0,20}): (?=\p{L}+[ ,!']+\p{L}+[ ,]+\p{L}+)(?<![a-z]_(?:error|message|text|name|description|reason|note): )", 0.63, "_|0"),
    Rule("speaker in a chat", rf"^(?:\[[\d/.,: APM-]{{4,24}}\] ?(?:\[\w+\] )?|\d\d?:\d\d )(?:<(?P<unusual_login>{USER})>|(?P<unusual_login>{USER})(?<!\.\w*): )", 0.5, ":"),
    Rule("name shaped like a handle", r"(?<=^|[ (\"'])(?P<unusual_login>[a-z]{3,16}(?:(?:[_.][a-z]{2,16})?_(?!(?:16|32|64)\b)\d{2,4}|_[a-z]{3,16}\d{1,4}(?<![a-z](?:8|16|32|64|256|md5))))(?![a-zA-Z\d_(=]|\.\w)|\b(?P<account>STEAM_\d:\d:\d+)", 0.4, "_"),
    Rule("name shaped like a handle", r"(?<![\w./\\$-])(?P<account>x[Xx]_?\w{3,24}[Xx]x\d{0,4}|(?:[A-Z][a-z]{2,12}_?){2,3}(?!(?:16|32|64|128|256|365|512)\b)\d{2,4})(?![\w(]|\.\w)", 0.4, "00|xx"),
]  # fmt: skip

_PART = r"[A-Za-z]{0,12}+\d[A-Za-z\d]*+"
_CANDIDATE = regex.compile(
    rf"(?<![a-zA-Z\d_<]|\d[.,:]|[a-zA-Z\d]-)(?:[A-Za-z]{{1,8}}[-_/]){{0,3}}{_PART}"
    rf"(?:[-/._]{_PART}|[-/][A-Z]{{1,6}}\b|(?: \d{{2,10}}|(?<=\d{{4}} \d{{4,6}}) \d)\b(?![:,%]\d|[/.-]\d\d?[/.-]\d)){{0,8}}+"
)
CUES = words("""
    aadhaar abn account accounts acct amex application badge beneficiary booking bsb bsn card case chart claim client
    cliente commande compte confirmation conta conto contract contrato cpf cuenta curp cust customer dl dni docket
    dossier ein employee encounter enrollment expediente factura facture fatura fiscale iban id identifier ids imei
    inmate insurance invoice itin kimlik konto licence license loan mastercard matricule medicaid medicare member
    customers patients processo users waybill flyer membership merchant meter mortgage mrn nhi nhs ni nie nif nino nip no npi nr nric num number numer numero order orders pan
    passport patient payroll pedido permit pesel plate pnr policy poliza prescription prontuario receipt record ref reference reg
    registration reservation rg routing rut rx securite serial sin sort ssn student subscriber subscription tax tenant
    tfn ticket tin tracking transaction txn uid utr vat vin visa voter wallet
    договор договора заказ заказа инн карта карты номер паспорт полис снилс счет счета رقم
""")
NOT_ACCOUNTS = words("""
    atomic build bug code commit cve error errno event exit hash line model part pid port process rule status thread
    version prime
""")
_UNSPACED_CUE = regex.compile(
    r"(?:番号|号码|编号|账号|帳號|卡号|单号|证号|号|번호|계좌|संख्या|नंबर)[^\d\n]{0,6}$|[#№] ?$|(?i:a/c|n[º°]\.?):? ?$"
)
_STANDARD = regex.compile(
    r"(?i)(?:cve|cwe|capec|ghsa|rustsec|pysec|rfc|iso|iec|ieee|kb|ms|ora|sp|nist|fips|icd|dsm|sha|aes|rsa|utf|rhsa|usn|dsa|aadsts"
    r"|asa-\d|http/|ts|cs|sqlstate|err|rtx|gtx|pep|jsr|covid|ed|cp|openssh|openssl|windows|win|ami|x86|t1|ta0)[-_]?\d.*|0x[\da-f]+|v?\d{1,3}(?:\.\d{1,5}){1,2}(?:[-_.]?[a-z\d]+){0,3}"
    r"|(?:19|20)\d\d[-/.](?:0?\d|1[0-2])[-/.][0-3]?\d(?:[t _-].*)?|(?:\w+/)?(?:id_|ssh-)?ed25519|(?:[0-3]?\d[-/.](?:0?\d|1[0-2]|[a-z]{3})|[01]?\d[-/.][0-3]?\d)[-/.]\d{2,4}(?: .*)?|(?:19|20)\d\d(?:s|[-/ ](?:19|20)?\d\d)*"
    r"|[\d.]+(?:[kmgt]i?b|mg|mcg|ml|ms|km|kg|hz|px|iu|th|st|nd|rd|[kmsgph])|\d+x\d+|\d{1,3}(?:[ .]000)+|\d\d?/\d{2,4}|\d+\.\d+|20\d{6}t\d+z?"
)
# The letters that open a number such as "TP 418 220".
_PREFIX = regex.compile(r"(?r)(?<=[ (])([A-Z]{2,4}) $")
_HASH = regex.compile(r"(?=.*[a-f])(?:[\da-f]{7,12}|[\da-f]{32,})|(?=.*[A-F])[\dA-F]{32,}")
_UNIT = regex.compile(
    r"(?i) ?(?:%|[€£$]|,\d{3}|(?:bytes?|bits?|[kmgt]i?b|mg|mcg|ml|iu|ms|seconds?|minutes|hours|days|years|times|rows|records|users"
    r"|people|files|requests|packets|dollars|euros?|pounds|usd|eur|gbp|kr|rupees|km|miles|units|calories|words)\b)"
)


def is_cue(word: str) -> bool:
    return word in CUES or word.endswith(("nummer", "numero", "numarasi")) or (word.endswith("nr") and len(word) > 5)


def _reason(text: str, start: int, end: int) -> str:
    """Say why the number at these offsets is an account's, or return ""."""
    value, before = text[start:end], text[max(0, start - 60) : start]
    digits = sum(map(str.isdigit, value))
    if len(value) < 4 or (digits < 3 and not value.isupper()) or not is_number(value):
        return ""
    if _STANDARD.fullmatch(value) or _UNIT.match(text, end) or before.rstrip().endswith(("$", "€", "£", "₹", "¥")):
        return ""
    near = [fold(word) for word in WORD.findall(cached.split(r"[.?!] \p{Lu}\p{Ll}+ |\n\n", before)[-1])[-5:]]
    if not NOT_ACCOUNTS.isdisjoint(near[-2:]) and not {"sort", "booking", "confirmation", "tax"} & set(near[-3:]):
        return ""
    if _HASH.fullmatch(value) and before.endswith("\n"):
        return ""
    close = any(map(is_cue, near[-1:])) or (any(map(is_cue, near[-2:])) and near[-1] in ("is", "was"))
    if digits >= 3 and (close or _UNSPACED_CUE.search(before)) and (digits > 3 or not value.isdigit()):
        return "number after a word for an account"
    if _HASH.fullmatch(value):
        return ""
    if any(map(is_cue, near)) and (digits >= 5 or (len(value) >= 6 and value.isupper())):
        return "number after a word for an account"
    if value.isdigit():
        if digits > 40:
            return ""
        timestamp = (len(value) in (10, 13) and value.startswith(("15", "16", "17", "18"))) or value.startswith("202")
        special = any(n & (n - 1) == 0 for n in (int(value), int(value) + 1)) or value.endswith("0000")
        return "long number" if digits >= 9 and not timestamp and not special else ""
    grouped = digits >= 9 and cached.fullmatch(r"\d+(?:-\d+)+(?: \d{4})?|\d{3,6}(?: \d{3,7}){2,}", value)
    coded = (
        value.isupper() and " " not in value and (digits >= 5 or (digits == 4 and cached.match(r"[A-Z]{2,}-", value)))
    )
    coded = coded or cached.fullmatch(r"(?=[A-Z\d]{9,20}$)[A-Z]*(?:\d+[A-Z]+){2,}\d*", value)
    return "number shaped like an account's" if grouped or coded else ""


def find(text: str) -> Iterator[Span]:
    yield from apply(_RULES, text)
    if text.isascii() and "0" not in outline(text):
        return
    for match in _CANDIDATE.finditer(text, timeout=timeout(text)):
        if reason := _reason(text, *match.span()):
            prefix = _PREFIX.match(text, max(0, match.start() - 8), match.start())
            start = (
                prefix.start()
                if prefix and not is_cue(fold(prefix[1])) and not is_ordinary(prefix[1])
                else match.start()
            )
            yield Span(start, match.end(), Kind.ACCOUNT_ID, 0.64 if "word" in reason else 0.45, reason)
