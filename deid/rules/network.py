"""Hostnames, IP addresses and MAC addresses."""

import re
from collections.abc import Iterator
from functools import cache

import regex
from tldextract import TLDExtract

from deid.lexicon import is_english, is_thing, words
from deid.rules.base import Rule, apply, outline, timeout
from deid.rules.values import FILE_ENDINGS, is_host, is_numbered_host
from deid.spans import Kind, Span

HOST = r"[A-Za-z0-9][\w-]{0,62}+(?:\.[A-Za-z0-9][\w-]{0,62}+){0,10}+"
USER = r"[A-Za-z_][\w.-]{0,40}+"
_LABEL = r"[A-Za-z][A-Za-z0-9]{0,30}+(?:-[A-Za-z0-9]{1,30}+){0,8}+"
_ALONE = r"(?![\w@(=]|\.\w|-\w)"
_DONE = r"(?:<[A-Z_]+_\d+>)"
_MACHINE = (
    r"(?i:hosts?|hostname|servers?|machines?|box|nodes?|cluster|vm|instance|workstation|laptop|desktop|computer|pc"
    r"|nas|router|switch|firewall|bastion|hypervisor|controller|printer|replica|appliance|gateway|pod|droplet"
    r"|serveur|servidor|rechner|сервер\w{0,2})"
)
_FLAGS = r"(?: +(?:-[ipFlLRDoJPcnWt] +[^\s-]\S{0,200}|-{1,2}[\w-]{1,30})){0,8}"
_TIME = r"\d\d:\d\d:\d\d"

