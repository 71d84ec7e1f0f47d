"""Numbers and the small words that every part of the grammar shares."""

from chinese.grammar.rules import Rule, maybe, not_before, one_of, seq, token, words
from chinese.numerals import parse_number

ARABIC = "0123456789"
NUMERALS = ARABIC + "零〇一二两三四五六七八九十廿卅"

_ONES = "[一二三四五六七八九]"
_TENS = f"(?:{_ONES}?十|[廿卅]){_ONES}?"
_HUNDREDS = f"[一二两三四五六七八九]百(?:零{_ONES}|{_TENS}|{_ONES})?"
_THOUSANDS = f"[一二两三四五六七八九]千(?:{_HUNDREDS}|零{_TENS}|零?{_ONES})?"

# It stops where a well-formed number does, so 十五八点 is 十五 and then 八点.
NUM = token(
    f"([0-9]{{1,5}}(?![0-9])|{_THOUSANDS}|{_HUNDREDS}|{_TENS}|[零〇]{_ONES}|[零〇两]|{_ONES})",
    NUMERALS,
    parse_number,
)


def number(least: int, most: int) -> Rule:
    return seq(NUM, to=lambda value: value if least <= value <= most else None)


# After these a number counts things, and is neither a day nor a minute.
NOT_COUNTING = not_before(
    "[个位名人块元角毛岁斤克吨米倍度次遍件条张本台辆杯瓶片粒颗份笔篇页层楼折万亿千百%℃] 公[里斤分] "
    "厘米 毫[米升克] "
    r"小时 分钟 天(?!气) 号 \.[0-9] (?<=一)[共直起定般样些切]"
)

SPACE = token(" ", " ")
OF = maybe("的")
GAP = maybe(one_of(", 的", SPACE))
AND = one_of("、 , / 和 跟 与 及 以及 还有", SPACE)
TO = one_of("到 至 直到 一直到 起至 起到 开始到 ー ~ 〜 - -- – — —— ― ─")
WEEK = "周 星期 礼拜"

ORDINAL = one_of(
    seq("第", number(1, 366)),
    seq("倒数第", number(1, 28), to=lambda nth: -nth),
    words({"最后一 最后1 最后 最末一": -1, "首 头一": 1}),
)

_WEEKDAY_NAME = one_of(
    words({"二": 1, "三": 2, "四": 3, "五": 4, "六": 5, "七": 6}),
    seq(
        words({"一": 0}),
        not_before("起(?![床每,至到飞来]) 定[要会去来能得记] 直[在都下没] 共 般 些 样 整天"),
    ),
    seq(words({"日": 6}), not_before("程 历 报(?![名告到])")),
    seq(words({"天": 6}), not_before("气 天")),
    token("([1-7])(?![0-9:])", "1234567", lambda digit: int(digit) - 1),
)
# The 三 of 周三, but not of 每周三次 or 这周三点半.
WEEKDAY_NAME = seq(
    _WEEKDAY_NAME, not_before(r"[次遍篇趟] 个(?!人) 小时 天[,。]?\Z 点(?:[钟半整叫起的到0-9]|提醒|\Z)")
)
WEEKDAY = seq(WEEK, WEEKDAY_NAME)
