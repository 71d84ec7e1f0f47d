"""Sentences about who set a reminder: seeing and cancelling theirs, and refusing them."""

import re
from collections.abc import Sequence

from chinese import fold
from function_calls.people import EVERYONE_WORDS, OTHERS_WORDS, PRONOUNS
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import MENTION, Utterance
from function_calls.understanding.words import LOOK, is_member
from services.reminders import Reminder, State

rules = Rules()

_LONGEST = 120
_ANYONE = (*OTHERS_WORDS, *EVERYONE_WORDS)
_ANYBODY = f"(?:{'|'.join(_ANYONE)})"
_NO_NAME = "你|我$|自己|叮咛|机器人|系统|它|刚|[之以]前|已经|[这那哪谁]|所有|全部|提醒|闹[钟铃]|[不没别再]"

_NAME = rf"(?:{MENTION}|@[^\s,。@]{{1,20}}?|[^\s,。@、的]{{1,10}}?)"
_WHO = rf" ?(?P<who>{_NAME}(?: ?[和跟、] ?{_NAME}| ?{MENTION}){{0,5}}) ?"
_ABOUT = "(?P<about>(?:(?!提醒)[^,。]){1,12}?)"
_ALL = "(?:(?:所有|任何)(?!人|成员)|全部|一切|[这那]些)?的?"
_THING = "(?:提醒|闹[钟铃])"
_SET = "(?:设[置定]?|[定订建加发弄]|创建|安排)[过了]?"
_FOR_ME = f"(?:[给帮替为对]我(?:{_SET})?|{_SET}给我|提醒我)"
_THEIRS = f"{_ALL}(?:来自)?{_WHO}(?:{_FOR_ME}|{_SET}来?)?的?{_ALL}{_THING}"
_REMIND_ME = f"(?:(?:提醒|[叫喊催])我|[给帮替对]我{_SET}{_ALL}{_THING})"
_CANCEL = "(?:取消|删除|删|清空|清除|清理|清|关闭|关|停止|停|去掉|撤销|撤|退出|不要)[掉了]?(?:一下)?"
_EVERY = "[, ]?(?:全部?|统统|通通)?都?(?:[给帮]我)?"
_REFUSE = "(?:拒收|拒绝(?:接[收受])?|屏蔽|拉黑|退订|停止接收)[掉了]?(?:一下)?"
_DONT = "(?:不要|不用|不需要|不想|不许|不准|不允许|不希望|禁止|[别甭不])"
_AGAIN = "(?:以后|今后|再|继续|老是?|总是?|一直|随便|都)*"
_TAKE = "(?:接[收受]|收到?)"
_LIFT = "(?:取消|解除|撤销|停止|不用|不要|[别不])再?对?"
_LIST = "(?:(?:拒收|屏蔽)(?:名单|列表)|黑名单)"

_ASIDE = "[^,。!]{0,8}(?:烦|吵|够了|受不了|骚扰|太多)[^,。!]{0,4}|我?自己设?的(?:留着|保留|不动)"
_OPENING = f"(?:(?:{_ASIDE})[,。! ]+)?(?:我[想要]?|以后|今后|从现在起|现在|还是)*"
_CLOSING = f"[了啦]?(?:[太好真很]?[烦吵][死人]?了?|[,。! ]+(?:{_ASIDE}))?"

_LET = f"{_DONT}{_AGAIN}[让叫]{_WHO}{_AGAIN}"
_REFUSING = (
    f"{_LET}{_REMIND_ME}",
    f"(?:禁止|不许|不准|不允许){_WHO}{_AGAIN}{_REMIND_ME}",
    f"[让叫]{_WHO}{_AGAIN}{_DONT}{_AGAIN}{_REMIND_ME}",
    f"{_DONT}{_AGAIN}被{_WHO}(?:提醒|催)",
)
"""In these frames any word is a name. In the next, it must be a known one."""
_REFUSING_A_MEMBER = (
    f"{_DONT}{_WHO}{_AGAIN}{_REMIND_ME}",
    f"{_WHO},?{_AGAIN}{_DONT}{_AGAIN}{_REMIND_ME}",
    f"(?:{_REFUSE}|(?:再也)?{_DONT}{_AGAIN}(?:给我发|{_TAKE})){_THEIRS}",
    f"把?{_THEIRS}我?{_AGAIN}{_EVERY}(?:{_REFUSE}|{_DONT}{_AGAIN}(?:{_TAKE}|发给我|给我发))",
    f"{_REFUSE}{_WHO}(?:提醒我)?",
    f"把{_WHO}(?:{_REFUSE}|[加拉放][入进到]{_LIST})",
)
_REFUSING_EVERYONE = (
    f"{_REFUSE}(?:所有|全部|一切)的?提醒|谁[都也]{_DONT}{_AGAIN}{_REMIND_ME}|只{_TAKE}我?自己{_SET}的提醒"
)
_REFUSING_ALL_BUT = (
    f"除了{_WHO}(?:[以之]?外)?,?(?:(?:{_ANYBODY}|谁)[都也]?{_DONT}{_AGAIN}{_REMIND_ME}"
    f"|{_REFUSE}{_ANYBODY}的{_THING}|{_ANYBODY}的{_THING}?{_EVERY}{_REFUSE})",
    f"{_REFUSE}{_ANYBODY}的{_THING},? ?(?:除了)?{_WHO}(?:的?除外)?",
    f"只(?:允许|[许准让]){_WHO}{_REMIND_ME}",
    f"只{_TAKE}{_THEIRS}",
)
_ALLOWING = (
    f"(?:{_LIFT}{_REFUSE}|(?:恢复|重新|继续)?{_TAKE}|允许){_THEIRS}",
    f"{_LIFT}{_REFUSE}{_WHO}",
    f"{_LIFT}{_WHO}的{_REFUSE}",
    f"把{_WHO}(?:移出|从){_LIST}[里中]?(?:移[出除]|[删去][掉除]|[放拉]出来)?",
    f"(?:重新)?(?:允许|可以让){_WHO}{_AGAIN}{_REMIND_ME}",
    f"让?{_WHO}又?可以{_AGAIN}{_REMIND_ME}",
)
_SET_FOR_ME = (
    f"{_ALL}{_WHO}(?:{_FOR_ME}|(?<=人){_SET})的{_ALL}(?:[这那][个条])?{_ABOUT}??的?"
    rf"(?:{_THING}(?: ?(?P<number>\d{{1,5}}))?)?"
)
_LISTING = (
    f"(?:{LOOK}|列出|列一下)?(?:有哪些)?{_ALL}{_WHO}(?:都|一共)?{_FOR_ME}的?"
    rf"(?:哪些|什么|啥|几[个条]|多少[个条]?)?{_ALL}{_THING}(?:都?有(?:哪些|什么|啥))?[呢吗]?\??"
)


