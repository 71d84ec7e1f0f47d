"""The words for one member setting a reminder for another, and whom a sentence of them names."""

import re
from collections.abc import Sequence

from chinese import fold
from function_calls.features.reminders.readings.picking import last_sender
from function_calls.people import EVERYONE_WORDS, OTHERS_WORDS
from function_calls.understanding.utterance import MENTION, Utterance
from function_calls.understanding.words import is_member

LONGEST = 120
"""Characters. A longer message is left to the reader."""
ANYONE = (*OTHERS_WORDS, *EVERYONE_WORDS)
_THAT_ONE = ("他", "她", "这个人", "这人", "那个人", "对方")
_NO_NAME = (
    "你|我$|自己|叮咛|机器人|系统|它|刚|[之以]前|已经|[这那哪谁]|所有|全部|提醒|闹[钟铃]|[不没别再]"
    "|取消|删|清[空除理]|关[闭掉]|[停去]掉|忘"
)

# A name holds no joining word, so that a list splits in one way only. `named` puts 王和平 together again.
_NAME = rf"(?:{MENTION}|@[^\s,。@、和跟]{{1,20}}?|[^\s,。@、和跟的]{{1,10}}?)"
WHO = rf" ?(?P<who>和?{_NAME}(?: ?[和跟、] ?{_NAME}| ?{MENTION}){{0,5}}和?) ?"
ALL = "(?:(?:所有|任何)(?!人|成员)|全部|一切|[这那]些|[这那]?[几两三四五六七八九十0-9]{1,3}[个条])?的?"
EACH = "(?:所有|全部)的?"
EVERY = "[, ]?(?:全部?|统统|通通)?都?(?:[给帮]我)?"
THING = "(?:提醒|闹[钟铃])"
SET = "(?:设[置定]?|[定订建加发弄]|创建|安排)[过了]?"
FOR_ME = f"(?:[给帮替为对]我(?:{SET})?|{SET}给我|(?:提醒|@|艾特)我)"
REMIND_ME = f"(?:(?:提醒|[叫喊催])我|(?:[给帮替对]我{SET}|(?:@|艾特)我){ALL}{THING})"
DONT = "(?:不要|不用|不需要|不想|不许|不准|不允许|不希望|禁止|[别甭不])"
AGAIN = "(?:以后|今后|再|继续|老是?|总是?|一直|随便|都)*"
DONT_LET = f"{DONT}{AGAIN}[让叫]{WHO}{AGAIN}"
REFUSE = "(?:拒收|拒绝(?:接[收受]|(?=.*提醒))|屏蔽|拉黑|退订|停止接收)[掉了]?(?:一下)?"
LIFT = "(?:取消|解除|撤销|停止|不用|不要|[别不])再?对?"

ANNOYED = "烦|吵|够了|受不了|骚扰|太多"
_ASIDE = f"[^,。!]{{0,8}}(?:{ANNOYED})[^,。!]{{0,4}}|我?自己设?的(?:留着|保留|不动)"
_OPENING = f"(?:(?:{_ASIDE})[,。! ]+)?(?:我[想要]?|以后|今后|从现在起|现在|还是)*"
_CLOSING = f"[了啦]?(?:[太好真很]?[烦吵][死人]?了?|[,。! ]+(?:{_ASIDE}))?"


def fits(u: Utterance, frame: str) -> re.Match[str] | None:
    """The whole request, with any sigh before or after it."""
    return u.match(f"{_OPENING}(?:{frame}){_CLOSING}")


def named(
    u: Utterance, frames: Sequence[str], *, is_a_name: bool = False
) -> tuple[list[str], re.Match[str] | None]:
    """The people in the first frame that fits. With `is_a_name`, the handler asks about an unknown word."""
    for frame in frames:
        if not (match := fits(u, frame)):
            continue
        start, end = match.span("who")
        parts = re.finditer(rf"{MENTION}|@?[^\s@和跟、]+", u.folded[start:end])
        names = [u.text[start:end][slice(*part.span())] for part in parts]
        if u.times_in(start, end) or not names:
            continue
        if u.said(match, "who") in u.known_names():
            names = [u.said(match, "who")]
        if all(
            _is_a_person(u, name) or (is_a_name and not re.search(_NO_NAME, fold(name))) for name in names
        ):
            return [_meant_by(u, name) for name in names], match
    return [], None


def members_in(u: Utterance) -> list[str]:
    others = (name for name in u.known_names() if len(name) > 1 and name != u.message.sender_name)
    return [f"@{mention.name}" for mention, _ in u.mentions] + [n for n in others if fold(n) in u.folded]


def _meant_by(u: Utterance, name: str) -> str:
    """Just after a push, 他 is whoever set it."""
    if fold(name) in _THAT_ONE:
        return (not u.mentions and last_sender(u)) or "他"
    return fold(name) if fold(name) in ANYONE else name


def _is_a_person(u: Utterance, name: str) -> bool:
    if fold(name) in (*ANYONE, *_THAT_ONE):
        return True
    is_mention = any(name == f"@{mention.name}" for mention, _ in u.mentions)
    return is_mention or (not re.search(_NO_NAME, fold(name)) and is_member(u, name))
