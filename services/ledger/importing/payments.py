"""What each row of an export means for a ledger: spending, income, a refund, or no money at all."""

from collections import Counter
from datetime import date, datetime

from chinese.patterns import lazy_pattern
from services.ledger.importing.cells import Order, date_order, read_fen, read_id, read_time
from services.ledger.importing.files import Rows, read_tables
from services.ledger.importing.layouts import DIRECTIONS, WECHAT, Record, read_records
from services.ledger.importing.model import MAX_ROWS, BadBill, Payment, Skipped, TooLong
from services.ledger.model import EntryType, yuan

_CLOSED = "交易关闭"
_NO_MONEY = lazy_pattern("失败|关闭|[待未](?:对方)?(?:付款|支付)|已撤销|已取消|冻结|解冻|免押|信用服务")
_FEE = lazy_pattern(r"(?:服务|手续)费[:： ]?[¥￥?]?([\d,]+(?:\.\d+)?)")
_TYPES = {"支出": EntryType.EXPENSE, "收入": EntryType.INCOME}


def read_payments(data: bytes, password: str, today: date) -> tuple[list[Payment], list[Skipped]]:
    """Every row of a bill: those that could be read, and those that could not."""
    payments: list[Payment] = []
    unreadable: list[Skipped] = []
    for rows in read_tables(data, password):
        found, skipped = _read_table(rows, today)
        if payments:  # A further sheet is often a copy of the first.
            found, skipped = _beyond(payments, found), sorted(set(skipped) - set(unreadable))
        payments += found
        unreadable += skipped
        if len(payments) + len(unreadable) > MAX_ROWS:
            raise TooLong
    if unreadable and not payments:
        raise BadBill(f"没有一行读得懂，比如第 {unreadable[0].line} 行：{unreadable[0].reason}")
    if not payments:
        raise BadBill(
            "没有找到交易记录。微信或支付宝的账单里应有「交易时间」「收/支」「金额」这样的表头，下面是一笔笔交易"
        )
    return payments, unreadable


def _beyond(earlier: list[Payment], found: list[Payment]) -> list[Payment]:
    copies: Counter[tuple[str, datetime]] = Counter((p.key, p.at.replace(second=0)) for p in earlier)
    new = []
    for payment in found:
        mark = (payment.key, payment.at.replace(second=0))
        copies[mark] -= 1
        if copies[mark] < 0:
            new.append(payment)
    return new


def _read_table(rows: Rows, today: date) -> tuple[list[Payment], list[Skipped]]:
    records: list[Record] = []
    skipped: list[Skipped] = []
    for row in read_records(rows):
        if isinstance(row, Skipped):
            skipped.append(row)
        else:
            records.append(row)
    order = date_order(((record.line, record.time) for record in records), today)
    refunds = {(record.party, read_fen(record.amount)) for record in records if _is_refund(record)}
    payments = []
    while records:  # Each is freed as it is read.
        result = _understand(records.pop(), order, refunds)
        if isinstance(result, Skipped):
            skipped.append(result)
        else:
            payments.append(result)
    return payments[::-1], sorted(skipped)


def _understand(record: Record, order: Order, refunds: set[tuple[str, int | None]]) -> Payment | Skipped:
    at, fen, fee = read_time(record.time, order), read_fen(record.amount), _fee(record)
    if at is None:
        return _unreadable(record, "时间", record.time)
    if record.direction not in DIRECTIONS:
        return _unreadable(record, "收/支", record.direction)
    if fen is None:
        return _unreadable(record, "金额", record.amount)
    if fee is None:
        return _unreadable(record, "服务费", record.fee or record.note)
    kind = _TYPES.get(record.direction, EntryType.NEUTRAL)
    void = f"{record.status[:20]}，钱没有变动" if _NO_MONEY.search(record.status) else ""
    if _is_refund(record):
        kind, fen = EntryType.EXPENSE, -fen
    elif record.status == _CLOSED and record.method and kind is not EntryType.INCOME:
        # It was paid and then refunded. The refund has a row of its own, and the two must cancel out.
        if kind is EntryType.EXPENSE or (record.party, fen) in refunds:
            kind, void = EntryType.EXPENSE, ""
    elif kind is EntryType.NEUTRAL and "收益发放" in record.item:
        kind = EntryType.INCOME
    payment = Payment(
        line=record.line,
        key=f"{record.provider} {at.date()} {fen}",
        at=at,
        type=kind,
        fen=fen,
        summary=record.party or record.item or record.kind or record.category or "未注明",
        detail=_detail(record),
        id=read_id(record.id),
        category=record.category,
        status=record.status,
        void=void or ("" if fen or fee else "金额是 0"),
    )
    if fee:
        _charge(payment, fee, record.kind)
    return payment


def _is_refund(record: Record) -> bool:
    if record.direction == "支出":
        return False
    return record.kind.endswith("退款") if record.provider == WECHAT else record.status == "退款成功"


def _fee(record: Record) -> int | None:
    # On a payment the note is the member's own words, which may well speak of a fee.
    noted = record.provider == WECHAT and record.direction not in _TYPES and _FEE.search(record.note)
    text = noted[1] if noted else record.fee
    return read_fen(text) if text else 0


def _charge(payment: Payment, fee: int, kind: str) -> None:
    if payment.type is EntryType.INCOME:
        payment.fee = fee
    elif payment.type is EntryType.NEUTRAL:  # Of a withdrawal, only the fee is spent.
        payment.detail = f"{payment.summary} {yuan(payment.fen)} 元"
        payment.type, payment.fen, payment.summary = EntryType.EXPENSE, fee, f"{kind}服务费"
    elif payment.fen >= 0:
        payment.fen += fee


def _detail(record: Record) -> str:
    kind = "" if record.kind == "商户消费" else record.kind
    return " ".join(dict.fromkeys(filter(None, (record.item, kind, record.note))))


def _unreadable(record: Record, column: str, cell: str) -> Skipped:
    return Skipped(record.line, f"读不懂{column}「{cell[:30]}」" if cell else f"没有{column}")
