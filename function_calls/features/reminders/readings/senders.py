"""Sentences that list or cancel reminders by who set them."""

import re

from chinese import fold
from function_calls.features.reminders.readings.refusing import refusal
from function_calls.features.reminders.readings.sender_words import (
    AGAIN,
    ALL,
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
from function_calls.people import EVERYONE_WORDS, OTHERS_WORDS, PRONOUNS
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import LOOK

rules = Rules()

_ABOUT = "(?P<about>(?:(?!提醒)[^,。]){1,12}?)"
_CANCEL = "(?:取消|删除|删|清空|清除|清理|清|关闭|关|停止|停|去掉|撤销|撤|退出|不要)[掉了]?(?:一下)?"
_OUT_OF = f"[里中]面?都?(?:{_CANCEL}|移[除出])"
_SET_FOR_ME = (
    f"{ALL}{WHO}(?:{FOR_ME}|(?<=人){SET})的{ALL}(?:[这那][个条])?{_ABOUT}??的?"
    rf"(?:{THING}(?: ?(?P<number>\d{{1,5}}))?|事情?)?"
)
_LISTING = (
    f"(?:{LOOK}|列出|列一下)?(?:有哪些)?{ALL}{WHO}(?:都|一共)?{FOR_ME}的?"
    rf"(?:哪些|什么|啥|几[个条]|多少[个条]?)?{ALL}{THING}(?:都?有(?:哪些|什么|啥))?[呢吗]?\??"
)
_CUE = (
    f"{FOR_ME}.{{0,4}}(?:的|{THING})|(?:{_CANCEL}|{DONT}|把我).*(?:{THING}|[叫喊催]我)"
    f"|(?:{THING}|{SET}的).*{_CANCEL}"
)
"""It spares most messages the frames, and the roster."""


@rules.add
def by_sender(u: Utterance) -> FunctionCall | None:
    if len(u.text) > LONGEST or not re.search(_CUE, u.folded):
        return None
    if (listing := _listing(u)) or u.asks:
        return listing
    return _clearing_a_kind(u) or _leaving(u) or _clearing_a_member(u)


def _listing(u: Utterance) -> FunctionCall | None:
    if u.match(rf"(?:{LOOK})?都?(?:有?谁|有?哪些人|有没有人|有人){FOR_ME}(?:哪些|什么)?{THING}了?吗?\??"):
        return call("reminder_list", set_by="别人")
    is_a_query = re.search(f"^{LOOK}|哪些|什么", u.folded) and not re.search(_CANCEL, u.folded)
    who, _ = named(u, [_LISTING], is_a_name=bool(is_a_query))
    return call("reminder_list", set_by=who) if who else None


def _clearing_a_kind(u: Utterance) -> FunctionCall | None:
    others = (
        f"退出{EACH}{THING}|把我从{EACH}{THING}{_OUT_OF}",
        *_cancelled(f"{ALL}不是我(?:自己)?{SET}的{THING}?"),
    )
    own = _cancelled(f"{EACH}我(?:自己)?{SET}的{THING}|(?:我?自己|我){SET}的{EACH}{THING}")
    everybodys = _cancelled(f"所有(?:人|成员)(?:{SET})?的{ALL}{THING}")
    for frames, which in (
        (others, {"set_by": "别人"}),
        (own, {"own": True}),
        (everybodys, {"whole_group": True}),
    ):
        if any(fits(u, frame) for frame in frames):
            return call("reminder_delete", all=True, **which)
    return None


def _leaving(u: Utterance) -> FunctionCall | None:
    """Some or all of what certain members, or anyone, set for the sender."""
    who, match = named(u, [f"(?:把我从|退出){ALL}{WHO}(?:{SET})?的{ALL}{THING}(?:{_OUT_OF})?"])
    if not match:
        in_part = (f"{DONT_LET}(?:提醒|[叫喊催])我{_ABOUT}", f"(?P<about>{TIME}){DONT_LET}{REMIND_ME}")
        who, match = named(u, [*_cancelled(_SET_FOR_ME), *in_part], is_a_name=True)
    return call("reminder_delete", set_by=who, **_which(u, match)) if match else None


def _clearing_a_member(u: Utterance) -> FunctionCall | None:
    who, match = named(u, _cancelled(f"{ALL}(?P<mine>我)?[给帮替为]{WHO}{SET}的{ALL}{THING}"))
    if match and set(who).isdisjoint(ANYONE):
        return call("reminder_delete", all=True, set_for=who, whole_group=not match["mine"])
    theirs = f"{ALL}{WHO}(?:在(?:[本这]个?)?群里?)?(?:{SET})?的?(?P<when>{TIME})?的?{ALL}{THING}"
    who, match = named(u, _cancelled(theirs))
    if not match or set(who) & set(EVERYONE_WORDS):
        return None
    clearing = call("reminder_delete", all=True, when=u.said(match, "when") or None)
    if set(who) & set(ANYONE) or u.match("我不要.*"):
        return clearing.given(set_by=who)
    # Without such a word, 取消李四的提醒 is the one that reminds him.
    if re.search(f"所有|全|都|清|{SET}的", u.folded):
        return clearing.given(member=who)
    return clearing.given(set_for=who, whole_group=True) if len(who) > 1 else None


def _cancelled(things: str) -> tuple[str, str]:
    return f"{EVERY}{_CANCEL}(?:{things})", f"把?(?:{things})我?{EVERY}{_CANCEL}"


def _which(u: Utterance, match: re.Match[str]) -> dict[str, object]:
    if number := match.groupdict().get("number"):
        return {"number": int(number)}
    if not (about := match.groupdict().get("about") and u.said(match, "about")):
        return {"all": not re.search("[这那][个条]", u.folded)}
    return {"all": True, "when": about} if u.parse(about) else {"keyword": about}


def loosely(u: Utterance) -> Reading | None:
    """What to offer in place of cancelling, where the words are about a sender."""
    if not (who := u.message.to_bot and _sender_in(u)) or re.search(LIFT + REFUSE, u.folded):
        return None
    name = who.removeprefix("@")
    if re.search(f"{REFUSE}|[让许准]|以后|再也", u.folded):
        return Reading([refusal([who])], lambda: f"拒收{name}的提醒", is_guess=True)
    cancelling = call("reminder_delete", set_by=who, all=bool(re.search("所有|全|都|[这那]些", u.folded)))
    return Reading([cancelling], lambda: f"取消{name}给你设的提醒", is_guess=True)


def _sender_in(u: Utterance) -> str:
    sets = f"[给帮替为]我{SET}|(?:提醒|[叫喊催])我|{SET}的"
    if not re.search(f"{REFUSE}|{sets}", u.folded):
        return ""
    text = fold(u.text[:LONGEST])
    for name in (name for name in (*members_in(u), *OTHERS_WORDS, *PRONOUNS) if fold(name) in text):
        who = re.escape(fold(name))
        if re.search(f"{who} ?{AGAIN}(?:{DONT}{AGAIN})?(?:{sets})|{REFUSE} ?{who}|{who}.*{REFUSE}", text):
            return name
    return ""