@rules.add
def about_a_sender(u: Utterance) -> FunctionCall | None:
    if len(u.text) > _LONGEST or not _may_name_one(u):
        return None
    return _looking(u) or (None if u.asks else _allowing(u) or _refusing(u) or _cancelling(u))


def _may_name_one(u: Utterance) -> bool:
    """Most messages are spared the patterns, and the roster."""
    return bool(
        re.search("拒[收绝]|屏蔽|拉黑|黑名单|[给帮替为对]我.{0,3}的", u.folded)
        or re.search(
            f"(?:{_CANCEL}|{_DONT}|退订|允许|只[许准让]|可以|恢复|收|给我).*(?:{_THING}|[叫喊催]我)", u.folded
        )
        or re.search(f"{_THING}.*(?:{_CANCEL}|{_DONT})", u.folded)
    )


def _looking(u: Utterance) -> FunctionCall | None:
    whom = "(?:谁|哪些人)"
    refused = f"我都?{_REFUSE}过?{whom}(?:的提醒)?"
    if u.match(rf"(?:{LOOK})?(?:我的)?(?:提醒)?(?:{_LIST}|{refused})(?:里?都?有{whom})?了?\??"):
        return call("reminder_refusals")
    if u.match(rf"(?:{LOOK})?都?(?:有?{whom}|有没有人|有人){_FOR_ME}(?:哪些|什么)?{_THING}了?吗?\??"):
        return call("reminder_list", set_by="别人")
    is_a_query = re.search(f"^{LOOK}|哪些|什么", u.folded) and not re.search(_CANCEL, u.folded)
    who, _ = _named(u, [_LISTING], is_a_name=bool(is_a_query))
    return call("reminder_list", set_by=who[0]) if len(who) == 1 else None


def _allowing(u: Utterance) -> FunctionCall | None:
    if u.match(f"清空(?:我的)?{_LIST}"):
        return call("reminder_refuse", everyone=True, allow=True)
    if u.match(f"(?:取消|解除){_REFUSE}|恢复{_TAKE}提醒"):
        return call("reminder_refusals")
    who, _ = _named(u, _ALLOWING, is_a_name=_is_unchecked(u, f"{_LIFT}{_REFUSE}|恢复{_TAKE}"))
    if not who and (who := _named(u, [f"恢复{_THEIRS}"])[0]):
        things = (item.thing for item in u.items())
        if any(isinstance(thing, Reminder) and thing.state is State.PAUSED for thing in things):
            return None
    return _refusal(who).given(allow=True) if who else None


def _refusing(u: Utterance) -> FunctionCall | None:
    if u.match(f"{_OPENING}(?:{_REFUSING_EVERYONE}){_CLOSING}"):
        return call("reminder_refuse", everyone=True)
    if re.search("除[了外]|只", u.folded) and (spared := _named(u, _REFUSING_ALL_BUT)[0]):
        return call("reminder_refuse", everyone=True, but=spared)
    who, _ = _named(u, _REFUSING, is_a_name=True)
    who = who or _named(u, _REFUSING_A_MEMBER, is_a_name=_is_unchecked(u, f"{_REFUSE}.*的提醒"))[0]
    return _refusal(who) if who else None


def _is_unchecked(u: Utterance, frame: str) -> bool:
    """A private chat has no roster to tell a name by, so there the handler looks it up."""
    return not u.message.chat.is_group and bool(re.search(frame, u.folded))


