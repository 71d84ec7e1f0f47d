"""The vocabulary of notes, and what some words are about once their grammar is taken away."""

import re
from functools import lru_cache
from typing import NamedTuple

from chinese import fold
from chinese.patterns import lazy_pattern

NOTEBOOK = "备忘录?|笔记(?!本)"
PUT = "存放|寄存|[放搁收塞藏挂停锁夹压摆撂掖囤挪]"
CHANGED = "[改换调变搬挪移][到成为去在]"
STORAGE = (
    "抽屉|柜|[箱盒袋包兜筐篮罐桶架橱]|夹层|[书厨库]房|卧|客厅|阳台|玄关|车库|地[库下]|储[藏物]|杂物|床|枕头|沙发|茶几|桌"
    r"|窗台|车[上里]|门[口后]|[前后]院|院子|阁楼|楼梯间|花盆|地垫|停车场|[bp负] ?[\d一二三]|[a-z]区"
)
BELONGINGS = (
    "[证卡本章镜匙单票折盾]|护照|驾照|执照|合同|遥控|充电|电池|耳机|钱包|首饰|戒指|项链|镯|药|体温计|血压计|说明书|被子|棉被"
    "|[剪甲丝]刀|伞|u盘|工具|行李|车"
)
MEDICINE = "药|[钙含肝]片|胶囊|维生素|维[a-e]|叶酸|鱼油|胰岛素|布洛芬|美林|泰诺|头孢|阿司匹林|阿莫西林|优甲乐|二甲双胍|他汀|地平|沙坦"
UPKEEP = (
    f"{MEDICINE}|驱.?虫|[内外]驱|疫苗|[防疫]针|体检|复查|洗.?牙|献.?血|雾化|例假|月经|姨妈|尿布|水换|[猫狗鱼]喂"
    r"|[量测].{0,4}(?:体温|血[压糖])|血[压糖].{0,3}[量测\d]|晒.{0,2}被|被.{0,4}晒|理.{0,2}发|(?:冰箱|空调|油烟机|洗衣机).{0,2}[清洗]"
    "|[剪染烫].{0,2}头|给[车猫狗花].{0,2}[加换洗剪打做]|剪.{0,2}指甲|滤[芯网]|保养|机油|年检|洗.?车|轮胎|电[池瓶]|床单|被[套罩]|牙刷|猫砂|[浇换].{0,2}水|浇.?花|花.{0,2}浇"
    "|施.?肥|除.?[霜垢]|消[杀毒]|清洗|大扫除|煤气|墨盒|[猫狗].{0,4}[洗喂遛]|[喂遛].{0,2}[猫狗鱼奶]|洗.{0,2}(?:空调|油烟机)"
)
"""What people do again and again, and later wonder when they last did."""

_PEOPLE = {
    "妻": "老婆(?!婆)|媳妇儿?|妻子|太太",
    "夫": "老公|丈夫",
    "妻夫": "老伴儿?|爱人|对象",
    "岳": "岳父|老丈人",
    "姑": "岳母|丈母娘",
    "婆": "(?<!外)婆婆",
    "翁": "公公",
    "姥": "姥姥|外婆",
    "佬": "姥爷|外公",
    "奶": "奶奶",
    "爷": "爷爷",
    "妈": "老妈|(?<![姨姑舅])妈妈?|母亲",
    "爸": "老爸|爸爸?|父亲",
    "儿": "儿子",
    "女": "女儿|闺女",
    "孙": "孙[子女]|外孙女?",
    "儿女孙": "孩子|小孩|宝宝|娃",
    "猫": "猫[咪猫]?(?![砂粮])",
    "狗": "狗[狗子]?(?![粮绳])",
}
"""A character of a key stands for one person, so words that may mean the same one share a character."""
PERSON = "|".join(_PEOPLE.values())
SELF = "我"
_SELF = lazy_pattern(f"(?<![帮给替诉问])[我俺](?![们家]|的?(?:{PERSON}))")

_SYNONYMS = {
    "wifi": "wi-fi|无线网络?|无线(?=的?密码)|网络?(?=的?密码)|wlan",
    "理发": "[剪理][了过的个次]*头发?|理[了过的个次]+发",
    "例假": "大?姨妈|月经|生理期",
    "疫苗": "[预防][防疫]针",
    "驱虫": "驱[了过的]+虫|(?<=[内外])驱(?!虫)",
    "户口本": "户口簿",
    "房产证": "房本|不动产证",
    "驾照": "驾驶证",
    "医保卡": "社保卡",
    "眼镜": "(?<=老花)眼?镜",
    "燃气": "煤气|天然气",
    "鞋": "脚",
    "车": "车子|汽车|车位(?![号费])",
    "被子": "棉被",
    "门锁": "大门|家门|密码锁|智能锁|开门",
    "吃": "服用|服(?=[了过]?药)",
    "换": "更换",
    "洗": "清[洗理]",
}