_RULES = [
    Rule("IPv4 address", r"(?=\d)(?<![a-zA-Z\d]|\d\.|(?i:version|\bver|kernel|firmware|\bbuild|\w==|\bv)[ :=]{0,2})(?P<ip>\d{1,3}(?:(?:\.|\[\.\])\d{1,3}){3})(?!\d|\.\d{1,3}\.\d|-generic)", 0.85, "0.0|0[.]"),
    Rule("IPv6 address", r"(?<![\da-zA-Z.]|[\da-fA-F:]:)(?P<ip>(?:[\da-fA-F]{0,4}:){2,7}[\da-fA-F]{0,4})(?<![^:]:)(?![\da-zA-Z]|\.\d)", 0.85, ":"),
    Rule("IPv6 address", r":(?P<ip>[23f][\da-f]{3}(?::[\da-f]{0,4}){2,7})(?![\w:])", 0.84, ":"),
    Rule("MAC address", r"(?<![\w-]|\b[\da-fA-F]{2}:)(?P<mac>[\da-fA-F]{2}([:-])(?:[\da-fA-F]{2}\2){4}[\da-fA-F]{2}(?:(?::[\da-fA-F]{2}){8})?|[\da-fA-F]{4}\.[\da-fA-F]{4}\.[\da-fA-F]{4})(?!\w|[:-][\da-fA-F]{2}\b)", 0.86, "0"),
    Rule("MAC address", r"(?i)\b(?:mac|bssid)\b[^\n\d]{0,20}\b(?P<mac>[\da-f]{12})\b", 0.86, "mac|bssid"),
    Rule("host in a URL", rf"://(?:(?:(?P<account>[^\s:/@<]{{1,64}})(?<!root|admin|user|postgres|username)(?=:)|(?P<login>[^\s:/@<]{{1,64}}))?{_DONE}?(?::(?P<secret>[^\s/]{{1,200}}))?@)?(?P<host>{HOST})?", 0.92, "://"),
    Rule("network share", rf"(?<![\w\\:])\\\\{{1,3}}(?P<host>{HOST})\\|(?<=\s)//(?P<host>{HOST})/\w", 0.8, "\\\\|//"),
    Rule(
        "login at a host",
        rf"(?:(?<![\w.@/-])(?P<login>{USER})|{_DONE})[@㉿](?!sha\d|v?\d|latest\b|main\b|master\b|next\b)(?P<host>{HOST})(?<!\.\p{{L}}{{2,20}}|@\w)",
        0.8,
        "@|㉿",
    ),
    Rule("login at a host", rf"(?<![\w.@-])(?P<login>{USER})'?@'?(?:\d{{1,3}}\.\d|<(?:IP|HOSTNAME)_)|'(?P<login>{USER})'@'(?P<host>{HOST})?", 0.8, "@"),
    Rule("login in a command", rf"\b(?:ssh|scp|sftp|rsync|mosh)\b[^\n@]{{0,120}} (?P<login>{USER})@(?P<host>{HOST})", 0.91, "@"),
    Rule("shell prompt", rf"^\[?(?P<login>{USER})@(?P<host>{HOST})(?::[~/]| [~/\w]{{1,40}} ?[\]$#%])", 0.91, "@"),
    Rule("shell prompt", rf"^(?:(?P<host>{HOST}):[~\w]{{1,40}} (?P<login>{USER})\$|(?P<unusual_host>{HOST})(?:\([\w-]{{1,20}}\))?=?[#>] ?[a-z]|\[(?P<host>{HOST})\]: PS)", 0.7, "$|#|>"),
    Rule("syslog line", rf"{_TIME}(?:[.,]\d{{1,9}})?(?:Z|[+-]\d\d:?\d\d)? (?![A-Z]{{3,8}} )(?P<host>{HOST}) [\w./%()-]{{2,50}}(?:\[\d+\]:?|:)", 0.8, "00:00:00"),
    Rule(
        "host in a command",
        rf"\b(?:ssh|sftp|mosh|ping6?|telnet|traceroute|tracert|mtr|nslookup|dig|nmap|nc|ssh-copy-id|set-hostname|rdp|drain"
        rf"|cordon|uncordon|Test-NetConnection|Test-Connection|Enter-PSSession|reboot(?:ed|ing)?|ssh'?e?d)"
        rf"{_FLAGS}(?: (?:in ?to|to|onto))? +(?P<unusual_host>{HOST})(?![@\w(])",
        needs="ssh|sftp|mosh|ping|telnet|trace|mtr|nslookup|dig |nmap|nc |hostname|rdp|drain|cordon|test-|enter-|reboot",
    ),
    Rule("host in a command", rf"(?:(?: -[hHSJ]| -Server|^ *Host(?:Name)?|^ *server(?:_name)?|(?i:unknown host):?) |/v:)[\"']?(?P<unusual_host>{HOST})(?![@\w(])", needs=" -h | -s | -j |server|host|/v:"),
    Rule("host in a command", rf"(?:\b(?:psql|mysql|mysqldump|pg_dump|redis-cli|mongo\w*|ldapsearch)\b[^\n]{{0,100}}? -h| -ComputerName|^ *(?:Host|HostName|ProxyJump)(?= \S+$)|connect to host|resolve host(?:name)?:?|\bssh(?= \S+ *$)) [\"']?(?P<host>{HOST})(?![@\w(])", 0.7, " -h|-computername|host|ssh|proxyjump"),
    Rule("host before a port or path", rf"(?<![\w./:@\\-])(?P<uncommon_host>{HOST}):(?:(?:22|80|389|443|445|636|1433|1521|2049|3306|3389|5432|5672|6379|6443|27017|[89]\d{{3}})\b(?!\.\d)|~?/\w)|(?:^|(?<=nfs4? ))(?P<host>{HOST}):/\w", 0.6, ":0|:/|:~"),
    Rule("Ansible host", rf"^(?:(?:ok|changed|fatal|failed|skipping|unreachable): \[(?P<host>{HOST})|(?P<host>{HOST}) +(?:ansible_\w+=|: ok=|\| [A-Z]{{6}}|(?:Not)?Ready\b\S* +\S+ +\d+[dhm]))", 0.8, ": [|ansible_|ok=| | |ready"),
    Rule("host beside its address", rf"(?:<(?:IP|MAC)_\d+>[ \t]+(?P<unusual_host>{HOST})(?= \*| *$|\t|  )|(?<![\w.-])(?P<unusual_host>{HOST})(?::| [(\[]|\[|\t|  +)<IP_)", 0.6, "<ip_|<mac_"),
    Rule("host listed with another", rf"<HOSTNAME_\d+>(?:,| and) (?P<odd_host>{_LABEL})(?=\.? *$|[,.] | and )|(?<![\w./-])(?P<odd_host>{_LABEL}) and <HOSTNAME_", 0.5, "<hostname_"),
    Rule("host in a command", rf"\b(?:scp|rsync)\b[^\n]{{0,120}} (?P<host>{HOST}):[~/\w]", 0.7, "scp |rsync "),
    Rule("Kubernetes pod", r"(?<![\w.-])(?P<host>[a-z][a-z\d-]{1,50}-(?=[a-f]{0,9}\d)[\da-f]{8,10}-[a-z\d]{5})(?![\w-])", 0.7, "-"),
    Rule("name shaped like a host", r"(?<![\w./$-])(?P<unusual_host>(?:cam|ipcam|plc|nvr|dvr|hmi|ap|sw|rtr|prn|kiosk|pos|till|ups|esx|vm|ws)-[a-z\d]{4,20})(?![\w(=-]|\.\w)", 0.5, "-"),
    Rule("device's name", r"(?<![\w-])(?P<host>\p{L}{2,20}[-_](?i:macbook|mbp|imac|iphone|ipad|mac-mini|thinkpad|pc|laptop|nuc)(?:-\w{1,10}){0,3})\b", 0.7, "macbook|mbp|imac|iphone|ipad|mac-mini|thinkpad|-pc|_pc|laptop|nuc"),
    Rule("hosts file", rf"^ *(?:[\d.]{{7,15}}|<IP_\d+>)(?:[ \t]+(?P<unusual_host>{HOST})){{1,4}} *$", needs="<ip_|000."),
    Rule("machine's name", rf"\b{_MACHINE}(?:'s name)?(?: (?:is|was))?,? \(?(?:called|named|we call) [\"'`]?(?P<host>{HOST})|\bhostname (?:is|was|to) [\"'`]?(?P<host>{HOST})", 0.7, "called|named|call |hostname"),
    Rule("host in prose", rf"\b(?=[a-zA-Zс]\w{{1,11}},? ){_MACHINE}(?=(?:,| is)? [(\"'`]?(?P<unusual_host>{_LABEL}){_ALONE}| [\"'`](?P<host>{HOST})[\"'`])", 0.55, "host|serv|machine|box|node|cluster|vm|instance|station|top|computer|pc|nas|router|switch|firewall|bastion|visor|controller|printer|replica|appliance|gateway|pod|droplet|rechner|сервер"),
    Rule("host in prose", rf"\b(?=\w{{2,7}} [\"'`]?[a-zA-Z]{{2,30}}(?:[\d-]|(?<=db|box|srv|sql|web|app|vm|nas)\b))(?i:on|from|to|at|into|onto|against|via|and|auf|sur|en|no|на)(?= [\"'`]?(?P<numbered_host>{_LABEL}){_ALONE})", 0.55, "0|-|db|box|srv|sql|web|app|vm|nas"),
    Rule("host in prose", rf"\b(?i:retir(?:e|ing)|decommission(?:ed|ing)?|reimag(?:e|ed|ing)|(?:backups?|replication|rsync|sync|traffic|migrat\w+) from(?: \S{{2,30}} to)?|(?:ram|cpu|disk|load|space|logs?|cron|root|sudo|running|hosted|snapshot|backups?|shell|mounted|deployed)(?: is| are)? on) (?P<unusual_host>{_LABEL}){_ALONE}", 0.55, "retir|decomm|reimag| on | from "),
    Rule("host in prose", rf"(?:서버|服务器|伺服器|主机|サーバー?|ホスト|сервер\w{{0,2}}|الخادم) ?(?P<unusual_host>{_LABEL})(?!\.[a-z])", 0.55, "서버|器|主机|サーバ|ホスト|сервер|الخادم"),
    Rule("name shaped like a host", rf"(?<![a-zA-Z\d_.$-])(?=[a-zA-Z]{{1,30}}[\d-])(?P<evident_host>{_LABEL})(?![a-zA-Z\d_(=]|\.\w|-\w)", 0.5, "0|-"),
    Rule("name shaped like a host", r"(?<![\w./-])(?P<host>[a-z]{3,12}(?:srv|svr)|(?:mini|home|office|work|gaming|media)(?:pc|nas|box))(?![\w(]|\.\w)", 0.5, "srv|svr|pc|nas|box"),
]  # fmt: skip

