"""The numbers in a line that may bear on a sum. The grammar gives their values, and the reader their parts."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from chinese import MEASURE, Amount, find_amounts
from chinese.numerals import DIGITS
from chinese.patterns import lazy_pattern

_CHINESE_DIGIT = "[一二两三四五六七八九十]"
_SMALL_NUMBER = rf"(?:[0-9]{{1,2}}|{_CHINESE_DIGIT}{{1,3}})"
_NO_UNIT = r"(?![0-9.十百千万]{0,9} ?[块元])"
_NEVER_MONEY = lazy_pattern(
    "|".join(
        (
            r"(?<![0-9])[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|(?<![0-9.])[0-9]{1,2}[-/][0-9]{1,2}(?![0-9.块元])",
            r"(?<![0-9])[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?|(?<![0-9])[0-9]{9,}+(?![.块元])|\*[0-9]{4}(?![0-9.])",
            rf"(?<![0-9])(?:(?:20[0-9]{{2}}年)?{_SMALL_NUMBER}月(?:{_SMALL_NUMBER}[日号]|份)?|{_SMALL_NUMBER}[日号](?![元块]))",
            rf"(?:[上中下]午|[早晚]上|凌晨|傍晚|夜里|[今昨][早晚天]){_SMALL_NUMBER}点(?:半|{_SMALL_NUMBER}分"
            r"|(?:[二三四五]?十[一-九]?|[0-5][0-9])(?=[^0-9块元,。 百千]))?",
            rf"{_SMALL_NUMBER}点[二三四五]?十{_CHINESE_DIGIT}?(?![块元])",
            rf"(?:周|星期|礼拜)[一二三四五六](?![百千万]|十(?![一二三四五六七八九]?[块元]?$)[块元])"
            rf"|双(?:十[一二]|1[12])(?![0-9])|大年(?:三十|初{_CHINESE_DIGIT})",
            rf"(?:张三|李四|王五|赵六)(?![百千万])|(?:五一|十一|六一|三八)(?=[假节期长去出回])"
            rf"|(?<!{_CHINESE_DIGIT})(?<![百千万])(?:一[两二]|[两二]三|三[四五]|四五|五六|六七|七八|八九)[十百千万块]"
            rf"|(?<![0-9百千万]){_CHINESE_DIGIT}?十几",
            r"(?<![0-9.])(?:7-?11|7-eleven|12306|85度c?|361度?|58同城|1688|360(?=[^0-9.块元,。 ])|(?:618|520)(?=[^0-9.块元,。 的红]))"
            r"(?=[ ,]?[^0-9.块元 ,。]| [0-9])",
            r"一点点|三只松鼠|十三香|十三薪|五花肉|三文鱼|三明治|八宝粥|六个核桃|五粮液|五常|万达|一汽|三星|九阳|七匹狼|五金|二手|一卡通"
            r"|八达通|三亚|四川|九寨沟|三里屯|五道口|十三陵|八达岭|三元里|三元桥|十里河"
            r"|十堰|三千院|一块儿|三元(?=牛奶|酸奶)|九毛九(?=[吃餐])|[一两二十]元店",
            rf"(?:尾号|尾数|末四位|卡号|账户|单号|编号|房间号?|房号|验证码|工号|车牌|型号|电话|第|#)[为是: (]{{0,2}}[0-9]++{_NO_UNIT}",
            r"(?<![0-9a-z])[a-wyz][0-9]{1,4}(?![0-9.块元])(?=.*[0-9十百千])|(?:[1-4一二三四]段|[二四九]价|十三价)(?![0-9])",
            # A train or a flight, its carriage, and the number that opens a line of a list.
            r"(?<![0-9a-z])[a-z]{1,2}[0-9]{1,5}(?=次|航班|列车)|^[a-z]{1,2}[0-9]{3,4}(?![0-9.块元])(?= ?[^\W\d])",
            r"(?<![0-9])[0-9]{1,2}车(?=[0-9厢])|(?<![^\n;])[0-9]{1,2}[.、)](?= ?[^\W\d]| [0-9])",
            r"@\S{1,20}(?= )|(?<=电影)(?:19|20)[0-9]{2}(?![0-9.块元])"
            r"|(?<=卡)\(?[0-9]{4}\)?(?=[于在账])|满[0-9一二两三四五六七八九十百千]{1,5}+元?(?=减)",
        )
    )
)
COUNTED_IN = (
    rf"(?:{MEASURE}|[筐篓亩棵株匹板项股勺口家户单客餐头尾桌间车床箩捆垛扇门堂期季枝篮管贴列排组批方平担])"
)
_STANDS_ALONE = lazy_pattern(rf"\W|$|[的啦了吧呢啊哦呀]|{COUNTED_IN}|[a-z]")
_RATE = lazy_pattern(
    r"(?<![0-9.])(?P<tenths>[1-9一二三四五六七八九])(?:[.点]?(?P<hundredths>[1-9一二三四五六七八九]))?折(?![叠扣腾])|半价|对折"
)
_WORD_FOR_A_COUNT = lazy_pattern(rf"[俩仨]|(?<![0-9个斤点块])半(?={MEASURE})")
_COUNTS = {"俩": 200, "仨": 300, "半": 50}
_AND_A_PART = lazy_pattern(rf"个半|{MEASURE}半(?!价)|斤(?P<liang>{_CHINESE_DIGIT})两(?![百千万块元])")
_LIANG = lazy_pattern(f"(?<=斤){_CHINESE_DIGIT}两(?![百千万块元])")
_FOREIGN = lazy_pattern(
    r"[多来]? ?(?P<name>(?:美|欧|日|港|韩|澳|加|新?台|新|马|纽|葡|澳门)[元金币纸圆]|英镑|镑|泰铢|铢|卢[布比]|法郎|瑞郎|越南盾|印尼盾"
    r"|[美港]?刀(?![削具鱼片架])|欧(?![莱舒姆洲])|円|比索|里拉|克朗|林吉特|迪拉姆|usd|eur|jpy|hkd|gbp|krw|thb|\$|€)"
)
_FOREIGN_BEFORE = lazy_pattern(r"(?P<name>[$€£]|usd|eur|jpy|hkd|gbp|[美欧日港韩澳][元金币]|英镑|泰铢) ?$")


@dataclass(frozen=True, slots=True)
class Figure:
    amount: Amount
    factor: Fraction
    """What it multiplies by, as a count (一斤半) or as a rate (八五折)."""
    is_rate: bool = False
    currency: str = ""
    """A foreign one, as it was said."""

    @property
    def start(self) -> int:
        return self.amount.span[0]

    @property
    def end(self) -> int:
        return self.amount.span[1]


def find_figures(folded: str) -> list[Figure]:
    """In order. Dates, clock times, ids, rough ranges and the numbers in names are left out."""
    masked = _blanked(_NEVER_MONEY, folded)
    figures = [_rate(match) for match in _RATE.finditer(masked)]
    masked = _blanked(_RATE, masked)
    counts = (Amount(word.span(), _COUNTS[word[0]], False) for word in _WORD_FOR_A_COUNT.finditer(masked))
    figures += (_figure(amount, masked) for amount in (*find_amounts(_blanked(_LIANG, masked)), *counts))
    return sorted((f for f in figures if not _is_a_word(f, masked)), key=lambda figure: figure.start)


def _is_a_word(figure: Figure, text: str) -> bool:
    """The 三 of 三轮车 is no number, and the 一 of 一斤 multiplies nothing."""
    said = text[figure.start : figure.end]
    if figure.amount.is_money or figure.currency or not re.fullmatch(_CHINESE_DIGIT, said):
        return False
    return figure.factor == 1 or not (said == "十" or _STANDS_ALONE.match(text, figure.end))


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: "□" * len(match[0]), text)


def _rate(match: re.Match[str]) -> Figure:
    percent = DIGITS[match["tenths"]] * 10 + DIGITS.get(match["hundredths"], 0) if match["tenths"] else 50
    return Figure(Amount(match.span(), 0, False), Fraction(percent, 100), is_rate=True)


def _figure(amount: Amount, text: str) -> Figure:
    start, end = amount.span
    figure = Figure(amount, Fraction(amount.fen, 100))
    if foreign := _FOREIGN.match(text, end) or _FOREIGN_BEFORE.search(text, max(0, start - 4), start):
        return replace(figure, currency=foreign["name"])
    if not amount.is_money and (part := _AND_A_PART.match(text, end)):
        return replace(figure, factor=figure.factor + Fraction(DIGITS.get(part["liang"], 5), 10))
    return figure
