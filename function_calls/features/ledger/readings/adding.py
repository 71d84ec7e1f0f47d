"""Bills. After 记账 a line is always one; otherwise the reader says so. The values come from `read_bills`."""

import re
from dataclasses import replace

from chinese import NUMBER, Day, Instant, Repeat, find_amounts
from chinese.patterns import lazy_pattern
from function_calls.features.ledger.readings.bills import bills_in
from function_calls.features.ledger.readings.words import FORGIVEN
from function_calls.spec import FunctionCall
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import is_for_a_person
from services.ledger.classifying.keywords import keyword_category
from services.ledger.model import EntryType, yuan
from services.ledger.parsing.figures import COUNTED_IN, find_figures
from services.ledger.parsing.words import BANK_NOTICE, GOODS

rules = Rules()

_BOOK = r"(?:记(?:一?下|一?[个笔])?[账帐](?![本单户号])(?:一下)?|记录?一笔|记笔|(?:添加|新增)一?[笔条个]?账[单目]?)"
_NOTE = r"(?:记录?一?下|记上|记录|记个?)"
_OPENING = lazy_pattern(
    rf"(?:我要|我想|再|先|顺便|另外|[帮给]我|[, ]){{0,3}}(?:(?P<sure>{_BOOK})|{_NOTE}(?![得住者]))[吧啊]?(?P<gap>[\s,:。!、]*)"
)
_CLOSING = lazy_pattern(
    rf"[\s,。]?(?:请|麻烦)?(?:[帮给]我|帮忙)?(?:{_BOOK}|记[到在进]账[本上]?[上里]?|{_NOTE})\Z"
)
_A_REMINDER = lazy_pattern("(?:提醒|[叫喊])我.{0,20}")
_REMINDING = lazy_pattern("提醒|[叫喊催]我|闹[钟铃]")
_PAYING = lazy_pattern("[交缴付还转取退续充存汇买订]|钱|款|费")
_PROSPECT = lazy_pattern(
    "不然|否则|要不|[免省]得|以免|怕|[晚迟过忘]了|[迟逾过超][到期时]|[要得会就又能][被白]?[扣罚交付花赔收]|一次"
)
_NOT_SPENT = lazy_pattern(
    "(?:预计|估计)(?:费用|花费|支出|[要得]?花(?![了掉]))|(?:本人|我)并?(?:未|没有?|不用)(?:付[款钱]|[出掏花]钱)"
)
_IS_PAID = lazy_pattern("记[账帐一下上个笔]|刚|已经|[今昨]天|[花付买交收]了")
_DEBITED = lazy_pattern(
    r"^(?:(?!应还|待还|还款日|将于).)*(?<![请需未])(?:支出|消费|收入|支付|付款)(?:人民币)?[\d,.]+元(?!.*(?:验证码|失败))"
)
_MONEY = "[账帐钱块元毛费款花付买卖收借还赚赔]|工资|大洋"
_ANSWER = (
    r"(?:是|就是|花了|一共|总共|到手|到账|发了|交了|金额|大概|应该是|按|记|折合|合|换算|人民币|约){0,3}"
    r"[ :]?(?P<sum>.{1,24}?)(?:左右|的|那个|人民币)?"
)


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
def ordered(u: Utterance) -> Reading | None:
    """After 记账, in the same line or in the one before. 记账月报 names no bill, and is left to the reader."""
    opening = _OPENING.match(u.folded, u.start, u.end)
    is_ordered = opening and opening["sure"]
    was_invited = (
        u.question and u.question.expects == "amount" and not u.question.call.arguments.get("summary")
    )
    if not (is_ordered or (was_invited and not u.asks)) or _A_REMINDER.search(u.folded):
        return None
    if _only_counts(u.alone(words := _words(u))) and u.intents.get("work.record", 0) > 0.5:
        return None  # 记一笔，发了一百二十单 is for the daily report.
    reading = bills_in(u, words, is_ordered=True)
    is_named = len(words) <= 6 and keyword_category(words, EntryType.EXPENSE)
    is_set_off = opening and is_ordered and (opening.end() == u.end or (opening["gap"] and not u.asks))
    has_a_sum = not reading.lacks_a_slot or (is_ordered and reading.calls[0].name == "ledger_read")
    return reading if is_named or is_set_off or has_a_sum else None


