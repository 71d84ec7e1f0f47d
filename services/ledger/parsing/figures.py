"""Tells what each number in a line is: a price, a total, a balance, or no money at all."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from chinese import MEASURE, Amount, find_amounts
from chinese.numerals import DIGITS
from chinese.patterns import lazy_pattern
from services.ledger.parsing.words import MONEY_NOUN, MONEY_VERB


class Role(Enum):
    PAID = auto()
    """实付 or 到手: it outranks every other figure."""
    TOTAL = auto()
    PRICE = auto()
    LOOSE = auto()
    """A number that is the price only if nothing better is there."""
    EACH = auto()
    LISTED = auto()
    """The price before a discount."""
    OFF = auto()
    """A reduction that may still have to be taken off the price."""
    SAVED = auto()
    CHANGE = auto()
    ASIDE = auto()
    """Money that did not move, such as a balance."""
    COUNT = auto()


@dataclass(frozen=True, slots=True)
class Figure:
    amount: Amount
    role: Role
    measure: str = ""
    """What a count is of, or what a unit price is for."""


_CN = "[一二两三四五六七八九十]"
_N = rf"(?:[0-9]{{1,2}}|{_CN}{{1,3}})"
_NO_UNIT = r"(?![0-9.十百千万]{0,9} ?[块元])"
_NEVER_MONEY = lazy_pattern(
    "|".join(
        (
            r"(?<![0-9])[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|(?<![0-9.])[0-9]{1,2}[-/][0-9]{1,2}(?![0-9.块元])",
            r"(?<![0-9])[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?|(?<![0-9])[0-9]{9,}+(?![.块元])|\*[0-9]{4}(?![0-9.])",
            rf"(?<![0-9])(?:(?:20[0-9]{{2}}年)?{_N}月(?:{_N}[日号]|份)?|{_N}[日号](?![元块]))",
            rf"(?:[上中下]午|[早晚]上|凌晨|傍晚|夜里|[今昨][早晚天]){_N}点(?:半|{_N}分"
            r"|(?:[二三四五]?十[一-九]?|[0-5][0-9])(?=[^0-9块元,。 百千]))?",
            rf"{_N}点[二三四五]?十{_CN}?(?![块元])",
            rf"(?:周|星期|礼拜)[一二三四五六](?![百千万]|十(?![一二三四五六七八九]?[块元]?$)[块元])"
            rf"|双(?:十[一二]|1[12])(?![0-9])|大年(?:三十|初{_CN})",
            rf"(?:张三|李四|王五|赵六)(?![百千万])|(?:五一|十一|六一|三八)(?=[假节期长去出回])"
            rf"|(?<!{_CN})(?<![百千万])(?:一[两二]|[两二]三|三[四五]|四五|五六|六七|七八|八九)[十百千万块]"
            rf"|(?<![0-9百千万]){_CN}?十几",
            r"(?<![0-9.])(?:7-?11|7-eleven|12306|85度c?|361度?|58同城|1688|360(?=[^0-9.块元,。 ])|(?:618|520)(?=[^0-9.块元,。 的红]))"
            r"(?=[ ,]?[^0-9.块元 ,。]| [0-9])",
            r"一点点|三只松鼠|十三香|十三薪|五花肉|三文鱼|三明治|八宝粥|六个核桃|五粮液|五常|万达|一汽|三星|九阳|七匹狼|五金|二手|一卡通"
            r"|八达通|三亚|四川|九寨沟|三里屯|五道口|十三陵|八达岭|三元里|三元桥|十里河"
            r"|十堰|三千院|一块儿|三元(?=牛奶|酸奶)|九毛九(?=[吃餐])|[一两二十]元店",
            rf"(?:尾号|尾数|末四位|卡号|账户|单号|编号|房间号?|房号|验证码|工号|车牌|型号|电话|第|#)[为是: (]{{0,2}}[0-9]++{_NO_UNIT}",
            r"@\S{1,20}(?= )|(?<=电影)(?:19|20)[0-9]{2}(?![0-9.块元])"
            r"|(?<=卡)\(?[0-9]{4}\)?(?=[于在账])|满[0-9一二两三四五六七八九十百千]{1,5}+元?(?=减)",
        )
    )
)
_MEASURE = rf"(?:个半?(?=小时|月|星期|人))?({MEASURE}|[项匹板株棵股勺])"
_COUNTED = lazy_pattern(rf"[多来几]? ?{_MEASURE}(?:半|(?<=斤)({_CN})两)?")
_HALF = lazy_pattern(rf"(?<![0-9个斤点])半{_MEASURE}")
# These start with a measure word, and yet follow a price: 15包子, 30停车.
_NOT_COUNTING = lazy_pattern(
    r" ?(?:晚[饭餐上]|支[付出]|包[子邮月年夜]|本月|年[费卡终]|月[卡租供饼]"
    r"|周[边末]|米[线粉饭]|人民币|套餐|天猫|对方|把|台球|串串|对了|把[钱它]|节[日假])"
)
_NAMING = lazy_pattern(
    r" ?号|(?:比[0-9一二三零]| ?房(?![租贷费])|[将号路楼栋室线期届级班折倍成分秒点时日寸码型款版代档集章%℃°*×]"
    r"|单元|公寓|[兆段排座]|大寿|金币|游戏币|豆(?![腐浆角芽皮奶干])|积分|[a-z]|[美欧日港韩澳加][元金币]|刀|英镑|泰铢)"
)
_NOT_NAMING = lazy_pattern(r"点[了的外]|路费|分[期给红]|日[用料]|代[驾付]|成交|rmb")
_LEAD = r"[了是为有要才就只约:( ]{0,3}(?:人民币|金额)?[为: ]{0,2}$"
_ROLES_BEFORE = [
    (lazy_pattern(f"(?:{words}){_LEAD}"), role)
    for words, role in (
        (
            "余额|结余|剩余?下?|额度|可用|积分|预算|还差|欠|价值|最低还款额?|本来要|免息|市值|赠送?"
            "|不足|贵|[多少]花|充[^,]{1,8}送|其中[^,0-9]{0,5}|包?含[^,0-9]{0,5}|送(?=[0-9 ]|$)|[里上]还?有|[涨降]价?|比[^,]{1,5}[多少]"
            "|成本|[油金菜电]价|(?:上次|上回|以前|平时)[花才]?|说好|带了(?=$)",
            Role.ASIDE,
        ),
        (
            "实[付收发际缴](?:[支付花款到账手]{0,2})|到手价?|[券折惠完]后价?"
            "|现价|(?:最[后终]|结果|实际上?)[只就]?(?:[花付给]|收了?我?)|我[只就]?[出付摊]|自[费付]|自己[只就]?[掏出付]|只[花付]|先[付交]"
            "|(?:[砍讲谈]价?|还价)到|[税折]后|扣[完了]税|抹了?零头?[给付收]?",
            Role.PAID,
        ),
        (
            "(?:一共|总共|共计?|合计|总计|总价|总额|加起来|加一起|总)(?:[花付用收赚卖消支给交][费出入到付]?)?",
            Role.TOTAL,
        ),
        ("原价|标价|吊牌价|应[付发]|税前|本来", Role.LISTED),
        ("优惠券?|[立满]?减免?|抵扣?|折扣|[代用]金?券", Role.OFF),
        ("省下?|便宜", Role.SAVED),
        ("找[零我]|找回来?|找(?=了)|^找|,找", Role.CHANGE),
    )
]
_EACH_BEFORE = lazy_pattern(
    rf"(?:(?:每|(?<![0-9十])(?<!买了)一){_MEASURE}|单价|(人均)|每(人)[花付出交])[是要才各 ]?$"
)
_EACH_AFTER = lazy_pattern(rf" ?[一每/]{_MEASURE}")
_COUPON = lazy_pattern("的?(?:(?:优惠|代金|消费)?券|红包抵)")
_VERB_BEFORE = lazy_pattern(rf"(?:[了花付费收赚挣卖交充转给还借退扣到入出账款计共价额]|给我|我){_LEAD}")
_CLOSED = lazy_pattern(r"[多整]?(?:左右)?(?:$|[\s,。;!、~)+]|\.(?![0-9])|[吧呢啊哦呀啦了]|的(?!士))")
_BEFORE_PIECES = lazy_pattern(r"(?:^|[\W了买吃切来要点拿称割和跟加天午上])$")
_SPENDING = lazy_pattern("[花付给交充收赚挣卖扣转还借退赢输]了?$")
_REACH = 14


def find_figures(folded: str) -> list[Figure]:
    """In order. Dates, clock times, ids and the numbers in names are left out."""
    masked = _NEVER_MONEY.sub(lambda match: "□" * len(match[0]), folded)
    figures = []
    for amount in find_amounts(masked):
        start, end = amount.span
        before, after = folded[max(0, start - _REACH) : start], folded[end : end + _REACH]
        if figure := _figure(amount, folded[start:end], before, after):
            figures.append(figure)
    halves = [Figure(Amount(half.span(), 50, False), Role.COUNT, half[1]) for half in _HALF.finditer(masked)]
    return sorted(figures + halves, key=lambda figure: figure.amount.span)


def _figure(amount: Amount, said: str, before: str, after: str) -> Figure | None:
    closed = bool(_CLOSED.match(after))
    if not amount.is_money:
        if re.search("[0-9][元块]?[*×x]$|[^a-z][*×x]$", before):
            return Figure(amount, Role.COUNT, "×")
        counted = _COUNTED.match(after)
        spaced_off = after.startswith(" ") and MONEY_NOUN.search(before)
        if counted and not spaced_off and not (_NOT_COUNTING.match(after) and said not in "一两三"):
            part = 50 if "半" in counted[0] else DIGITS.get(counted[2], 0) * 10
            return Figure(replace(amount, fen=amount.fen + part), Role.COUNT, counted[1])
        if re.match("[*×x][0-9]", after):
            return Figure(amount, Role.EACH, "×")
        if _is_an_hour(amount, before, after) or (_NAMING.match(after) and not _NOT_NAMING.match(after)):
            return None
        in_a_word = len(said) == 1 and not said.isdigit() and not (closed and _VERB_BEFORE.search(before))
        if in_a_word or (re.search("[a-z]$", before) and not (closed and _ends_a_name(before))):
            return None
    for pattern, role in _ROLES_BEFORE:
        if pattern.search(before):
            return Figure(amount, role)
    if _COUPON.match(after) or (before.endswith(("用了", "用")) and re.match("的?红包", after)):
        return Figure(amount, Role.OFF)
    if re.match("[*×x][0-9]", after):
        return Figure(amount, Role.EACH, "×")
    if each := _EACH_AFTER.match(after) or _EACH_BEFORE.search(before):
        return Figure(amount, Role.EACH, next(filter(None, each.groups()), ""))
    firm = _is_firm(amount, said, before, after, closed)
    return Figure(amount, Role.PRICE if firm else Role.LOOSE)


def _is_an_hour(amount: Amount, before: str, after: str) -> bool:
    """十二点了 tells the time, while 花了12点了咖啡 and 12点了杯咖啡 order something."""
    if amount.fen > 2400 or amount.fen % 100 or _SPENDING.search(before):
        return False
    return bool(re.match(f"点(?:的(?!外卖)|了(?![一两半]?(?:{MEASURE})|外卖))", after))


def _ends_a_name(before: str) -> bool:
    """kfc38 is a bill, and 高铁g38 a train."""
    return any(noun.end() == len(before) for noun in MONEY_NOUN.finditer(before))


def _is_firm(amount: Amount, said: str, before: str, after: str, closed: bool) -> bool:
    if amount.is_money:
        # 两块蛋糕 counts pieces, and 一块吃饭 is eating together.
        if closed or not re.fullmatch(f"(?:{_CN}|[0-9])块", said) or _SPENDING.search(before):
            return True
        return said != "一块" and not _BEFORE_PIECES.search(before)
    if re.search("[a-z] $", before) and re.match(" (?:[a-z]|.{0,8}[0-9])", after) and amount.fen < 2000:
        return False  # iphone 15 5999
    if closed:
        return bool(before.strip()) or not after.strip() or not re.search("[0-9]", after)
    if "." in said and before:
        return True
    if before and len(said) > 1 and not said.isascii():
        # A name seldom holds a spoken number such as 四千三, but a small one may count anything: 跑了十二单.
        return bool(re.search("[百千万]", said) or not before.endswith("了") or _SPENDING.search(before))
    if after.startswith("给") and MONEY_VERB.search(before[-3:]):
        return True
    named_before = _VERB_BEFORE.search(before) or MONEY_NOUN.search(before[-4:])
    return bool(named_before and said.isascii())
