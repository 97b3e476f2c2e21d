"""Names in scripts that the English model can't read."""

from collections.abc import Iterator
from functools import cache

import regex

from deid.lexicon import fold, is_given_name, word_list
from deid.rules.base import Rule, apply, timeout
from deid.spans import Kind, Span

_CHINESE = (
    "(?:欧阳|司马|上官|诸葛|[王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林高罗羅郑鄭梁谢謝宋唐许許韩韓邓鄧冯馮曹彭曾肖田董潘袁蔡蒋余"
    "杜叶葉程魏苏蘇吕丁沈姚卢钟姜崔谭陆范汪廖石金贾夏韦付方邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严戴莫孔汤蕭葉呂盧鍾賴洪詹])"
    r"(?:(?![的了在是说把给和跟他她我们也都就又从向被让有要会去来用总一今昨老经欠扣說給])\p{Han}){1,2}"
)
_KOREAN = r"[김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민나진지엄채원천방공현탁변염여추도소석선설마길연위표명기반왕금옥육인맹]\p{Hangul}{2}"
_FOREIGN = (
    r"[\p{Han}\p{Hangul}\p{Katakana}\p{Arabic}\p{Hebrew}\p{Devanagari}\p{Thai}\p{Greek}\p{Bengali}\p{Tamil}\p{M}]"
)
_HINDI = r"(?!(?:ने|को|का|की|के|से|है|और|में|पर|जी)\b)[\p{Devanagari}--[।]]{2,15}\b"

_RULES = [
    Rule("Chinese name", rf"(?:叫|我是|同事|朋友|邻居|老板|房东|房東|鄰居|老闆|兒子|女兒|媽媽|同學|經理|客戶|儿子|女儿|妈妈|爸爸|母亲|父亲|奶奶|爷爷|丈夫|妻子|老公|老婆|室友|同学|经理|运维|员工|司机|老师|医生|患者|客户|前夫|前妻|男友|女友|[哥姐弟妹]|人:|姓名:?) ?(?P<name>{_CHINESE})|(?P<name>{_CHINESE})(?=去年|昨天|借了|欠我|先生|女士|小姐|医生|老师|经理|律师)"),
    Rule("Chinese name", rf"^(?P<name>{_CHINESE}) ?[:：]|(?:户名|戶名|收款人|联系人|收件人)[:：]? ?(?P<name>{_CHINESE})"),
    Rule("Japanese name", r"(?<!\p{Han})(?!皆|客|奥|患者|医者|子供|息子|娘|旦那|大家|仕|同|模|多|神|[母父兄姉])(?P<name>\p{Han}{1,4}(?: ?\p{Han}{1,3})?|[\p{Katakana}ー・]{2,14})(?=さん|様|くん|君|ちゃん|先生[^\p{Han}]|氏[^名]|部長|課長|と申します)|(?:担当|部下|先輩|後輩|同僚|上司|友人|友達|息子|娘|[母父夫妻兄姉弟妹]|彼氏|彼女|隣人|祖[母父])の(?P<name>\p{Han}{2,3} ?\p{Han}{1,3})(?=[がはにとを(、])"),
    Rule("Korean name", rf"(?<!\p{{Hangul}})(?P<name>(?:남궁|황보|제갈|선우|독고)\p{{Hangul}}{{2}}|{_KOREAN})(?= ?(?:씨|님|선생|교수|선배|후배|사장|과장|부장|팀장|대리))|(?<!\p{{Hangul}})(?P<name>\p{{Hangul}}{{2}})(?= (?:씨|선배|언니|오빠))(?<!우리|학교|회사|직장|친한|저희|사촌)|(?:이름은|저는|친구|동료|룸메이트|이웃|여친|남친|선배|후배|동생|언니|오빠|누나|아들|딸|남편|아내|상사|집주인|어머니|아버지|엄마|아빠) (?P<name>{_KOREAN})"),
    Rule("Hindi name", rf"(?V1)(?:नाम|श्री|श्रीमती|डॉ\.?|दोस्त|भाई|बहन|बेटा|बेटे|बेटी|पति|पत्नी|पड़ोसी|पिता|माँ|मालिक|चाचा|चाची|मामा|मामी|दादा|दादी|नाना|नानी|मौसी|बुआ|सास|ससुर|भाभी|देवर|सहकर्मी) (?P<name>{_HINDI}(?: {_HINDI})?)"),
    Rule("Arabic name", r"(?:الاسم:|اسمي|اسمه|اسمها|السيد|السيدة|الدكتور|الدكتورة|جاري|زميلي|صديقي|صديقتي|زوجي|زوجتي|ابني|ابنتي|أخي|أختي|مديري|المقاول|المحامي|المدير|الموظف|المستأجر) (?P<name>(?![يت]\w{3}|(?:في|من|على|لا|كان|قد)\b)\p{Arabic}{3,12}(?: ال\p{Arabic}{3,12})?)"),
    Rule("Persian name", r"(?:همسایه\w{0,2}|دوستم|همکارم|برادرم|خواهرم|پدرم|مادرم|پسرم|دخترم|آقای|خانم) (?P<name>\p{Arabic}{3,12}(?: \p{Arabic}{1,10}(?:پور|زاده|نژاد|یان|گار|ی)\b)?)"),
    Rule("Hebrew name", r"\b(?:שמי|אחי|אחותי|בעלי|אשתי|בני|בתי|מר|גברת|השכן|השכנה|המנהל|המנהלת|השותף|השותפה|החבר|החברה|הבן|הבת|האקס|הבוס|אבא|אמא|סבא|סבתא)(?: שלי)? (?!שלי\b)(?P<name>\p{Hebrew}{2,10})"),
    Rule("Bengali name", r"(?:মেয়ে|মেয়ে|ছেলে|ভাই|বোন|স্বামী|স্ত্রী|বন্ধু|নাম) (?P<name>\p{Bengali}{3,15})"),
    Rule("Thai name", r"(?:ชื่อ|นางสาว|นาย) ?(?P<name>\p{Thai}{2,20}(?: \p{Thai}{2,20}(?= |$))?)"),
    Rule("name in another script", rf"(?<=\b(?:is|named|called|[Mm]y \w{{2,12}},?|and|from|to) )(?P<name>{_FOREIGN}{{2,12}}(?: {_FOREIGN}{{1,12}}){{0,2}})(?= [a-z]|[.,]|$)(?! mean| in [A-Z])", 0.5),
]  # fmt: skip

