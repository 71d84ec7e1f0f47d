"""Finds what was paid, to whom and when, in the rows of a till receipt or of a payment app's page."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

from chinese import fold
from chinese.patterns import lazy_pattern
from services.senses.page import Page

_LONGEST_NAME = 20
_FIGURE = r"(?:\d{1,3}(?:,\d{3})+|\d{1,7})(?:\.\d\d?)?"
_AMOUNT = lazy_pattern(
    rf"(?<![\d.:/*#a-z(-])(?P<yen>¥ ?)?(?P<it>{_FIGURE})(?![\d.:/*%)a-z-]| ?[件个份项笔张年月日折])"
)
_HEADLINE = lazy_pattern(rf"(?=.*[¥.元])(?:支出|收入)? ?(?P<sign>[-+−—–]?) ?[¥y]? ?(?P<it>{_FIGURE}) ?元?")
_FOREIGN = lazy_pattern(r"[$€£₩] ?\d|\b(?:usd|hkd|jpy|eur)\b|\d ?(?:[美日欧港韩]元|港币)")

_NOT_OF_A_PART = "(?<!优惠)(?<!折扣)(?<!数量)(?<!件数)(?<!积分)(?<!原价)(?<!节省)"
_PAID = "实付|实收|实际[支付]|(?:支付|付款|消费|交易)金额|已[支付]"
_DUE = "应付|应收|折后|价税合计"
_TENDER = "微信|支付宝|银行卡|银联|刷卡|云闪付|现金"
_TOTAL = f"{_NOT_OF_A_PART}(?:合计|总计|共计|总金?额|总价)(?!优惠|折扣|数量|件数|积分|节省)"
_FARE = "票价|¥"

_PROOF = lazy_pattern(
    "(?:支付|付款|交易|转账|收款|退款|缴费|充值)成功|(?:交易|商户|转账)单号|(?:支付|付款|收款)(?:时间|方式) ?:? ?\\S"
    "|实[付收]|找零|收银|谢谢惠顾|欢迎再次|已收款|已存入"
)
_PAGE = lazy_pattern("成功|账单详情|(?:交易|商户|转账)单号|订单号|当前状态|付款方式|已收款|已存入")
_UNPAID = lazy_pattern(
    "(?:支付|付款|交易|转账)失败|[待未](?:支付|付款)|等待.{0,2}付款|交易关闭|已取消|已全额退款|(?:立即|确认|去)(?:支付|付款)"
)
_RECEIVED = lazy_pattern("收款成功|你已收款|已存入|收款到账")
_PAYEE = lazy_pattern(
    r"(?:收款方|收款人|收款商户|商户名称|商户全称|商家|商户|店名|门店)(?:全称|名称)?[ :]+(?P<name>\D.+)"
)
_NO_NAME = lazy_pattern(
    r"成功|详情|账单|小票$|^欢迎光临$|^完成|^返回|^微信支付$|^支付宝|已收款|已存入|单号|时间|\d:\d\d|\d\.\d"
    r"|结账单|金额|[合总]计|[实应][付收]|原价|优惠|红包|方式|状态|中国(?:移动|联通|电信) ?\dg"
)
_TRAILING_SUM = lazy_pattern(rf" -?¥ ?{_FIGURE}$")
_DATE = lazy_pattern(r"(?<!\d)(20\d\d) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)")


class Receipt(NamedTuple):
    amount: Decimal
    direction: Literal["expense", "income", "refund"]
    name: str
    day: date | None
    is_proven: bool
    """It says that money changed hands, and does not merely name a sum."""


def read_receipt(page: Page, today: date, *, any_price: bool = False) -> Receipt | None:
    """With `any_price`, a bare fare will do, as on a ticket."""
    rows = [fold(row.text).replace("￥", "¥") for row in page.rows]
    whole = "\n".join(rows)
    if _UNPAID.search(whole):
        return None
    figures = [(at, match) for at, row in enumerate(rows) if (match := _HEADLINE.fullmatch(row))]
    if figures and _PAGE.search(whole) and not re.search("找零|收银|合计", whole):
        at, headline = max(figures, key=lambda figure: page.rows[figure[0]].height)
        amount: Decimal | None = Decimal(headline["it"].replace(",", ""))
        is_received = headline["sign"] == "+" or (not headline["sign"] and bool(_RECEIVED.search(whole)))
        places = [*range(at - 1, -1, -1), *range(at + 1, min(at + 2, len(rows)))]
    elif _FOREIGN.search(whole):
        return None
    else:
        amount = _total(rows) or (_beside(_FARE, rows) if any_price else None)
        is_received, places = False, list(range(min(3, len(rows))))
    if not amount:
        return None
    is_refund = bool(re.search("退款成功|退款到账", whole))
    return Receipt(
        amount,
        "refund" if is_refund else "income" if is_received else "expense",
        _name(page, rows, places),
        _day(whole, today),
        is_proven=bool(_PROOF.search(whole)),
    )


def _total(rows: Sequence[str]) -> Decimal | None:
    """Where change was given, 实收 is the note that was handed over."""
    change = _beside("找零|找回|找赎", rows)
    handed = max(filter(None, (_beside(label, rows) for label in (_PAID, "现金|收款|付款"))), default=None)
    if change and handed and handed > change:
        return handed - change
    return next(filter(None, (_beside(label, rows) for label in (_PAID, _DUE, _TENDER, _TOTAL))), None)


def _beside(label: str, rows: Sequence[str]) -> Decimal | None:
    """The sum that follows a label, in its row or alone in the next. The last such row counts."""
    for row, below in reversed(list(zip(rows, [*rows[1:], ""], strict=False))):
        if not (
            named := re.search(rf"(?:{label})(?:金额|支付|付款|款|总额|合计)?(?:\((?:元|小写)\))?[ :]*", row)
        ):
            continue
        rest = row[named.end() :] or (below if _HEADLINE.fullmatch(below) else "")
        # A count may come first, as in 合计 3件 58.50. Any other word begins another label.
        own = re.match(r"(?:[\d., ¥]|共?\d+ ?[件个份项]|金额:?|rmb:?)*+\S?", rest)
        assert own is not None
        amounts = list(_AMOUNT.finditer(own[0].replace("rmb", "¥")))
        is_money = [amount for amount in amounts if amount["yen"] or "." in amount["it"]]
        if is_money or (amounts and label != _TENDER and len(amounts[-1]["it"]) < 6):
            return Decimal((is_money or amounts[::-1])[0]["it"].replace(",", ""))
    return None


def _name(page: Page, rows: Sequence[str], places: Sequence[int]) -> str:
    """The short name that heads the page reads better than the company's registered one."""
    rows = [_TRAILING_SUM.sub("", row) for row in rows]
    heads = (at for at in places if re.search(r"[^\W\d]{2}", rows[at]) and not _NO_NAME.search(rows[at]))
    payees = (at for at, row in enumerate(rows) if _PAYEE.match(row))
    if (at := next(heads, next(payees, None))) is None:
        return ""
    payee = _PAYEE.match(rows[at])
    name = page.rows[at].text[payee.start("name") if payee else 0 : len(rows[at])]
    return re.sub("^欢迎光临|^扫二维码付款-?给?", "", name).strip(" *=-<>×·")[:_LONGEST_NAME]


def _day(text: str, today: date) -> date | None:
    for match in _DATE.finditer(text):
        with suppress(ValueError):
            if (day := date(*map(int, match.groups()))) <= today:
                return day
    return None
