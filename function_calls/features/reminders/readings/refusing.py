"""Sentences that refuse a sender, take that back, or ask who is refused."""

import re

from function_calls.features.reminders.readings.sender_words import (
    AGAIN,
    ALL,
    ANNOYED,
    ANYONE,
    DONT,
    DONT_LET,
    EACH,
    EVERY,
    FOR_ME,
    LIFT,
    LONGEST,
    REFUSE,
    REMIND_ME,
    SET,
    THING,
    WHO,
    fits,
    members_in,
    named,
)
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import LOOK
from services.reminders import Reminder, State

rules = Rules()

_MOST_CLAUSES = 4
_ANYBODY = f"(?:{'|'.join(ANYONE)})"
_THEIRS = f"{ALL}(?:来自)?{WHO}(?:{FOR_ME}|{SET}来?)?的?{ALL}{THING}"
_BOTHER_ME = f"(?:{REMIND_ME}|(?:[烦吵@]|打扰|骚扰|艾特)我)"
_SEND_ME = "(?:[发推]送?给我|给我[发推]送?)"
_MUST_NOT = "(?:不要|不用|不许|不准|禁止|[别甭])"
"""After a name, a bare 不 only says what they fail to do."""
_TAKE = "(?:接[收受]|收到?)"
_TAKE_AGAIN = f"(?:恢复|重新|继续|愿意|同意){_TAKE}"
_LIST = "(?:(?:拒收|屏蔽)(?:名单|列表)|黑名单)"
_COMPLAINT = f"{ANNOYED}|(?:老是?|总是?|天天|一直|乱|不停地?)(?:给我|提醒我|[叫喊催]我)"

_REFUSING = (
    f"{DONT_LET}{REMIND_ME}",
    f"(?:禁止|不许|不准|不允许){WHO}{AGAIN}{REMIND_ME}",
    f"[让叫]{WHO}{AGAIN}{DONT}{AGAIN}{REMIND_ME}",
    f"{DONT}{AGAIN}被{WHO}(?:提醒|催)",
)
"""In these frames any word is a name. In the next, it must be a known one."""
_REFUSING_A_MEMBER = (
    f"{DONT_LET}{_BOTHER_ME}",
    f"{DONT}{WHO}{AGAIN}{REMIND_ME}",
    f"{WHO},?{AGAIN}{_MUST_NOT}{AGAIN}{REMIND_ME}",
    f"(?:{REFUSE}|(?:再也)?{DONT}{AGAIN}(?:{_SEND_ME}|{_TAKE})){_THEIRS}",
    f"把?{_THEIRS}我?{AGAIN}{EVERY}(?:{REFUSE}|拒绝|{DONT}{AGAIN}{_TAKE}|{_MUST_NOT}{AGAIN}(?:{_SEND_ME}|{_BOTHER_ME}))",
    f"{REFUSE}{WHO}(?:提醒我)?",
    f"把{WHO}(?:{REFUSE}|[加拉放][入进到]{_LIST})",
)
_REFUSING_EVERYONE = (
    f"{REFUSE}(?:{EACH}|一切)提醒|(?:谁[都也]|{_ANYBODY}都?)(?:{_MUST_NOT}|不能|不可以){AGAIN}{REMIND_ME}"
    f"|只{_TAKE}我?自己{SET}的提醒"
)
_REFUSING_ALL_BUT = (
    f"除了{WHO}(?:[以之]?外)?,?(?:{_REFUSING_EVERYONE}|{REFUSE}{_ANYBODY}的{THING}|{_ANYBODY}的{THING}?{EVERY}{REFUSE})",
    f"{REFUSE}{_ANYBODY}的{THING},? ?除了{WHO}",
    f"{REFUSE}{_ANYBODY}的{THING},? ?{WHO}的?除外",
    f"只(?:允许|[许准让]){WHO}{REMIND_ME}",
    f"只{_TAKE}{_THEIRS}",
)
_ALLOWING = (
    f"(?:{LIFT}{REFUSE}|{_TAKE_AGAIN}|接[收受]|允许|同意){_THEIRS}",
    f"{_THEIRS}(?:{_TAKE_AGAIN}|{LIFT}{REFUSE})",
    f"{LIFT}{REFUSE}{WHO}",
    f"{LIFT}{WHO}的{REFUSE}",
    f"把{WHO}(?:移出|从){_LIST}[里中]?(?:移[出除]|[删去][掉除]|[放拉]出来)?",
    f"(?:重新)?(?:允许|可以让){WHO}{AGAIN}{REMIND_ME}",
    f"让?{WHO}又?可以{AGAIN}{REMIND_ME}",
)
_CUE = f"{REFUSE}|黑名单|(?:{DONT}|允许|只[许准让]|可以|同意|恢复|收).*(?:{THING}|{_BOTHER_ME})|{THING}.*(?:{DONT}|收|拒)"
"""It spares most messages the frames, and the roster."""