def _refusal(who: list[str]) -> FunctionCall:
    return call("reminder_refuse", everyone=True) if who[0] in _ANYONE else call("reminder_refuse", who=who)


def _cancelling(u: Utterance) -> FunctionCall | None:
    if any(u.match(frame + _CLOSING) for frame in _cancelled(f"{_ALL}不是我(?:自己)?{_SET}的{_THING}?")):
        return call("reminder_delete", all=True, set_by="别人")
    in_part = (f"{_LET}(?:提醒|[叫喊催])我{_ABOUT}", f"{_ABOUT}{_LET}{_REMIND_ME}")
    who, match = _named(u, [*_cancelled(_SET_FOR_ME), *in_part], is_a_name=True)
    if match and len(who) == 1:
        return call("reminder_delete", set_by=who[0], **_which(u, match))
    who, match = _named(u, _cancelled(f"{_ALL}(?P<mine>我)?[给帮替为]{_WHO}{_SET}的{_ALL}{_THING}"))
    if match and len(who) == 1 and who[0] not in _ANYONE:
        return call("reminder_delete", all=True, set_for=who[0], whole_group=not match["mine"])
    who, _ = _named(u, _cancelled(f"{_ALL}{_WHO}(?:在[本这]个?群里?)?(?:{_SET})?的?{_ALL}{_THING}"))
    if len(who) != 1 or who[0] in EVERYONE_WORDS:
        return None
    if who[0] in _ANYONE or u.match("我不要.*"):
        return call("reminder_delete", all=True, set_by=who[0])
    # Without such a word, 取消李四的提醒 is the one that reminds him.
    means_all = re.search(f"所有|全|都|清|{_SET}的", u.folded)
    return call("reminder_delete", all=True, member=who[0]) if means_all else None


def _cancelled(things: str) -> tuple[str, str]:
    return f"{_EVERY}{_CANCEL}{things}", f"把?{things}我?{_EVERY}{_CANCEL}"


def _which(u: Utterance, match: re.Match[str]) -> dict[str, object]:
    if number := match.groupdict().get("number"):
        return {"number": int(number)}
    if not (about := u.said(match, "about")):
        return {"all": not re.search("[这那][个条]", u.folded)}
    return {"all": True, "when": about} if u.parse(about) else {"keyword": about}


def _named(
    u: Utterance, frames: Sequence[str], *, is_a_name: bool = False
) -> tuple[list[str], re.Match[str] | None]:
    """The people in the first frame that fits. With `is_a_name`, the handler asks about an unknown word."""
    for frame in frames:
        if not (match := u.match(f"{_OPENING}{frame}{_CLOSING}")):
            continue
        start, end = match.span("who")
        parts = re.finditer(rf"{MENTION}|@?[^\s@和跟、]+", u.folded[start:end])
        names = [u.text[start:end][slice(*part.span())] for part in parts]
        if u.times_in(start, end) or not names:
            continue
        if len(names) > 1 and u.said(match, "who") in u.known_names():
            names = [u.said(match, "who")]
        if all(
            _is_a_person(u, name) or (is_a_name and not re.search(_NO_NAME, fold(name))) for name in names
        ):
            return [fold(name) if fold(name) in _ANYONE else name for name in names], match
    return [], None


def _is_a_person(u: Utterance, name: str) -> bool:
    if fold(name) in (*_ANYONE, *PRONOUNS):
        return True
    is_mention = any(name == f"@{mention.name}" for mention, _ in u.mentions)
    return is_mention or (not re.search(_NO_NAME, fold(name)) and is_member(u, name))


def loosely(u: Utterance) -> Reading | None:
    """What to offer in place of cancelling, where the words are about a sender."""
    if not (who := u.message.to_bot and _sender_in(u)) or re.search(_LIFT + _REFUSE, u.folded):
        return None
    name = who.removeprefix("@")
    if re.search(f"{_REFUSE}|[让许准]|以后|再也", u.folded):
        return Reading([_refusal([who])], lambda: f"拒收{name}的提醒", is_guess=True)
    cancelling = call("reminder_delete", set_by=who, all=bool(re.search("所有|全|都|[这那]些", u.folded)))
    return Reading([cancelling], lambda: f"取消{name}给你设的提醒", is_guess=True)


def _sender_in(u: Utterance) -> str:
    sets = f"[给帮替为]我{_SET}|(?:提醒|[叫喊催])我|{_SET}的"
    if not re.search(f"{_REFUSE}|{sets}", u.folded):
        return ""
    names = [f"@{mention.name}" for mention, _ in u.mentions]
    names += [name for name in u.known_names() if len(name) > 1 and name != u.message.sender_name]
    text = fold(u.text[:_LONGEST])
    for name in (name for name in (*names, *OTHERS_WORDS, *PRONOUNS) if fold(name) in text):
        who = re.escape(fold(name))
        if re.search(
            f"{who} ?{_AGAIN}(?:{_DONT}{_AGAIN})?(?:{sets})|{_REFUSE} ?{who}|{who}.*{_REFUSE}", text
        ):
            return name
    return ""
