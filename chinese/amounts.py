"""Sums of money as people type and dictate them: 38, ¥1,280.50, 12块8, 一万二, 1.5万, 3k, 五毛."""

import re
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from chinese.numerals import DIGITS
from chinese.patterns import lazy_pattern
from chinese.text import fold

MEASURE = (
    r"(?:公斤|千克|公里|毫升|小时|分钟|星期|[个件杯瓶份张本斤克盒包袋箱桶支只条双套台部辆次趟晚顿碗盘串根颗粒片罐听把束朵盆卷"
    r"节课人位升度吨米天周月年提扎笼对副顶枚块首场局间站层页岁封圈篇遍步题名]|k?g(?![a-z])|m?l(?![a-z]))"
)
"""A pattern for what things are counted in."""

_PLAIN = str.maketrans("壹贰叁肆伍陆柒捌玖拾佰仟〇￥", "一二三四五六七八九十百千零¥")
_SPELLED_OUT = str.maketrans({",": "", "廿": "二十", "卅": "三十"})
_SCALES = {"十": 10, "百": 100, "千": 1000, "k": 1000, "万": 10**4, "w": 10**4, "亿": 10**8}
_DIGIT = "[一二两三四五六七八九]"
_DECIMALS = r"点(?:[零一二三四五六七八九]{1,2}(?![十百分刻])|[0-9]{1,2}(?![0-9分]))"
_FIGURE = rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,4}}(?![0-9])|[0-9]++)(?:\.[0-9]++|{_DECIMALS})?"
# The 一 of 二十一斤 is taken for the number's, and that of 两百一斤 or 三十一共 for the next word's.
_LAST = rf"(?!一[共起下些]|(?<![十廿卅])一{MEASURE}(?<!块))(?:{_DIGIT}|[0-9]{{1,4}}(?![0-9]))"
_SCALED = (
    rf"(?:(?:{_FIGURE}|{_DIGIT}(?:{_DECIMALS})?)(?:[十百千万亿]|[kw](?![a-z]))|[十廿卅])"
    rf"(?:零?(?:{_DIGIT}|[0-9]{{1,4}})?[十百千万亿]|[廿卅]){{0,8}}(?:零?{_LAST})?(?:{_DECIMALS}万?)?"
)
_SPELLED = "[一二三四五六七八九][零一二三四五六七八九]{2,4}(?=[块元])"
_SMALL = rf"(?:{_DIGIT}|[0-9])"
_ENDS = rf"(?![0-9十百千万折号点.]|(?!包[邮子]|套餐|支[付出]|晚[饭餐上]){MEASURE}|(?<=一)[共起下]|(?<=[两三四五六])[家户口][人平均分一a])"
_AMOUNT = lazy_pattern(
    r"(?P<sign>(?<![0-9a-z])[-+−])?(?P<symbol>(?:¥|rmb|cny|人民币):? ?)?(?P<inner_sign>(?<=[¥币by])[-+])?"
    rf"(?:(?P<only_jiao>{_SMALL})[毛角](?![巾衣线毯豆肚])(?:(?P<only_fen>{_SMALL})(?:分|{_ENDS}))?钱?"
    rf"|(?P<cents>{_SMALL})分钱"
    rf"|(?P<whole>{_SCALED}|{_SPELLED}|{_FIGURE}|(?:{_DIGIT}|零(?=点))(?:{_DECIMALS})?)"
    rf"(?:[多来几]?(?P<unit> ?(?:块钱|块|元(?![旦宵])|圆|rmb|人民币|大洋|¥|快(?=钱|$|[,。 ])钱?))"
    rf"(?:(?P<half>半)(?!{MEASURE})|[零0](?P<lone_fen>{_SMALL})(?:分|(?![毛角]){_ENDS})"
    rf"|零?(?P<jiao>{_SMALL})(?:[毛角](?:(?P<fen>{_SMALL})(?:分|{_ENDS}))?"
    rf"|(?P<bare_fen>[0-9一二三四五六七八九])?(?![块元]){_ENDS}))?[钱整]?)?)"
)
_PIECE = lazy_pattern(r"[0-9.]+|.")
_LONGEST = 24


class Amount(NamedTuple):
    span: tuple[int, int]
    fen: int
    is_money: bool
    """Whether a unit or a symbol says so. A bare number may be anything."""
    sign: str = ""
    """`+`, `-` or nothing."""


def find_amounts(text: str) -> list[Amount]:
    """Every number that could be a sum, in order. Which of them is one depends on the sentence."""
    folded = fold(text)
    # 大陆 and 收拾 are words, so the bankers' numerals count only where a unit closes them.
    folded = re.sub(
        "[壹贰叁肆伍陆柒捌玖拾佰仟万零]{1,24}[元圆块角]|[〇￥]", lambda run: run[0].translate(_PLAIN), folded
    )
    return [
        Amount(
            match.span(),
            fen,
            _is_money(match),
            (match["sign"] or match["inner_sign"] or "").replace("−", "-"),
        )
        for match in _AMOUNT.finditer(folded)
        if (fen := _fen(match)) is not None
    ]


def parse_amount(text: str) -> int | None:
    """The fen of a text that is one sum and nothing else."""
    text = text.strip()
    found = find_amounts(text)
    return found[0].fen if found and found[0].span == (0, len(text)) else None


def _is_money(match: re.Match[str]) -> bool:
    return bool(match["symbol"] or match["unit"] or not match["whole"])


def _fen(match: re.Match[str]) -> int | None:
    def digit(*names: str) -> int:
        return sum(DIGITS[match[name]] for name in names if match[name])

    whole = _value(match["whole"] or "0")
    if whole is None:
        return None
    jiao = 5 if match["half"] else digit("jiao", "only_jiao")
    fen = digit("fen", "only_fen", "lone_fen", "bare_fen", "cents")
    return int((whole * 100).to_integral_value(ROUND_HALF_UP)) + jiao * 10 + fen


def _value(words: str) -> Decimal | None:
    if len(words) > _LONGEST:
        return None
    words = words.translate(_SPELLED_OUT)
    if spoken := re.fullmatch(r"([^点]+)点([^点十百千万亿kw]+)([十百千万亿kw]?)", words):
        whole = _value(spoken[1])
        fraction = Decimal("0." + "".join(str(DIGITS[character]) for character in spoken[2]))
        return None if whole is None else (whole + fraction) * _SCALES.get(spoken[3], 1)
    if "点" in words:
        return None
    if all(character in DIGITS for character in words):
        return Decimal("".join(str(DIGITS[character]) for character in words))
    terms: list[tuple[Decimal, int]] = []  # (value, scale), scales falling
    pending, last_scale = Decimal(0), 1  # 两千五 is 2500, and 两千零五 is 2005
    for piece in _PIECE.findall(words):
        if piece == "零":
            last_scale = 1
        elif piece not in _SCALES:
            pending = Decimal(DIGITS.get(piece, piece))
            last_scale = last_scale if len(piece) == 1 else 1
        else:
            scale = _SCALES[piece]
            while scale >= 10**4 and terms and terms[-1][1] < scale:
                pending += terms.pop()[0]
            if terms and terms[-1][1] <= scale:
                return None
            terms.append(((pending or Decimal(scale == 10)) * scale, scale))
            pending, last_scale = Decimal(0), scale // 10
    return sum((value for value, _ in terms), pending * last_scale)