@rules.add
def about_refusing(u: Utterance) -> FunctionCall | None:
    if len(u.text) > LONGEST or not re.search(_CUE, u.folded):
        return None
    if _asks_who_or_how(u):
        return call("reminder_refusals")
    return None if u.asks else _allowing(u) or _refusing(u) or _complaining(u)


def refusal(who: list[str]) -> FunctionCall:
    return call("reminder_refuse", everyone=True) if who[0] in ANYONE else call("reminder_refuse", who=who)


def _asks_who_or_how(u: Utterance) -> bool:
    """The list of refusals also says how to make one and how to take it back."""
    whom = "(?:谁|哪些人)"
    refused = f"我都?{REFUSE}过?{whom}(?:的提醒)?|{whom}被我{REFUSE}|我(?:有没有|是不是){REFUSE}.{{1,20}}"
    who = f"(?:{LOOK})?(?:我的)?(?:提醒)?(?:{_LIST}|{refused})(?:里?都?有{whom})?了?"
    how = f"(?:怎么|怎样|如何)(?:才能)?(?:取消|解除)?{REFUSE}.{{0,20}}{THING}"
    names_nobody = f"{REFUSE}{THING}|(?:取消|解除){REFUSE}|恢复{_TAKE}提醒"
    return bool(u.match(rf"(?:{who}|{how}|{names_nobody})\??"))


def _allowing(u: Utterance) -> FunctionCall | None:
    if u.match(f"清空(?:我的)?{_LIST}|(?:取消|解除){EACH}{REFUSE}|{_TAKE_AGAIN}{EACH}{THING}"):
        return call("reminder_refuse", everyone=True, allow=True)
    who, _ = named(u, _ALLOWING, is_a_name=_is_unchecked(u, f"{LIFT}{REFUSE}|恢复{_TAKE}"))
    if not who and (who := named(u, [f"恢复{_THEIRS}"])[0]):
        things = (item.thing for item in u.items())
        if any(isinstance(thing, Reminder) and thing.state is State.PAUSED for thing in things):
            return None
    return refusal(who).given(allow=True) if who else None


def _refusing(u: Utterance) -> FunctionCall | None:
    if fits(u, _REFUSING_EVERYONE):
        return call("reminder_refuse", everyone=True)
    if re.search("除[了外]|只", u.folded) and (spared := named(u, _REFUSING_ALL_BUT)[0]):
        return call("reminder_refuse", everyone=True, but=spared)
    who, _ = named(u, _REFUSING, is_a_name=True)
    who = who or named(u, _REFUSING_A_MEMBER, is_a_name=_is_unchecked(u, f"{REFUSE}.*的提醒"))[0]
    return refusal(who) if who else None


def _complaining(u: Utterance) -> FunctionCall | None:
    """Several clauses, of which each either refuses one sender or complains of them."""
    spans = (clause.span() for clause in re.finditer("[^,。!]+", u.folded))
    clauses = [words for span in spans if (words := u.text[slice(*span)].strip())]
    if not 1 < len(clauses) <= _MOST_CLAUSES or len(senders := members_in(u)) != 1:
        return None
    is_refused = False
    for clause in map(u.alone, clauses):
        if (asked := _refusing(clause)) and asked.arguments.get("who") in (senders, ["他"]):
            is_refused = True
        elif fits(clause, f"{DONT}{AGAIN}让[他她]{AGAIN}{SET}{THING}?"):
            is_refused = is_refused or bool(re.search(THING, u.folded))
        elif not re.search(_COMPLAINT, clause.folded):
            return None
    return refusal(senders) if is_refused else None


def _is_unchecked(u: Utterance, frame: str) -> bool:
    """A private chat has no roster to tell a name by, so there the handler looks it up."""
    return not u.message.chat.is_group and bool(re.search(frame, u.folded))
