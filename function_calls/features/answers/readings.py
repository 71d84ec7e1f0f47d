"""Reads a message as the answer to the bot's open question."""

import re

from chinese import NUMBER, amended, fold, parse_number, whole_minutes
from function_calls.people import PRONOUNS
from function_calls.setting_up import SETUP
from function_calls.spec import OFFER, Choice, FunctionCall, OpenQuestion, call
from function_calls.understanding.answering import time_answer
from function_calls.understanding.readings import Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import MENTION, TIME, Utterance
from function_calls.understanding.words import is_for_a_person
from services.reminders import MAX_LEAD_MINUTES

rules = Rules()

_NO = r"(?:不?,?算了?,?)?(?:不是|不对|不用|不要|不必|不设|不|没事|取消|先不|先别|别|否|no)?了?(?:,?算了)?"
_YES = (
    r"(?:(?:确认|确定|是的?|对的?|好的?|好吧|可以|行|要|嗯|没错|ok|yes|y),?){1,4}"
    r"(?:全部?|都)?(?:取消|删除|删|清空)?[了掉]?|(?:全部?|都)?删[了掉]?"
)


@rules.overheard(after_the_bot_spoke)
def answer(u: Utterance) -> Reading:
    return Reading(_answer(u) or [], is_grounded=True)


def _answer(u: Utterance) -> list[FunctionCall] | None:
    if (question := u.question) is None or question.expects == SETUP:  # There a no only skips a step.
        return None
    if is_for_a_person(u) and not (question.expects == "member" and u.match(MENTION)):
        return None
    if u.start < u.end and u.match(f"(?P<no>{_NO})(?:,?(?P=no))?"):
        return [call("never_mind")]
    reader = _READERS.get(question.expects)
    return reader(u, question) if reader else None


def _time(u: Utterance, question: OpenQuestion) -> list[FunctionCall] | None:
    """The reader takes the looser answers."""
    if u.match(f"{TIME}[, ]*(?:[哦啊]?不对?|说?错了)[, ]*是?{TIME}") and len(u.times) == 2:
        u = u.alone(amended(u.times[0].text, u.times[1].text, u.now), topics=u.topics)
    match = u.match(
        rf"(?:那|就|还是|改[成到为]?|定在|是|在){{0,3}}(?:(?P<time>{TIME})|(?P<length>.{{2,8}}?))(?:左右|好了|就行)?"
    )
    if match is None or not (match["time"] or whole_minutes(match["length"])):
        return None
    answered = time_answer(u, u.said(match, "time") or u.said(match, "length") + "后")
    return [answered] if answered else None


def _lead_answer(u: Utterance, question: OpenQuestion) -> list[FunctionCall] | None:
    match = u.match("(?:那|就|提前|提早){0,3}(?P<length>.{1,12}?)(?:好了|就行|就好)?")
    if not (match and (minutes := whole_minutes(match["length"]))):
        return None
    return [question.answered(minutes if minutes <= MAX_LEAD_MINUTES else 0)]  # With 0, it asks again.


def _member(u: Utterance, question: OpenQuestion) -> list[FunctionCall] | None:
    about = re.escape(fold(question.about))
    match = u.match(rf"(?:{about})?(?:就是|是|他是|她是)? ?(?P<who>{MENTION}|[^,。 ]{{1,20}})")
    who = u.said(match, "who") if match else ""
    if (
        not (match and match["who"].startswith("@") and u.mentions)
        and who.removeprefix("@") not in u.known_names()
    ):
        return None
    if question.about in PRONOUNS:  # 他 is someone else next time, so it is not remembered.
        names = [who if name == question.about else name for name in question.call.arguments["who"]]
        return [question.call.given(who=names)]
    teaching = call("alias_set", alias=question.about, who=who)
    return [teaching] if question.call.name == teaching.name else [teaching, question.call]


def _choice(u: Utterance, question: OpenQuestion) -> list[FunctionCall] | None:
    # 取消2 is a new request, unless cancelling is what the question was about.
    cancelling = question.call.name == "reminder_delete"
    verb = "取消|删[除掉]?" if cancelling else "改"
    if cancelling and u.match(rf"(?:[两三这][个条]|全)?(?:都|全部)(?:{verb}|不要)?了?"):
        return [question.call.given(**choice.arguments) for choice in question.choices]
    match = u.match(rf"(?:就|是(?!的?$)|选|要|按|{verb})*+(?P<pick>.{{1,60}}?)(?:的|的?那[个条])?")
    if match is None:
        return None
    words = match["pick"].strip()
    several = re.split("[ ,、和]+", words) if cancelling and not _picked(question, words) else [words]
    picks = [_picked(question, word) for word in several]
    if not all(picks):
        return None
    if any(len(fitting) > 1 for fitting in picks):
        return [question.call]  # It asks again.
    return [question.call.given(**choice.arguments) for [choice] in picks]


def _picked(question: OpenQuestion, word: str) -> list[Choice]:
    """Every choice that the word could mean. 第2个 is the second line, or the one numbered 2."""
    if named := _named(question, word):
        return named
    if re.fullmatch("(?:最?后面?|下面)(?:一[个条])?", word):
        return list(question.choices[-1:])
    if re.fullmatch("(?:前面?|上面)(?:一[个条])?", word):
        return list(question.choices[:1])
    if not (numbered := re.fullmatch(rf"(?:第|#|提醒 ?|编号 ?)?({NUMBER})[个条号种]?", word)):
        return []
    number = parse_number(numbered[1]) or 0
    by_number = _named(question, str(number))
    by_line = question.choices[number - 1 : number] if word.startswith("第") else ()
    return by_number + [choice for choice in by_line if choice not in by_number]


def _named(question: OpenQuestion, word: str) -> list[Choice]:
    return [choice for choice in question.choices if word in map(fold, choice.words)]


def _confirm(u: Utterance, question: OpenQuestion) -> list[FunctionCall] | None:
    # Without a mention, 好的 may be meant for someone else.
    agreed = u.match(_YES) and (u.message.to_bot or re.search("确[认定]|^是", u.folded))
    return [question.call.given(confirmed=True)] if agreed else None


def _offer(u: Utterance, question: OpenQuestion) -> list[FunctionCall] | None:
    """An offer is made in answer to the member, so their 好 needs no mention."""
    return [question.call, *question.further] if u.match(_YES) else None


_READERS = {
    OFFER: _offer,
    "time": _time,
    "lead": _lead_answer,
    "member": _member,
    "choice": _choice,
    "confirm": _confirm,
}
