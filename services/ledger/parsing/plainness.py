"""Whether a line that nobody called a bill plainly is one."""

import re

from chinese.patterns import lazy_pattern
from services.ledger.classifying.keywords import clear_keyword
from services.ledger.model import EntryType
from services.ledger.parsing.figures import Figure, Role
from services.ledger.parsing.reading import Reading
from services.ledger.parsing.talk import ANOTHER_NUMBER, DESCRIBING, NEVER_A_RECORD, NOT_DONE
from services.ledger.parsing.words import BANK_NOTICE, EARNINGS, MONEY_NOUN, MONEY_VERB

_LONGEST_LABEL = 14
_NO_SUMS = (Role.COUNT, Role.ASIDE, Role.OFF, Role.SAVED)
_BANK_MOVED = lazy_pattern(
    "消费|支[出付取]|收入|[转存汇][入出账]|[到入]账|扣[款费除]|代[发扣]|退款|取[款现]|[还付]款|交易"
)
_MOVED = lazy_pattern(
    r"(?P<done>[花付赚挣卖买交缴充转给还借退扣捐赔亏输赢罚随收领发订]了|"
    rf"(?:{EARNINGS}[到拿]?|钱到)了|[收得]到|借[给走])"
    r"|花费|消费|支出|收入|支付|实付|到账|入账"
)
_NO_NOUN = lazy_pattern("[穿戴表部冲调煮做等因箱度率码号长高重宽价的是了]")


def is_plainly_a_bill(reading: Reading) -> bool:
    folded = reading.folded
    sums = [figure for figure in reading.figures if figure.role not in _NO_SUMS]
    if not sums:
        return False
    if BANK_NOTICE.search(folded):
        is_news = _BANK_MOVED.search(folded) and not re.search("验证码|失败|将于|应还|请于|[吗?]$", folded)
        return bool(is_news and reading.is_settled)
    if NEVER_A_RECORD.search(folded) or ANOTHER_NUMBER.search(folded) or re.fullmatch(r"收到 ?\d", folded):
        return False
    firm = [figure for figure in sums if figure.role is not Role.LOOSE]
    if any(_has_moved(figure, folded) for figure in firm):
        return True
    if NOT_DONE.search(folded) or _only_quotes(sums, reading):
        return False
    verb, noun = MONEY_VERB.search(folded), MONEY_NOUN.search(folded)
    labels = [bill.summary for bill in reading.bills]
    terse = all(0 < len(label) <= _LONGEST_LABEL for label in labels) and not any(
        map(DESCRIBING.search, [folded, *labels])
    )
    if any(figure.amount.is_money for figure in firm):
        is_priced = noun and (
            not re.search("[是有]", folded) or re.search("费用?(?:大[约概])?是|^[今昨]天的.{1,4}是", folded)
        )
        return bool(verb or is_priced or (terse and reading.is_settled))
    if not firm:
        is_sum = re.fullmatch("[0-9.]{2,}|..+[百千万].?", folded[slice(*sums[0].amount.span)])
        return bool(terse and is_sum and reading.is_settled and (verb or noun))
    if any(figure.role in (Role.PAID, Role.TOTAL) for figure in sums) and (verb or noun):
        return True
    if any(figure.amount.sign for figure in firm):
        return terse
    return any(_follows_its_subject(figure, reading) for figure in firm) and (terse or bool(verb and noun))


def _has_moved(figure: Figure, folded: str) -> bool:
    """Whether the nearest verb before a sum says that it was paid or received."""
    start, end = figure.amount.span
    if not (verbs := list(_MOVED.finditer(folded, 0, start))):
        return False
    verb = verbs[-1]
    said = folded[verb.end() : start].strip(" :我")
    if said and not (verb["done"] and (figure.amount.is_money or MONEY_NOUN.search(folded))):
        return False
    if verb["done"]:  # What was bought may be called anything: 买了明天的票.
        return not NOT_DONE.search(folded, max(0, verb.start() - 2), verb.end()) and not NOT_DONE.search(
            folded, max(verb.end(), start - 3), end
        )
    return not NOT_DONE.search(folded, max(0, verb.start() - 4), end)


def _only_quotes(sums: list[Figure], reading: Reading) -> bool:
    """苹果五块一斤 quotes a price, and 咖啡一杯 15 is a purchase."""
    booked = {bill.fen for bill in reading.bills}
    return not re.search("[买吃喝称]了", reading.folded) and all(
        figure.role is Role.EACH
        and figure.amount.fen in booked
        and re.match(" ?[一每/]", reading.folded[figure.amount.span[1] :])
        for figure in sums
    )


def _follows_its_subject(figure: Figure, reading: Reading) -> bool:
    """A number without a unit is money only beside a verb of money or a thing paid for: 鞋42, but not 鞋穿42."""
    folded, (start, end) = reading.folded, figure.amount.span
    before = folded[:start]
    if not before.strip():
        return bool(MONEY_NOUN.search(folded))
    if (verb := MONEY_VERB.search(folded)) and (verb.start() < start or verb[0].endswith("了")):
        return not (before.endswith("买") and folded.startswith("的", end))
    if any(other.role is Role.COUNT for other in reading.figures):
        return bool(MONEY_NOUN.search(before) or _keyword(before))
    words = re.sub(r"(?:这个?月|[今昨前]天|大概|原价|[吃喝加出跑]了|[\s,:])+$", "", before)
    nouns = list(MONEY_NOUN.finditer(words))
    # Sizes, rooms and readings are mostly whole figures that follow their word without a space.
    is_like_a_price = before.endswith(" ") or not folded[start:end].isdigit()
    if (keyword := _keyword(words[-6:])) and words.endswith(keyword) and (nouns or is_like_a_price):
        return True
    if not nouns:
        return bool(re.search(".[吃喝]了$", before))
    rest = words[nouns[-1].end() :]
    if re.fullmatch("(?:下来|打?过来)了|[去回到](?!了).{1,5}", rest):
        return True
    return len(rest) <= (4 if is_like_a_price else 1) and not _NO_NOUN.search(rest)


def _keyword(words: str) -> str:
    hit = clear_keyword(words, EntryType.EXPENSE)
    return hit.word if hit else ""