@rules.hears("ledger.add")
def stated(u: Utterance, heard: Heard) -> Reading | None:
    # With nothing but a thing and its price, it tells of nobody else's money.
    is_plain = bool(u.match(f"(?:{TIME})?.?{GOODS}(?:花了)?{NUMBER}[块元]?"))
    reading = bills_in(u, _words(u), is_ordered=is_plain, unread=tuple(_A_REMINDER.findall(u.folded)[:1]))
    is_empty = reading.lacks_a_slot and not find_amounts(u.shape)
    is_future = any(each.arguments.get("date", "") > u.now.date().isoformat() for each in reading.calls)
    is_scheduled = any(isinstance(time.value, Repeat) and time.value.time_said for time in u.times)
    if is_future or is_scheduled or (is_empty and not re.search(_BOOK, u.folded)):
        return None
    if re.search(FORGIVEN, u.folded) and "amount" not in reading.calls[0].arguments:
        return None
    if _only_counts(u):
        return None
    # A name and a price give the reader little to go on, and it does not know the list of things paid for.
    terse = u.match(r"([^\W\d]{2,8}) ?\d[\d.]*[块元]?") or u.match(
        f"(.?{GOODS}){NUMBER}(?:不对{NUMBER})?[块元]?"
    )
    is_likely = terse and (u.intents[heard.intent] > 0.5 or re.fullmatch(f".?{GOODS}", terse[1]))
    # Beside another clause, a sum for nothing in particular belongs to that clause.
    is_whole = reading.calls[0].arguments["summary"] or re.search("[花付收]", u.folded)
    is_a_year = bool(u.match(r"\D*20[23]\d\D*") and not re.search("[块元了]", u.folded))
    # The footer of a bank's notice may speak of 提醒, and asks for nothing.
    is_a_debit = bool(BANK_NOTICE.search(u.folded) and _DEBITED.search(u.folded))
    return replace(
        reading,
        is_guess=reading.is_guess or is_a_year or bool(_NOT_SPENT.search(u.folded)),
        is_grounded=reading.is_grounded or bool(is_likely) or is_a_debit,
        is_exhaustive=is_a_debit and not _A_REMINDER.search(u.folded),
        stands_alone=bool(is_whole) and not (_is_yet_to_pay(u) or _is_an_appointment(u)),
    )


def _is_yet_to_pay(u: Utterance) -> bool:
    """After a reminder, a sum may be what its errand will cost, or what forgetting it would."""
    if not _REMINDING.search(u.follows) or _IS_PAID.search(u.folded):
        return False
    return bool(_PROSPECT.search(u.folded) or _PAYING.search(u.follows))


def _is_an_appointment(u: Utterance) -> bool:
    """A clause with no word of money belongs to the reminder beside it, if it has a time ahead or no figure."""
    if re.search(_MONEY, u.folded):
        return False
    values = [time.value for time in u.times]
    return not find_figures(u.folded) or any(
        (isinstance(value, Day) and value.day > u.now.date())
        or (isinstance(value, Instant) and value.hour_said and value.at > u.now)
        for value in values
    )


def _only_counts(u: Utterance) -> bool:
    """In 包了六百个 every number counts things, and nothing is said of money."""
    uncounted = re.sub(f"{NUMBER}[多来大小]?(?!块){COUNTED_IN}|一下", "", u.shape)
    return bool(re.search(NUMBER, u.shape)) and not re.search(f"{NUMBER}|{_MONEY}", uncounted)


def _words(u: Utterance) -> str:
    """The message, less the words that ask for it to be booked."""
    opening = _OPENING.match(u.folded, u.start, u.end)
    # In 请朋友喝奶茶, the first word is a treat and no politeness.
    start = opening.end() if opening else u.start - u.folded[: u.start].endswith("请")
    closing = _CLOSING.search(u.folded, max(start, u.end - 12), u.end)
    return u.text[start : closing.start() if closing else u.end]
