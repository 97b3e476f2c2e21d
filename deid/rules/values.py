"""Whether a value, found where an identifier would stand, really is one."""

import ipaddress
from collections.abc import Callable
from functools import lru_cache

import regex

from deid import cached
from deid.lexicon import WORD, is_english, is_given_name, is_name_word, is_ordinary, is_thing, word_list, words
from deid.spans import PLACEHOLDER, Kind

FILE_ENDINGS = words("""
    7z apk asp aspx bak bash bat bin c cab cc cer cf cfg cgi class cmd cnf conf config cpp crt cs csr css csv dat db
    deb dll dmg dmp doc docm docx dylib el eml env evtx exe gif go gpg gz h hcl heic hpp hta htm html img ini ipynb
    iso jar java jpeg jpg js json jsonl jsp jsx kdbx key ko kt lnk lock log lua md mk mov mp3 mp4 msg msi old out
    ovpn p12 parquet pcap pdf pem pfx php pid pkg pl plist pm png ppt pptx properties ps ps1 pst pub py pyc qcow2 r
    rar rb rpm rs rtf scr service sh so sock socket sql sqlite svg swift sys tar tf tfstate tfvars tgz timer tmp
    toml ts tsv tsx txt vbs vmdk vue war wav whl xls xlsm xlsx xml xz yaml yml zip
""")
_STAND_INS = words("""
    a all an and any anonymous auto bar baz changeme default empty example false foo hidden in invalid is it me my n
    na name nil no none not null of on optional or redacted required self str string test that the this to true
    undefined unknown value with yes you your
""")
_GENERIC_HOSTS = _STAND_INS | words("""
    app api archlinux backend client computer db debian domain frontend host hostname ip kali kernel latest
    local localdomain localhost machine main master next node raspberrypi remote server target ubuntu web www
""")
_GENERIC_LOGINS = _STAND_INS | words("""
    admin administrator administrators apache app authority azureuser bin centos daemon debian deploy desktop
    ec2-user everyone git guest here jenkins kali local login mysql nginx nobody node oracle pi postgres public redis
    root runner sa service shared support sys sysadmin system ubuntu user username users vagrant www-data
""")
_INFRASTRUCTURE = words("""
    ad adm aks ap api app apps auth backend backup bak bastion bkp box broker build cache cam cdn ci citrix cluster
    compute controller core corp crm ctl ctrl db dbs dc desk desktop dev dhcp dmz dns docker edge eks elk erp es esx
    esxi etcd exch file files fs ftp fw gateway git gke gpu gw hmi host hpc hq hv idp imac infra int ip jump jumpbox
    k8s kafka kiosk kube lab lap laptop lb ldap login lt mac macbook mail master mbp mgmt mon mongo mq mx mysql nas
    nfs node ns nvr ora pbx pc pg plc pool pos postgres prd primary print printer prn prod production proxy pve qa rds
    redis relay replica router rtr runner san scada server sftp smtp sql srv stage staging stg store sv svc svr sw
    switch uat vault vcenter vm vpn vps web win wks wkstn worker workstation ws
""")
_SURE_PARTS = words(
    "prod prd stg staging uat qa dmz srv svr corp nas nvr fw gw db dc vps pve esx esxi homelab devbox jumpbox"
)
_TECHNICAL = regex.compile(
    r"""(?ix)(?:utf|sha|md|aes|rsa|rc|des|ec|s|k|x|i|ipv|http|https|tls|tlsv|ssl|sslv|smb|smbv|ssh|wpa|oauth|base|win|
    windows|gpt|covid|sars-cov|ak|ar|mp|m|h|b|co|ps|gta|eth|en|ens|eno|enp\d+s|wlan|wlp\d+s|tun|tap|wg|br|docker|vlan|
    sd[a-z]|xvd[a-z]|nvme\d+n|tty|pts|python|php|java|node|centos|rhel|el|ubuntu|debian|arm|amd|ext|fat|raid|ddr|usb|
    socks|nfs|nfsv|pop|web|db|log|v|q|iso|rfc|ie|ios|office|o|route|omega|type|tier|level|layer|phase|stage|step|top|day|
    ntlmv|snmpv|ikev|sqlite|psycopg|urllib|boto|apache|mac|html|css|es|pm|l|t|p|f|a|c|d|r|u|w|k|apt|fin|ta|unc|
    ora|int|uint|float|rundll|system|ed|pkcs|mid|pre|post|under|over|year|week|grade|form|catch|formula|llama|x86_)
    -?\d{1,5}[a-z]?|(?:us|eu|ap|sa|ca|me|af|europe|asia)-[a-z]+-?\d(?:-?[a-z])?|\w+2[a-z]{2,}|\w+4j\d?(?:-[a-z]+)?|cve-.*|ms\d\d-\d+"""
)
_NUMBERED_HOST = regex.compile(
    r"(?i)(?:web|db|node|win|docker|mac|es|ec|stage)(?:-\d+|0\d|\d{2,})|(?:db|web|node)[14-9]"
)
_SERIAL_LABEL = regex.compile(
    r"(?i)[a-z]{2}[a-z0-9-]*(?:-[a-z]{0,4}\d{1,3}|0\d)[a-z]?|[a-z]{3,}(?:box|srv|server|host|node|vm|nas)\d+"
    r"|(?:prod|staging|stage|dev|test|qa|uat|build|backup)(?:db|sql|srv|box|web|app|vm|nas)\d*"
)
_ISO_DATE = r"(?:19|20)\d\d-[01]\d-[0-3]\d"
_CODE = regex.compile(
    r"^[$%{<\[(*]|^[x*.#_-]+$|^(?i:your|my)[-_]|\w[(\[]|^(?:os|self|process|settings|config|request|req|var|secrets"
    r"|env|args|this|data|local)\.|^[~.]?/\w+/"
)