_CAPITALISED = regex.compile(
    r"\b(?=\p{Lu})[\p{Cyrillic}\p{Greek}]{2,30}(?:[ -](?=\p{Lu})[\p{Cyrillic}\p{Greek}]{2,30}){0,3}\b"
)
_FAMILY_ENDING = regex.compile(
    r"(?:[оеё]в|ин|ск|цк|[ое]вич|[мьл]ич|[ое]вн|енк|[чю]ук|πουλ|άκη|ίδη|ίτη|άτο)(?:[аоуые]|ой|ым|ом|ем|ий|ая|ого|ому|ую|ος|ου|ς)?$"
)
_RELATION = regex.compile(
    r"(?ir)\b(?:(?:сестр|брат|муж|жен|сын|син|доч|доньк|мам|пап|друг|подруг|сосед|сусід|коллег|колег|начальни|бабушк|дед|дяд|тёт|тет|отц|отец|матер|племянни|внук|внучк|бывш|знаком|клиент|пациент)\w{0,4}"
    r"|зовут|звати|μου,?(?: [οη]| τ[οη]ν?)?),? $"
)
_ARABIC = regex.compile(r"\b(\p{Arabic}{3,12})(?: (?:بن |عبد ?)?ال\p{Arabic}{3,12})?\b")
_CASE_ENDING = regex.compile(r"(?:ом|ем|ои|еи|[аяуюеыиьи])$")


@cache
def _stems() -> frozenset[str]:
    return frozenset(_CASE_ENDING.sub("", name) for name in word_list("given_names") if not name.isascii())


def _is_declined_name(word: str) -> bool:
    stem = _CASE_ENDING.sub("", fold(word))
    return is_given_name(word) or (len(stem) > 2 and stem in _stems())


def find(text: str) -> Iterator[Span]:
    if text.isascii():
        return
    yield from apply(_RULES, text)
    for match in _CAPITALISED.finditer(text, timeout=timeout(text)):
        parts = match[0].split(" ")
        start = match.start()
        opens_sentence = text[max(0, start - 2) : start].strip() in ("", ".", "?", "!")
        if (
            opens_sentence
            and not _is_declined_name(parts[0])
            and not (len(parts) > 1 and _FAMILY_ENDING.search(parts[0]))
        ):
            start += len(parts.pop(0)) + 1
        introduced = parts and _RELATION.match(text, max(0, start - 30), start)
        if (
            introduced
            or any(map(_is_declined_name, parts))
            or (len(parts) > 1 and any(map(_FAMILY_ENDING.search, parts)))
        ):
            yield Span(start, match.end(), Kind.PERSON, 0.6, "name in another script")
    for match in _ARABIC.finditer(text, timeout=timeout(text), overlapped=True):
        if is_given_name(match[1]):
            yield Span(*match.span(), Kind.PERSON, 0.6, "name in another script")
