"""Keys, tokens and passwords."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from deid import cached
from deid.rules.base import Rule, apply, outline, timeout
from deid.spans import Kind, Span

_PREFIXED = (
    r"(?:AKIA|ASIA|AIDA|AROA)[A-Z0-9]{12,}|(?:gh[pousr]_|github_pat_|glpat-|glrt-|xox[a-z]-|xapp-|[srp]k[_-](?:live|test)_"
    r"|whsec_|AIza|ya29\.|SG\.|dop_v1_|shp(?:at|ss)_|hvs\.|dckr_pat_|pypi-|GOCSPX-|tskey-|ATATT)[\w.-]{8,}(?<!\.)"
    r"|(?:sk-|hf_|npm_|key-)(?=[\w-]{0,60}[\dA-Z])[\w-]{14,}|eyJ[\w-]{8,}+(?:\.[\w-]{2,}+){0,2}|\d{8,10}:AA[\w-]{20,}"
)
_WORDS = (
    r"(?i:pass(?:word|wd|phrase|code|wort)s?|pwd?|pass|contraseña|clave|senha|mot de passe|wachtwoord|hasło|lösenord"
    r"|şifre\w*|sandi\w*|пароль|token|secret|(?:api|access|license|licence|product|recovery|wifi|private|the|my) ?key|psk|creds"
    r"|credentials)"
)
_VALUE = r"[^\s\"'`<]{3,200}(?<![.,;:)?])"
_QUOTED = r"(?:\"(?P<secret>[^\"\n]{3,200})\"|'(?P<secret>[^'\n]{3,200})')"

_RULES = [
    Rule("private key", r"-----BEGIN [A-Z ]{0,30}(?:KEY|KEY BLOCK)-----\s*+(?P<key>(?:(?:\s|\\n)*+(?:[A-Za-z0-9+/=.]{12,}+|[A-Z][\w-]{3,12}: [^\n]{1,80}|[A-Za-z0-9+/=]++(?=(?:\s|\\n)*+-----)))++)", 0.97, "-----begin"),
    Rule("SSH key", r"\b(?:ssh-(?:rsa|ed25519|dss)|ecdsa-sha2-\w+) (?P<key>AAAA[\w+/=]{8,})", 0.95, "aaaa"),
    Rule("token with a known prefix", rf"(?<![a-zA-Z\d])(?=[\w.:-]{{11}})(?P<key>{_PREFIXED})", 0.95, "akia|asia|aida|aroa|aiza|sg.|hvs.|ya00|atatt|eyj|:aa|_|-"),
    Rule("password hash", r"(?P<key>\$(?:[156y]|2[aby]|apr1|argon2\w{1,2})\$[\w./$=+,]{8,})", 0.95, "$"),
    Rule("webhook", r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/(?P<key>[\w/-]{8,})", 0.95, "hooks"),
    Rule("authorization header", r"(?:\b(?i:bearer)|\bBasic|(?i:authorization: *\w{3,10})) (?P<unusual_secret>[\w.~+/=-]{6,})(?<!\.)", 0.93, "bearer|basic|authorization"),
    Rule(
        "password in a command",
        r"(?:\b(?:sshpass|mysql\w*|mariadb|login|sqlcmd|mongo\w*|7z|zip|unlock-keychain|vncpasswd|smbclient)\b[^\n]{0,100}? -[pP] ?(?!\d{2,5}\b)|\bredis-cli\b[^\n]{0,100}? -a "
        rf"|(?i:identified by|ConvertTo-SecureString|requirepass|with password|(?:enable|username \S+)(?: privilege \d+)? (?:secret|password)(?: \d)?|snmp-server[^\n]{{0,60}} community) )(?:{_QUOTED}|(?P<unusual_secret>{_VALUE}))",
        0.93,
        " -p| -a |identified by|securestring|requirepass|password|secret|community",
    ),
    Rule("login and password", rf" (?:-u|--user) [\"']?(?P<login>[\w.@-]{{1,60}}):(?P<secret>{_VALUE})", 0.93, " -u |--user "),
    Rule("login and password", rf"\b(?i:login|creds|credentials|log ?in with|admin)(?: (?:is|are|was|were))?:? (?P<login>[\w.@-]{{2,60}}|<\w+>)? ?/ ?(?P<unusual_secret>{_VALUE})", 0.7, "/"),
    Rule(
        "password in prose",
        rf"\b{_WORDS}\b(?:(?: [\w'-]{{1,20}}){{0,5}}? (?i:is|was|to|as|are|es|ist|lautet|est|é|era|war|like|being)\b(?: (?:still|just|now|literally))?|(?: \w{{1,12}}){{1,3}}[,:])?[:,]? {{1,3}}"
        rf"(?:(?<!\bthe )(?=[\"'][^\s\"']{{3,80}}[\"']){_QUOTED}|[(`]?(?P<unusual_secret>{_VALUE}))",
        0.78,
        "pass|pw|contrase|clave|senha|wachtwoord|hasło|lösenord|ifre|sandi|пароль|token|secret|key|psk|cred",
    ),
    Rule("password in prose", r"(?:密码|密碼|パスワード|비밀번호|סיסמה|كلمة المرور|رمز|पासवर्ड|รหัสผ่าน)[^!-9;=-~\n]{0,16}(?P<secret>[!-;=-~]{4,80})", 0.78, "密|パスワード|비밀번호|סיסמה|المرور|رمز|पासवर्ड|รหัสผ่าน"),
    Rule("word shaped like a password", r"(?<![^\s\"'(])(?=[A-Za-z\d_-]{1,24}[!$#*&@])(?=[^\s\d]{0,30}\d)(?=\S{0,30}[a-z]{2})(?=\S{0,30}[A-Z])(?P<key>[A-Za-z\d!$#*&_-]{8,30}+)(?![^\s\"'.,)?])", 0.44, "!|$|#|*|&"),
    Rule("word shaped like a password", r"(?<![^\s\"'(])(?P<key>(?:[A-Z][a-z]{2,12}[-_.!]){1,4}(?:[A-Z][a-z]{2,12})?\d{2,4}[!?#$]?)(?![^\s\"'.,)?])(?<=(?is:pass(?:word|phrase).{0,160}))", 0.44, "password|passphrase"),
    Rule("one-time code", r"\b(?i:pin|otp|cvv|cvc|passcode|(?:verification|security|2fa|door|gate|alarm|backup|recovery|access|sms|digit|lock|safe|entry) code|combination)(?: (?:number|code))?(?:(?: [a-z']{1,12}){0,4}? (?:is|was)| of| to)?(?: still| now)?:? \(?(?P<key>\d{3,8}(?:[ -]\d{3,4})?|\d\d?(?:-\d\d?){2,3})\b", 0.78, "pin|otp|cv|code|combination"),
    Rule("one-time code", r"(?i)\b(?:lock ?box|key ?safe|padlock|keypad|armou?ry|garage|locker|alarm|safe|door|gate)\b[^\n.]{0,30}?\b(?:code|override|combo)(?: is| was| changed (?:from|to))?:? (?P<key>\d{4,8}|\d\d?(?:-\d\d?){2,3})\b", 0.78, "code|override|combo"),
    Rule("password in prose", rf"\b(?i:is) [\"']?(?P<unusual_secret>{_VALUE})[\"']? (?:an? |my )(?:\w{{1,12}} ){{0,2}}pass(?:word|phrase)\b", 0.78, "password|passphrase"),
    Rule("email and password", rf"<EMAIL_\d+> ?[/:] ?(?=\S{{0,40}}[a-zA-Z]{{3}})(?=\S{{0,40}}[\d!])(?P<unusual_secret>{_VALUE})(?<![/\]]\S*)(?= *$|[,.] )", 0.7, "<email_"),
    Rule("key in prose", r"\b(?i:key)(?: is| was)?:? (?=\S{0,80}\d)(?=\S{0,80}[a-zA-Z]{3})(?P<unusual_secret>[\w-]{16,200})(?![\w-]|\.\w)", 0.7, "key"),
    Rule("one-time code", r"\b(?:unlock|disarm)\w* code=(?P<key>\d{4,8})\b", 0.78, "code="),
    Rule("recovery phrase", r"(?i:(?:seed|recovery|mnemonic) (?:phrase|words)|wallet backup)(?:(?: is| was| are| starts?(?: with)?):?|:) \"?(?P<key>(?:(?!(?:and|the|was|for|but|that|this|not|from|with) )[a-z]{3,8} ){4,23}(?!and|but)[a-z]{3,8})\b", 0.9, "seed|recovery|mnemonic|wallet"),
]  # fmt: skip

_LONG_TOKEN = regex.compile(r"(?<![\w+/-]|(?i:sha\d{1,3})[:-])[A-Za-z0-9+/_-]{20,}+={0,2}")


def _is_random(token: str) -> bool:
    """Tell a key from a long identifier, path or hash by how often it changes between cases and digits."""
    classes = [0 if c.isdigit() else 1 if c.isupper() else 2 for c in token if c.isalnum()]
    if len(set(classes)) < 3 or token.count("/") * 10 > len(token):
        return False
    in_words = sum(map(len, cached.findall(r"[A-Z]?[a-z]{4,}", token)))
    return sum(a != b for a, b in pairwise(classes)) > 0.4 * len(classes) and in_words < 0.45 * len(classes)


def find(text: str) -> Iterator[Span]:
    yield from apply(_RULES, text)
    for match in _LONG_TOKEN.finditer(text, timeout=timeout(text)) if "0" in outline(text) else ():
        if _is_random(match[0]):
            yield Span(*match.span(), Kind.SECRET, 0.6, "random-looking token")