def is_ip(value: str) -> bool:
    """Say whether this is an address that points at somebody: not loopback, a mask or a public resolver."""
    try:
        address = ipaddress.ip_address(cached.sub(r"\b0+(?=\d+(?:\.|$))", "", cached.sub(r"[\[\]]", "", value)))
    except ValueError:
        return False
    shared = words("8.8.8.8 8.8.4.4 1.1.1.1 1.0.0.1 9.9.9.9 169.254.169.254 10.0.0.0 172.16.0.0 192.168.0.0")
    return not (
        address.is_loopback
        or address.is_unspecified
        or str(address) in shared
        or value.startswith(("255.", "0."))
        or (address.version == 6 and not any(c.isdigit() for c in value))
    )


_TENANTS = words("""
    amazonaws.com atlassian.com auth0.com azure.com blogspot.com cloudflare.com digitalocean.com example.com
    example.net example.org force.com freshdesk.com gitlab.io medium.com mongodb.net myshopify.com okta.com
    oraclecloud.com salesforce.com sentry.io service-now.com sharepoint.com slack.com substack.com tumblr.com
    windows.net wordpress.com workday.com zendesk.com zoom.us
""")
_SERVICES = words("""
    www app hooks docs s3 ec2 sts iam lambda login portal console management dev status support cloudtrail kms rds sqs
    sns ssm signin secretsmanager dynamodb ecs eks events logs guardduty
""")


def is_public_site(host: str) -> bool:
    labels = host.lower().rstrip(".").split(".")
    for index in range(len(labels) - 1):
        domain, below = ".".join(labels[index:]), labels[:index]
        if domain in _TENANTS:
            return all(label in _SERVICES for label in below) or host.lower() == "api.slack.com"
        if domain in word_list("public_sites"):
            return not any(cached.search(r"(?<!v)\d\d", label) for label in below)
    if cached.fullmatch(r"(?:www\.)?[a-z]+\.gov(?:\.[a-z]{2})?", host.lower()):
        return True
    return host.lower() in ("host.docker.internal", "cluster.local", "kubernetes.default.svc")


def is_host(value: str) -> bool:
    """Judge a value that stands where only a host can."""
    lowered = value.lower()
    return (
        len(value) > 1
        and any(c.isalpha() for c in value)
        and lowered not in _GENERIC_HOSTS
        and lowered != "localhost.localdomain"
        and not cached.fullmatch(r"v?\d+(?:\.[\dx]+)*", lowered)
        and not is_public_site(value)
        and not _CODE.search(value)
    )