_DOTTED = regex.compile(
    r"(?<![a-zA-Z\d_\p{Latin}-]|\w\.)(?:[\p{Latin}\d][\p{Latin}\d_-]{0,62}+(?:\.|\[\.\])){1,10}[a-zA-Z][a-zA-Z\d-]{1,23}+"
)
_INNER_DOT = re.compile(r"\.[]a-zA-Z]")
_SURE_ENDINGS = words("com net org edu gov mil io biz onion arpa")
_ZONES = words("""
    internal local lan corp intranet intra localdomain home svc priv private int ad loc lab test example invalid
    consul prod dmz dev app cloud tech ai xyz online site shop store info blog co top club pro health law live agency
    studio design systems digital network email school clinic media tv
""")
_CODE_OWNERS = words("""
    android app args asp axios cfg client com conf config console ctx data datetime db df django document e env err
    event file flask google item jail java javax json log logger logging math model module np obj options org os path
    pd plt process props rc re req request requests res response result row self session settings socket spring state
    sun sys system this threading time tf torch user var vb window
""")


@cache
def _suffixes() -> frozenset[str]:
    # With no URL and no cache, the bundled snapshot is read and the network is left alone.
    return frozenset(TLDExtract(suffix_list_urls=(), cache_dir=None).tlds)


