"""Bills in one line. After 记账 it is always one; without that word it must plainly be one."""

import re

from chinese import find_amounts
from chinese.patterns import lazy_pattern
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_for_a_person
from services.ledger.classifying.keywords import keyword_category
from services.ledger.model import Bill, EntryType, yuan
from services.ledger.parsing import is_plainly_a_bill, read_bills

rules = Rules()

_BOOK = r"(?:记(?:一?下|一?[个笔])?[账帐](?![本单户号])(?:一下)?|记录?一笔|记笔|(?:添加|新增)一?[笔条个]?账[单目]?)"
_NOTE = r"(?:记录?一?下|记上|记录|记)"
_OPENING = lazy_pattern(rf"(?:我要|我想|再|先)?(?:(?P<sure>{_BOOK})|{_NOTE}(?![得住者]))[吧啊]?[\s,:。!、]*")
_CLOSING = lazy_pattern(
    rf"[\s,。]?(?:请|麻烦)?(?:[帮给]我|帮忙)?(?:(?P<sure>{_BOOK}|记[到在进]账[本上]?[上里]?)|{_NOTE})\Z"
)
_ABOUT_BOOKKEEPING = lazy_pattern("怎么|如何|功能|软件|是什么|有什么|好处|方法|习惯|[吗?]$")
_ANSWER = r"(?:是|就是|花了|一共|总共|到手|到账|发了|交了|金额|大概|应该是|按|记){0,3}[ :]?(?P<sum>.{1,24}?)(?:左右|的|那个)?"


@rules.overheard(after_the_bot_spoke)
def amount_answer(u: Utterance) -> FunctionCall | None:
    question = u.question
    if question is None or question.expects != "amount" or is_for_a_person(u):
        return None
    words = u.said(match, "sum") if (match := u.match(_ANSWER)) else ""
    found = find_amounts(words)
    if not found or found[0].span != (0, len(words)):
        return None
    amount = str(yuan(found[0].fen))
    arguments = question.call.arguments | {"amount": amount, "text": f"{amount}元"}
    return question.call.model_copy(update={"name": "ledger_add", "arguments": arguments})


@rules.add
def bill(u: Utterance) -> list[FunctionCall] | None:
    opening = _OPENING.match(u.folded, u.start, u.end)
    start = opening.end() if opening else u.start
    closing = _CLOSING.search(u.folded, max(start, u.end - 12), u.end)
    end = closing.start() if closing else u.end
    if not opening and u.folded[:start].endswith("请"):  # 请朋友喝奶茶 is a treat, and no politeness.
        start -= 1
    text, folded = u.text[start:end], u.folded[start:end]
    question = u.question if u.question and u.question.expects == "amount" and not u.asks else None
    # After a bare 记账, the next line is the bill, even if it is only 买菜.
    was_invited = bool(question and not question.call.arguments.get("summary"))
    if not (opening or closing or find_amounts(text) or (was_invited and _is_only_a_thing(folded))):
        return None
    reading = read_bills(text, u.now, u.workdays)
    is_ordered = bool((opening and opening["sure"]) or (closing and closing["sure"]))
    if is_ordered and not reading.amounts and _ABOUT_BOOKKEEPING.search(folded):
        return None
    if not is_ordered:
        is_future = any(bill.day > u.now.date() for bill in reading.bills)
        # 帮我买一杯20块的咖啡 orders a coffee, and 给妈转500吧 only suggests it.
        is_errand = not opening and re.search("[帮给替]我$", u.folded[:start])
        is_proposal = re.match(r"\W*(?:吧|[好行]|可以)", u.folded[u.end :]) and re.search(
            "[给转买借还交]", folded
        )
        answers = was_invited and (reading.is_settled or _is_only_a_thing(folded))
        is_undone = is_future or ((is_errand or is_proposal) and "了" not in folded)
        if is_undone or not (answers or is_plainly_a_bill(reading)):
            return None
    if reading.rivals or reading.too_long:
        return [call("ledger_read", text=text, **_arguments(reading.bills[0], u))]
    return [call("ledger_add", **_arguments(bill, u), text=text) for bill in reading.bills]


def _is_only_a_thing(folded: str) -> bool:
    return len(folded) <= 6 and bool(keyword_category(folded, EntryType.EXPENSE))


def _arguments(bill: Bill, u: Utterance) -> dict[str, str]:
    amount = {"amount": str(yuan(bill.fen))} if bill.fen else {}
    day = {"date": bill.day.isoformat()} if bill.day != u.now.date() else {}
    return amount | {"type": bill.type.value, "summary": bill.summary} | day