@lru_cache(maxsize=4096)
def looks_like_host(value: str) -> bool:
    """Judge a single label with no help from its surroundings."""
    if _NUMBERED_HOST.fullmatch(value):
        return True
    if _TECHNICAL.fullmatch(value) or is_thing(value) or not value[0].isalpha():
        return False
    parts = cached.findall(r"[a-z]+(?:8s)?", value.lower())
    if cached.fullmatch(r"(?:DESKTOP|LAPTOP|WIN)-[A-Z0-9]{5,}", value):
        return True
    if not any(c.isdigit() for c in value):
        return (
            len(parts) > 1
            and parts[0] not in ("non", "pre")
            and (
                not _SURE_PARTS.isdisjoint(parts)
                or (len(parts) > 2 and not words("sql aks eks gke rds k8s").isdisjoint(parts))
            )
        )
    glued = cached.fullmatch(r"(?i)[a-z]{2,12}(?:srv|svr|sql|db|dc|web|app|fs|nas|vm|prod|prd|gw|fw|pc)\d\d", value)
    return bool(glued) or not _INFRASTRUCTURE.isdisjoint(parts)


def is_numbered_host(value: str) -> bool:
    """Judge a label after a word such as "on", which comes before much else too."""
    if looks_like_host(value):
        return True
    parts = value.lower().split("-")
    lettered = len(parts) > 1 and (
        len(_INFRASTRUCTURE.intersection(parts)) > 1
        or (len(parts[-1]) == 1 and parts[0] in _INFRASTRUCTURE)
        or not _SURE_PARTS.isdisjoint(parts)
    )
    return bool(lettered or _SERIAL_LABEL.fullmatch(value)) and not _TECHNICAL.fullmatch(value) and not is_thing(value)


def is_unusual_host(value: str) -> bool:
    """Judge a value after a word such as "ssh" or "server", which prose also uses."""
    if not is_host(value):
        return False
    if "." in value:
        return value.rpartition(".")[2].lower() not in FILE_ENDINGS and is_numbered_host(value.split(".")[0])
    if is_numbered_host(value):
        return True
    parts = value.lower().split("-")
    if is_thing(value) or _TECHNICAL.fullmatch(value) or len(value) < 4 or "_" in value or value[0].isdigit():
        return False
    return not all(map(is_english, parts)) or (len(parts) > 1 and not _INFRASTRUCTURE.isdisjoint(parts))


def is_login(value: str) -> bool:
    return (
        len(value) > 1
        and value.lower() not in _GENERIC_LOGINS
        and not is_ordinary(value)
        and not (value.isdigit() and (len(value) < 4 or value in ("1000", "1001", "65534")))
        and not _CODE.search(value)
        and not (is_thing(value) and not is_given_name(value))
    )


def is_unusual_login(value: str) -> bool:
    """Judge a value after a word such as "user" in prose."""
    if (
        not is_login(value)
        or is_english(value)
        or value.lower() in ("acct", "gamertag")
        or _TECHNICAL.fullmatch(value)
        or len(value) < 4
    ):
        return False
    if value.rpartition(".")[2].lower() in FILE_ENDINGS or is_public_site(value):
        return False
    return not all(map(is_english, value.split("-"))) and not cached.fullmatch(r"[\d.-]+", value)


def is_handle(value: str) -> bool:
    """Judge a word that ends in digits, such as "mjchoi92", with no help from its surroundings."""
    letters = cached.findall(r"[a-z]+", value.lower())
    known = is_thing(value) or is_thing(" ".join(letters)) or _TECHNICAL.fullmatch(value)
    return not known and is_login(value) and (len(letters) > 1 or not is_ordinary(letters[0]))


def is_secret(value: str) -> bool:
    return (
        len(value) > 2
        and value.lower() not in _STAND_INS
        and value.lower() not in words("password passwd pass secret token key bearer basic expired incorrect await")
        and not _CODE.search(value)
        and not PLACEHOLDER.search(value)
        and not cached.fullmatch(r"(?i)[a-z_]*_(?:key|token|secret|password|here)", value)
    )


