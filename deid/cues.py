"""What the words around a possible name say about it."""

import regex

from deid import cached
from deid.lexicon import words

TITLES = words("""
    mr mrs ms miss mx dr prof professor nurse officer sgt sergeant detective constable judge coach pastor rev
    rabbi imam auntie aunty aunt uncle grandma grandpa nana herr frau mme madame monsieur mlle sr sra srta senor
    senora dona dra dott sig signor signora pani pan dhr mevrouw meneer shri smt pak ibu mas mbak chacha chachi
""")
RELATIONS = words("""
    accountant advisor assistant aunt babysitter bf boss boy boyfriend bro brother buddy caregiver carer caseworker
    child classmate cleaner client coach colleague contractor counselor cousin coworker customer dad daughter dentist
    doctor employee ex father fiance fiancee flatmate friend gf girl girlfriend gp granddaughter grandfather grandma
    grandmother grandpa grandson guy housemate hubby husband intern kid landlady landlord law lawyer manager mate
    mentor mom mother mum nan nanny neighbor neighbour nephew niece nurse partner patient psychiatrist pupil roommate
    sister solicitor son spouse stepdad stepdaughter stepfather stepmom stepmother stepson student supervisor teacher
    teammate tenant therapist toddler tutor uncle vet wife
    abuela abuelo amiga amigo ami amie bruder chef collega collegue colega companero esposa esposo figlia figlio
    filha filho fille fils fratello frere freund freundin hermana hermano hija hijo irma irmao jefe kollege kollegin
    madre mae mari marido marito mere moglie mutter nachbar nachbarin novia novio padre pai pere schwester soeur sohn
    sorella tochter vater vermieter vermieterin mitbewohner mitbewohnerin vecina vecino vizinha vizinho voisin voisine
""")
_OWNERS = words("my our his her their mi mon ma mein meine meinem meiner meu minha mio mia")
_TELLING = words("tell tells told telling teach show read reading buy bought give gave")
PARTICLES = words(
    "ni o mc van von de der den del della di da dos das du la le el al bin binti ibn ben ter ten af zu mac st"
)
# After a name, these make it an eponym, a place or an organisation.
HEADS = words("""
    act algorithm amendment avenue bank bridge cipher clinic college conjecture corp county criteria curve disease
    disorder doctrine effect equation foundation gmbh hospital inc index institute island lake law llc llp ltd
    lymphoma maneuver manoeuvre medical memorial method palsy paradox principle procedure protocol reflex river road
    anemia aneurysm aphasia ataxia chorea dementia dystrophy encephalopathy esophagus oesophagus thyroiditis
    nomogram triad
    sarcoma scale school score street syndrome theorem university valley
""")
# Before a name, these make it a public or invented person, or a place.
PUBLIC_TITLES = words(
    "emperor empress fort king lake mount mt pharaoh pope president queen saint san santa senator tsar"
)
_INVENTED = regex.compile(
    r"(?ir)\b(?:character|protagonist|antagonist|villain|heroine|narrator|npc|oc|rogue|paladin|wizard|bard|warlock)"
    r"(?: is)?(?: named| called)?,? $"
)
_INTRODUCTION = regex.compile(
    r"(?ir)(?:\b(?:name(?:'s| is| was)|surname is|me llamo|se llama|m'appelle|s'appelle|hei(?:ß|ss)[et]|mi chiamo|si chiama"
    r"|calls? (?:me|him|her)|tal de|nome [eéè]|nombre es|chamo|nazywam się|ik heet|зовут|(?:man|woman|guy|girl|boy|kid|lady|someone|person|friend"
    r"|passenger|customer|client|neighbou?r|driver|coworker|colleague|student|patient) (?:named|called)|a\.k\.a\.?|née"
    r"|(?:logged|reported|raised|approved|reviewed|submitted|requested|started|witnessed) by(?: user)?|(?:assigned|escalated) to) ) ?$"
)
_GREETING = regex.compile(
    r"(?ir)(?:\b(?:dear|hi|hey|hello|hiya|thanks|thank you|attn:?|liebe[r]?|hallo|hola|bonjour|ciao|olá|cher|chère),? "
    r"|\b(?:regards|sincerely|cheers|thanks|best|yours|love|wishes|faithfully|warmly|thx|thank you|grüße|grüßen"
    r"|cordialement|saludos|saluti|atenciosamente|groet|groeten)[,.!]? ?\n{1,2} ?|\b(?:regards|sincerely|cheers), )$"
)
_SPEAKER = regex.compile(r"(?r)(?:^|\n)(?:\[[^\]\n]{4,30}\] |[\d/.,: ]{5,20}(?:[APap][Mm] )?- )$")


def after_title(previous: list[str], gap: str) -> bool:
    return (
        bool(previous)
        and previous[-1] in TITLES
        and gap in (" ", ". ", ".")
        and (gap == " " or (len(previous[-1]) < 5 and previous[-1] not in ("aunt", "nana", "miss", "imam", "pan")))
    )


def after_relation(previous: list[str], gap: str) -> bool:
    """Say whether the words before are like "my older sister"."""
    return (
        bool(previous)
        and previous[-1] in RELATIONS
        and gap in (" ", ", ", " (")
        and (
            not _OWNERS.isdisjoint(previous[-5:])
            or previous[-2:-1] in (["maternal"], ["paternal"], ["older"], ["younger"])
        )
        and _TELLING.isdisjoint(previous[-3:])
    )


def before_relation(after: str) -> bool:
    """Say whether the text that follows is like ", my landlord"."""
    match = cached.match(r"(?i)(?:,| is| was|) \(?(?:my|our) (?:\w+ )??(\w+)\b(?:[,.)]|$| and| who)", after)
    return bool(match and after[:2] != " m" and match[1].lower() in RELATIONS)


def is_introduced(before: str) -> bool:
    return bool(_INTRODUCTION.match(before))


def is_addressed(before: str, after: str) -> bool:
    """Say whether this is where a greeting, a signature or a chat line has its name."""
    if _SPEAKER.match(before):
        return bool(cached.match(r"[\p{L} .'-]{0,30}:", after))
    return bool(_GREETING.match(before) and cached.match(r"(?: \p{Lu}[\p{L}.'-]*){0,3} ?(?:[,.!:\n]|$)", after))


def is_invented(before: str) -> bool:
    return bool(_INVENTED.match(before))
