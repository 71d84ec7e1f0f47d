"""A notice, pasted or quoted, and the answer to its offer."""

import re
from dataclasses import replace

from chinese import NUMBER, fold, parse_number
from chinese.patterns import lazy_pattern
from function_calls.features.notices.events import events_in
from function_calls.features.notices.handlers import MAX_NOTICE, PICKS
from function_calls.spec import OpenQuestion, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import TIME, TIME_MARK, Utterance
from function_calls.understanding.words import hands_over, is_for_a_person

rules = Rules()

_FORM = lazy_pattern(
    "各位|尊敬的|亲爱的|家长们|@所有人|@全体|(?:通知|公告|须知|温馨提[示醒])[:】\n]|请.{0,6}于|[将定]于"
)
_ASKS_OUTRIGHT = lazy_pattern(
    "(?:提醒|[叫喊催])(?:一?下)?(?:我(?![们校园司院])|@)|提前[^,。]{1,8}(?:提醒|[叫喊])|闹[钟铃]"
)
_DEMAND = lazy_pattern("逾期|务必|期限|[缴交收]费(?:时间|日期)|统一[收交缴扣]|收取|每[户生]")
_TO_PAY = lazy_pattern(rf"\d[^{TIME_MARK}]{{0,30}}{TIME}[^,。\d]{{0,8}}[交收扣给带缴付打](?![^,。]*[了的\d])")
"""A sum, and then the day on which it is to change hands."""
_PAID = lazy_pattern(
    "[花付交缴买充还收]了|[借欠垫]|报销|给我报|(?:扣款|支付|付款)[0-9]+\\.[0-9]|扣款[0-9]|已[^,。]{0,4}[付交缴扣]|成功|消费|支出|入账|到账|收入|尾号|记账|记一笔"
)
_SAYS_WHEN = lazy_pattern("提[前早]|[前当头]一?[天晚]")

_ALL = (
    r"(?:(?:确认|确定|是的?|对的?|好的?|好吧|可以|行|要的?|嗯|没错|没问题|ok|yes|y),?){0,4}"
    r"(?:(?:这?[两三四五几俩][个条件]?)?(?:全部?都?|都)?(?:[帮给]我)?(?:要|设置?|[设定加记]上|提醒我?|可以)?)了?"
)
_NONE = "(?:全部?都?|都|一[个条]也)(?:不要|不用|不设|别设|算)了?"
_PLACE = rf"(?>最后一?|[前后第]?{NUMBER})[个条件项号]?"
_PLACES = rf"(?:{_PLACE}(?:[ ,、和跟与及到至~-]|还有){{0,2}}){{1,10}}"
_PICKED = (
    rf"(?:(?:好的?|嗯|行),?)?(?:(?P<but>除了|不要|不用|去掉)|[只就]?(?:要|设|留|选|提醒)?) ?(?P<places>{_PLACES})"
    r"(?P<dropped>不要|不用|不设|去掉|[以之]外)?了?,?(?:(?:其[他它余]|别|剩下)的?)?(?:就行|就好|就可以|都?(?:要|设上?))?了?"
)


@rules.add
def quoted(u: Utterance) -> Reading | None:
    """The member has said what to do with it, so any text with a date ahead will do. A bill has none."""
    quote = u.message.quote
    if not quote or quote.from_bot or not hands_over(u):
        return None
    events = events_in(quote.text[:MAX_NOTICE], u.now, u.workdays)
    is_ahead = len(quote.text) > MAX_NOTICE or not all(event.is_over(u.now) for event in events)
    if not is_ahead and not (events and _FORM.search(fold(quote.text))):
        return None
    return Reading([call("notice_read", text=quote.text)], is_grounded=True)


@rules.hears("notice.pasted")
def pasted(u: Utterance, heard: Heard) -> Reading | None:
    events = events_in(u.text[:MAX_NOTICE], u.now, u.workdays)
    if (asking := _ASKS_OUTRIGHT.search(u.folded)) and (len(events) < 2 or _says_when(u, asking)):
        return Reading([], also="reminder.set")
    if not events and len(u.text) <= MAX_NOTICE:
        return None
    ahead = [event for event in events if not event.is_over(u.now)]
    # Both a notice and a request may say 提醒大家 of one event, and the reader tells them apart.
    has_the_form = bool(_FORM.search(u.folded)) and len(ahead) > ("提醒大家" in u.folded)
    return Reading(
        [call("notice_read", text=u.text)], is_grounded=has_the_form, is_exhaustive=True, stands_alone=False
    )


@rules.hears("ledger.add")
def demand(u: Utterance, heard: Heard) -> Reading | None:
    """The second lock on the books: a sum that is still to be paid by some day is no bill, whatever the reader says."""
    if not u.times or _PAID.search(u.folded):
        return None
    ahead = [event for event in events_in(u.text[:MAX_NOTICE], u.now, u.workdays) if not event.is_over(u.now)]
    is_worded_so = _DEMAND.search(u.folded) or _FORM.search(u.folded) or _TO_PAY.search(u.shape)
    reading = pasted(u, heard) if any(is_worded_so or event.is_deadline for event in ahead) else None
    return replace(reading, is_grounded=True) if reading and reading.calls else None


def _says_when(u: Utterance, asking: re.Match[str]) -> bool:
    """Whether the clause that asks for a reminder gives it a time or a lead."""
    start = max(u.folded.rfind(pause, 0, asking.start()) for pause in ",。:\n") + 1
    end = asking.end() + len(re.split("[,。:\n]", u.folded[asking.end() :])[0])
    return bool(u.times_in(start, end) or _SAYS_WHEN.search(u.folded, start, end))


@rules.overheard(after_the_bot_spoke)
def answer(u: Utterance) -> Reading | None:
    question = u.question
    if question is None or question.expects != PICKS or is_for_a_person(u) or u.start == u.end:
        return None
    if (numbers := _numbers(u, question)) is None:
        return None
    if not numbers <= set(range(1, len(question.choices) + 1)):
        return Reading([question.call], is_grounded=True)  # It asks again.
    calls = [call("reminder_set", **question.choices[number - 1].arguments) for number in sorted(numbers)]
    return Reading(calls or [call("never_mind")], is_grounded=True)


def _numbers(u: Utterance, question: OpenQuestion) -> set[int] | None:
    """Those of the lines that are wanted, with any that was named and is not there."""
    every = set(range(1, len(question.choices) + 1))
    if u.match(_ALL):
        return every
    if u.match(_NONE):
        return set()
    if match := u.match(_PICKED):
        named = _places(match["places"], len(every))
    elif match := u.match(r"(?:(?P<but>除了|不要)|[只就]要)(?P<name>\w{2,12}?)(?:的|那[个条])?(?P<dropped>)"):
        named = {n for n in every if match["name"] in fold(question.choices[n - 1].words[0])}
    if not (match and named):
        return None
    return every ^ named if match["but"] or match["dropped"] else named


def _places(words: str, count: int) -> set[int]:
    named: list[int] = []
    if re.fullmatch("[1-9]{2,}", words):  # No offer is so long that 13 could be one line.
        return set(map(int, words))
    for span, side, number in re.findall(rf"([到至~-])?第?(最后|[前后])?({NUMBER})?", words):
        if side == "最后":
            named.append(count)
        elif number:
            place = min(parse_number(number) or 0, count + 1)
            first = (
                count - place + 1 if side == "后" else 1 if side else named[-1] if span and named else place
            )
            named += range(first, (count if side == "后" else place) + 1)
    return set(named)