def is_unusual_secret(value: str) -> bool:
    """Judge a value after "password" in prose, where "password is weak" names none."""
    if not is_secret(value) or len(value) < 4 or is_thing(value) or _TECHNICAL.fullmatch(value):
        return False
    if value.rpartition(".")[2] in FILE_ENDINGS or is_public_site(value):
        return False
    parts = value.split("-")
    return bool(cached.search(r"\d|\w[!@#$%^&*+=]|[a-z][A-Z]", value)) or len(parts) > 2


def is_name(value: str) -> bool:
    """Judge a value in a field that holds only names."""
    parts = WORD.findall(value)
    return (
        len(value) > 1
        and value.lower() not in _GENERIC_LOGINS
        and not _CODE.search(value)
        and not all(is_ordinary(part) or part.isdigit() for part in parts)
    )


def looks_like_name(value: str) -> bool:
    """Judge a value in a field such as "name" or "from", which holds other things too."""
    parts = WORD.findall(value)
    if not is_name(value) or cached.search(r"[\d_]", value) or (is_thing(value) and not is_given_name(value)):
        return False
    if any(map(is_given_name, parts)):
        return True
    plausible = [p for p in parts if not p[0].islower() and (len(p) == 1 or not is_ordinary(p))]
    if len(parts) == 1:
        return bool(plausible) and not value.isupper() and (is_name_word(value) or not value.isascii())
    return len(plausible) >= max(2, len(parts) - 1) and not is_ordinary(parts[-1])


def is_number(value: str) -> bool:
    return (
        len(value) > 3
        and any(c.isdigit() for c in value)
        and not _CODE.search(value)
        and not cached.fullmatch(
            rf"{_ISO_DATE}.*|\d\d?[/.]\d\d?[/.]\d{{2,4}}|\d+\.\d\d?|(?i:(?:cve|ghsa|rustsec|pysec|cwe)-.*)", value
        )
    )


def is_phone(value: str) -> bool:
    return 7 <= sum(c.isdigit() for c in value) <= 19 and not cached.match(
        rf"{_ISO_DATE}\b|\d\d[/.-]\d\d[/.-](?:19|20)\d\d\b(?![ .-]\d\d$)", value
    )


def is_email(value: str) -> bool:
    local, _, domain = value.lower().partition("@")
    sample = local in _STAND_INS | words("admin user someone email") and cached.fullmatch(r"example\.\w+", domain)
    image = cached.fullmatch(r"\dx\.\w+", domain) or domain.endswith((".service", "openssh.com", "libssh.org"))
    return not (sample or image or local == "git")


def _always(_value: str) -> bool:
    return True


# What a rule's named group may be called: the kind that it yields, and the test that its value must pass.
SLOTS: dict[str, tuple[Kind, Callable[[str], bool]]] = {
    "email": (Kind.EMAIL, is_email),
    "phone": (Kind.PHONE, is_phone),
    "spoken_phone": (Kind.PHONE, _always),
    "address": (Kind.ADDRESS, _always),
    "ip": (Kind.IP, is_ip),
    "mac": (Kind.MAC, lambda value: len(set(value.lower()) - set(":-.0f")) > 0),
    "host": (Kind.HOSTNAME, is_host),
    "unusual_host": (Kind.HOSTNAME, is_unusual_host),
    "uncommon_host": (
        Kind.HOSTNAME,
        lambda value: is_host(value) and "." not in value and not is_ordinary(value) and not is_thing(value),
    ),
    "odd_host": (Kind.HOSTNAME, lambda value: is_unusual_host(value) and not is_given_name(value)),
    "numbered_host": (Kind.HOSTNAME, is_numbered_host),
    "evident_host": (Kind.HOSTNAME, looks_like_host),
    "login": (Kind.ACCOUNT_ID, is_login),
    "unusual_login": (Kind.ACCOUNT_ID, is_unusual_login),
    "handle": (Kind.ACCOUNT_ID, is_handle),
    "number": (Kind.ACCOUNT_ID, is_number),
    "account": (Kind.ACCOUNT_ID, _always),
    "secret": (Kind.SECRET, is_secret),
    "unusual_secret": (Kind.SECRET, is_unusual_secret),
    "key": (Kind.SECRET, _always),
    "name": (Kind.PERSON, is_name),
    "evident_name": (Kind.PERSON, looks_like_name),
}
