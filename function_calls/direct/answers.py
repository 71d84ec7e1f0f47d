"""Reads a message as the answer to the bot's open question."""

import re

from chinese import NUMBER, Instant, fold, parse_number, parse_time
from function_calls.normalize import MENTION, TIME, Utterance
from function_calls.people import PRONOUNS
from function_calls.rules import Rules, after_the_bot_spoke
from function_calls.spec import Choice, FunctionCall, OpenQuestion, call

rules = Rules()

_NO = r"(?:不?,?算了?,?)?(?:不用|不要|不必|不设|不|没事|取消|先不|先别|别|否|no)?了?(?:,?算了)?"
_YES = (
    r"(?:确认|确定|是的?|对的?|好的?|好吧|可以|行|要|嗯+|没错|ok|yes|y|,)+(?:全部|都)?(?:取消|删除|删|清空)?"
)


@rules.overheard(after_the_bot_spoke)
def answer(u: Utterance) -> list[FunctionCall] | None:
    if (question := u.question) is None:
        return None
    if u.start < u.end and u.match(_NO):
        return [call("never_mind")]
    reader = _READERS.get(question.expects)
    return reader(u, question) if reader else None


def _time(u: Utterance, question: OpenQuestion) -> list[FunctionCall] | None:
    match = u.match(
        rf"(?:就|改成|改到|定在|定|是|在|要)*(?P<time>{TIME})(?:左右)?(?:提醒我?|叫我|好了|就行|就好|可以)?"
    )
    if match is None:
        return None
    words = u.said(match, "time")
    said = parse_time(words, u.now, workdays=u.workdays)
    stands_alone = isinstance(said, Instant) and said.is_offset
    # 下周 and then 周三 make 下周三; a whole new date replaces what was said before.
    joined = [question.about + words, question.about + words.removeprefix("周")]
    words = next((text for text in joined if not stands_alone and parse_time(text, u.now)), words)
    return [question.answered(words).model_copy(update={"said_at": None})]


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
    match = u.match(r"(?:就|是|选|要|按|取消|删除?|改)*(?P<pick>.+?)(?:的|那个|那条)?")
    pick = match["pick"].strip() if match else ""
    picked = _named(question, pick)
    if not picked and (numbered := re.fullmatch(rf"(?:第|#|提醒 ?)?({NUMBER})[个条号种]?", pick)):
        number = parse_number(numbered[1]) or 0
        by_position = question.choices[number - 1 : number] if pick.startswith("第") else ()
        picked = _named(question, str(number)) or list(by_position)
    return [question.call.given(**picked[0].arguments)] if len(picked) == 1 else None


def _named(question: OpenQuestion, word: str) -> list[Choice]:
    return [choice for choice in question.choices if word in map(fold, choice.words)]


def _confirm(u: Utterance, question: OpenQuestion) -> list[FunctionCall] | None:
    # Without a mention, 好的 may be meant for someone else.
    agreed = u.match(_YES) and (u.message.to_bot or re.search("确[认定]|^是", u.folded))
    return [question.call.given(confirmed=True)] if agreed else None


_READERS = {"time": _time, "member": _member, "choice": _choice, "confirm": _confirm}