class Aspect(NamedTuple):
    """Something that is asked in other words than it is told."""

    asked: str
    told: str
    is_needed: bool = True
    """A note that does not tell it is no answer."""


ASPECTS = (
    Aspect("密码|口令", "密码|口令|wifi"),
    Aspect("电话(?:号码?)?|手机号码?|联系方式|怎么联系", r"电话|手机|客服|热线|\d{7}|\d{3}-\d{3}"),
    Aspect(
        "忌口|忌讳|不[能爱]?[吃喝碰]|不能用|能不?能?吃|"
        "(?:(?:[吃喝碰]了?|是?对)(?:啥子?|什么?|何种|哪[种些])(?:东西|药[物品]?|食物)?)?(?:会|容易)?过敏",
        "忌|不(?:能|爱|喜欢|要)?[吃喝碰放]|不要|过敏|吃不了|讨厌|吃素",
    ),
    Aspect("喜欢[吃喝]?|爱[吃喝好]", "喜欢|爱"),
    Aspect(
        "叫(?:啥|什么)名字?|叫(?=啥|什么)|姓(?=啥|什么)|名字|称呼|是谁|找谁",
        "[叫姓]|名|[老小][一-鿿]|师傅|医生|老师",
        False,
    ),
    Aspect("型号|规格|哪[种款]|牌子", r"型号|规格|牌|[a-z]-?\d", False),
    Aspect("尺[码寸]|多[大宽高长]|几[码号]|(?<=[鞋么啥])码|(?<=多[大少])[码号]", r"[码穿寸宽高长]|\d", False),
    Aspect("地址|住(?=在?[哪几])", "地址|住|[路街楼栋]"),
)
_ASKING = lazy_pattern(
    f"(?:{NOTEBOOK})(?![在借呢]|{PUT})|告诉|记不?得|知不?道|[跟和]你说过?|记[过的着]|之前|以前|上一?[次回]|最[近后]一[次回]|距离|[查找搜翻看]一?下|找不[到着]|不见|忘了"
    "|什么(?:时候|地方|位置)|啥(?:时候|地方)|哪一?[天年]|几[月号点天]份?|多久|多长时间|多少天?|是不是|有没有|没有|来着|什么|怎么|位置|时间|日期"
    "|[今昨前]天|今儿个?|现在|已经|刚[才刚]?|家里|[我咱]们?家|应?该|那个|这个|一下|哪[个里儿]?|(?<![冰信邮])里[面头]?|关于|[那这]条|请问"
    r"|[我俺咱你的了过吗呢啊呀吧嘛哈哦啦嘞是有在把给帮啥谁几没都还又就要去来着到那这个和跟对]|[^\w]|_"
)
_UNIT = lazy_pattern(r"[a-z]+|\d+|\S")
_SINGLE_VALUED = lazy_pattern(
    r"把?(?P<subject>[^,。;\d]{0,14}?(?:密码|电话|手机号|型号|[账帐户卡学工税]号|车[位牌]号?|[鞋件]码|尺寸|地址|血型))"
    r"(?:现在|已经|又)?(?:[是为: ]|[改换变][成为了]?|(?=[a-z\d]))"
)
_PLACED = lazy_pattern(
    f"我?把?(?P<subject>[^,。;]{{1,14}}?)我?(?:现在|又)?(?:(?:{PUT})[在到进]|在).*(?:{STORAGE})"
)
_STATED = lazy_pattern(f"(?P<subject>[^,。;\\n]{{2,14}}?)(?:现在)?(?:{CHANGED}|[是在])[^,。;\\n]+")


class Gist(NamedTuple):
    people: frozenset[str]
    topic: tuple[str, ...]
    """Characters, numbers and Latin words, in order."""


@lru_cache(maxsize=4096)
def gist(words: str) -> Gist:
    words = fold(words)
    people = {SELF} if _SELF.search(words) else set()
    for usual, others in _SYNONYMS.items():
        words = re.sub(others, usual, words)
    for key, pattern in _PEOPLE.items():
        words, count = re.subn(pattern, " ", words)
        people.update(key if count else "")
    return Gist(frozenset(people), tuple(_UNIT.findall(_ASKING.sub(" ", words))))


def valued_subject(text: str) -> str:
    """The wifi密码 of wifi密码是1234."""
    match = _SINGLE_VALUED.match(fold(text))
    return text[slice(*match.span("subject"))].strip() if match else ""


def stated_subject(text: str) -> str:
    """The 舞蹈课 of 舞蹈课在三楼. A note that says several things has none."""
    match = _STATED.fullmatch(fold(text))
    return text[slice(*match.span("subject"))].strip() if match else ""


def placed_subject(text: str) -> str:
    """The 护照 of 护照放在抽屉里, for a note that no tagger has read."""
    match = _PLACED.match(fold(text))
    return text[slice(*match.span("subject"))].strip() if match else ""
