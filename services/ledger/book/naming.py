"""Whether the words of a refund or a reimbursement name a purchase."""

import re
from collections.abc import Iterable

from chinese import fold
from chinese.patterns import lazy_pattern
from services.ledger.book.refunds import Purchase

_ABOUT_THE_DEALING = (
    "退[款货钱还回掉费订单]?|报销?[款费]?|到[账帐手]|入账|收到|返还|原路|差价|价保|补偿|赔付?|取消|申请|成功|部分|全[额部]|售后"
    "|垫付?|可以|回头|[打发批]?[下回过]来|来|记账|一?[笔下]|订单|东西|收入|支出|消费|费用|[买花付]|钱"
)
_WHO_PAYS_BACK = "[商卖店]家|客服|老板|平台|公司|单位|财务|银行卡?|微信|支付宝|余额"
_WHY = "不(?:合[适脚身]|喜欢|想?要|好看?|对|行|新鲜)|太?[大小坏错]了|太[大小]|有?质量问题|有问题|[尺号]码|缺货|没货"
_WHEN = "[今昨前]天|上(?:个?月|周|次|回)|这个?月|之前|前几天|刚[才刚]?|已经?"
_SMALL_WORDS = "[那这一两][个件双条台本张些批箱]|给?我们?|[的了把被给又都也还就在是和那这]"
_IDLE = lazy_pattern("|".join((_WHY, _WHO_PAYS_BACK, _ABOUT_THE_DEALING, _WHEN, _SMALL_WORDS, r"[\W\d_]")))
_MARKETS = lazy_pattern("淘宝|天猫|京东|拼多多|抖音|美团|饿了么|唯品会|闲鱼|携程|网购|网上")


def things(text: str) -> list[str]:
    """The pieces of a text that may say what was bought, or where."""
    return [piece.removesuffix("子") or piece for piece in _IDLE.sub(" ", fold(text)).split()]


def goods(text: str) -> list[str]:
    """As `things`, less the markets that sell everything."""
    return things(_MARKETS.sub(" ", fold(text)))


def best_named(text: str, purchases: Iterable[Purchase]) -> list[Purchase]:
    """Those that share the most with the text, if any shares a word."""
    words = things(text)
    scored = [(_shared(words, purchase), purchase) for purchase in purchases] if words else []
    best = max((score for score, _ in scored), default=0)
    return [purchase for score, purchase in scored if score == best > 0]


def all_named(text: str, purchases: Iterable[Purchase]) -> list[Purchase]:
    words = things(text)
    return [purchase for purchase in purchases if _shared(words, purchase)]


def _shared(words: list[str], purchase: Purchase) -> int:
    names = things(f"{purchase.entry.summary} {purchase.entry.detail} {purchase.entry.project or ''}")
    pairs = {pair for word in words for pair in _units(word)} & {p for name in names for p in _units(name)}
    # A word of one character counts where it ends the other, as 鞋 does 运动鞋, and 水 does not 水果.
    is_head = any(1 in (len(a), len(b)) and a[-1] == b[-1] for a in words for b in names)
    return 2 * len(pairs) + is_head


def _units(piece: str) -> list[str]:
    """Latin words, and each two neighbouring characters of the rest."""
    return re.findall("[a-z]{2,}", piece) + re.findall("(?=([^a-z]{2}))", piece)