def _is_domain(name: str, following: str) -> bool:
    labels = name.replace("[.]", ".").split(".")
    first, last = labels[0].lower(), labels[-1].lower()
    if following.startswith(("(", "_")) or is_thing(name) or all(label.isdigit() for label in labels[:-1]):
        return False
    if labels[-1].istitle() and last not in _SURE_ENDINGS:
        return False
    if last in _SURE_ENDINGS or first == "www":
        return first not in ("java", "javax", "system", "socket", "android", "com", "org")
    marked = any("-" in label or is_numbered_host(label) for label in labels[:-1])
    if last == "pl" and "_" not in name and (len(labels) > 2 or not all(map(is_english, first.split("-")))):
        return True
    if last in FILE_ENDINGS:
        return last in ("rs", "sh", "cc", "so") and len(labels) > 2 and labels[-2] not in FILE_ENDINGS and marked
    if first in _CODE_OWNERS and (len(labels) == 2 or first in ("com", "org", "java", "self", "this")):
        return False
    if last in _ZONES:
        return len(first) > 1 and ("_" not in name or len(labels) > 2)
    if last in _suffixes() and "_" not in name:
        plain_words = all(len(label) < 3 or is_english(label) for label in labels[:-1])
        if len(last) == 2:
            # "done.it was" is a missing space, and "u.id" is code.
            return len(labels) > 2 or not plain_words or (len(first) > 3 and not is_english(last) and last != "id")
        return marked or (len(labels) > 2 and not plain_words)
    return "_" not in name and is_numbered_host(labels[0])


# In a text about running machines, an odd word where a machine would stand is one.
_OPERATIONS = words("""
    ssh sudo ping cron dns dhcp nfs smb raid zfs systemctl systemd docker kubectl reboot reboots rebooted rebooting server
    servers daemon vm lan nginx postgres kernel login logins disk disks firewall subnet rsync proxmox homelab oom root
    lateral malware ransomware failover replica replicas cluster reinstall debian ubuntu slurm slurmstepd backup backups
    host hosts node nodes vpn esxi nmap wireshark boxes
""")
_SIGNS_OF_OPERATIONS = ("/etc/", "/var/", "<ip_", "goes down", "went down", "is down")
_LETTERS = re.compile(r"[a-z]+")
_AMONG_MACHINES = [
    Rule("host in prose", rf"\b(?:on|onto|from|into|ping|reach|wipe|rebuild|restart|isolated?|patch(?:ed)?|check|between) (?P<odd_host>[a-z][a-z\d-]{{3,30}}+){_ALONE}", 0.5),
    Rule("host in prose", rf"\b(?:from|between) <HOSTNAME_\d+> (?:to|and) (?P<odd_host>[a-z][a-z\d-]{{3,30}}+){_ALONE}", 0.5, "<hostname_"),
    Rule("name shaped like a host", rf"(?<![\w./$=-])(?P<numbered_host>[a-z]{{3,20}}-[a-z]{{0,4}}\d\d){_ALONE}", 0.5, "00"),
    Rule("host in prose", r"(?<![\w./-])(?P<odd_host>[a-z][a-z\d-]{3,30}+) (?:(?:is|was|went|goes|keeps going) (?:down|offline|unreachable)|(?:won'?t|wouldn'?t|can|can'?t|cannot) (?:boot|ping|reach)|rebooted|ran out of)\b", 0.5, "down|offline|reach|boot|ping|ran out"),
]  # fmt: skip


def find(text: str) -> Iterator[Span]:
    yield from apply(_RULES, text)
    lowered = outline(text)
    if not _OPERATIONS.isdisjoint(_LETTERS.findall(lowered)) or any(sign in lowered for sign in _SIGNS_OF_OPERATIONS):
        yield from apply(_AMONG_MACHINES, text)
    for match in _DOTTED.finditer(text, timeout=timeout(text)) if _INNER_DOT.search(text) else ():
        name = match[0]
        if _is_domain(name, text[match.end() : match.end() + 1]) and is_host(name.replace("[.]", ".")):
            yield Span(*match.span(), Kind.HOSTNAME, 0.82, "domain name")
