"""Statements worth keeping."""

import re

from chinese import Instant, find_amounts, find_times
from chinese.patterns import lazy_pattern
from function_calls.arguments import days_of
from function_calls.features.notes.note import Kind
from function_calls.features.notes.readings.common import QUESTION, fits_a_reminder
from function_calls.features.notes.readings.managing import change
from function_calls.features.notes.words import (
    BELONGINGS,
    NOTEBOOK,
    PERSON,
    PUT,
    STORAGE,
    UPKEEP,
    valued_subject,
)
from function_calls.spec import FunctionCall, call
from function_calls.understanding.clauses import JOINTS
from function_calls.understanding.judge import SURE_TO_ANSWER, SURE_TO_WRITE
from function_calls.understanding.reader import NO_INTENT, UNTAGGED, Part
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.stance import is_denied
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import wants_reminding

rules = Rules()

_DONE = ("habit.did", "followup.done")
"""Said of a reminder, these are another feature's."""
_TELLING = {
    Kind.PLACE: ("note.place",),
    Kind.FACT: ("note.keep", "note.change"),
    Kind.DEED: ("note.did", *_DONE),
}
_KEEP = (
    "(?:你|请|麻烦)?(?:帮忙|[帮给替][我俺])?(?:"
    f"(?:[记写存加]一?[个条]|新建|添加)?(?:{NOTEBOOK})(?:一[下条])?"
    "|(?:记录?|保?存|备注|mark)一?[下哈](?!午)来?|记[住着好低牢](?:点儿|点(?!\\w))?"
    "|记上(?!\\w)|记一?个(?:事儿?|东西)|存着|(?<=[我俺])(?:记|保?存个?)"
    ")(?:[了啊哦呀喽]|[哈吧](?!\\w))*"
)
_FILLER = "(?:那个啥?|对了|嗯|哎|这个|把这个|有个事|我?怕忘了|别忘了|免得忘了|省得忘了|以后问你|好吗|谢谢)"
_GAP = r"[\s,。:;!~]*+"
_OPENING = lazy_pattern(f"(?:{_FILLER}{_GAP}){{0,2}}{_KEEP}{_GAP}")
_CLOSING = lazy_pattern(f"{_KEEP}(?:{_GAP}{_FILLER}){{0,2}}{_GAP}$")
_CLOSING_REACH = 24
_PLAINLY_ASKED = (
    "(?s)(?:记一下|记下来?|(?<=[帮给]我)记[住着])[, :]*+.{6,}|.{5,}[, 。]你?(?:记一下|帮我记(?:一?下|[住着]))"
)
_PLAINLY_PLACED = (
    f"我?把?(?P<thing>[^,你他她不没别]{{0,6}}(?:{BELONGINGS}))(?<!车)我?给?(?:(?:{PUT})[在到进]?|在)"
    f"[^,不没]{{0,8}}(?:{STORAGE}|车)[^,了]{{0,2}}?[里上下][面头]?了?"
)
_NOT_MEANT = lazy_pattern("^(?:如果|要是|假如|万一|比如)|(?:不[用要必]|别|甭)你?(?:[帮给]我)?(?:记|再?提醒)")
_WORK = lazy_pattern("[日周月]报|工作|客户|甲方|项目|设备|车间|服务器|系统|机房|工单")
_UNDONE = lazy_pattern(
    "[没未该要想别]|忘了|打算|准备|差点|快.完|药[吃用]完|不用|[买送取拿开](?:回|[了过])|[你他她](?![帮给记])"
)
_CODE = lazy_pattern(
    r"[密鞋尺件取]码|[型账卡户学工编单货证税间]号|规格|尺寸|[电话机] ?[是:]? ?\d{7}|车[位牌停]|[穿宽高长]是?\d|\d{9}"
    r"|\d ?(?:[码度寸米段]|厘米|毫[升米克]|[cm]m)|血[压糖]|体[重温]|里程|不吃|过敏|[读度]数"
)
_MONEY = lazy_pattern("花了|[元块费¥付欠借租赚卖共退款]|[买交充收]了|收入|支出|记账|报销")
_ANOTHERS = lazy_pattern(f"{_MONEY.pattern}|[日周月]报|工作|完成|清单|待办|记录:")
_A_FACT = lazy_pattern(
    "^[^,]{2,10}(?:叫(?![个醒一上了外滴])[^,我你他她车]{2,3}|姓.{1,2})$|^[^,]{1,8}(?:喜欢|爱[吃喝]|讨厌)[^,]+$|^[^,]{2,10}[交托]给[^,]+(?:保管|收着|拿着)"
    r"|^[^,\d]{2,10}(?<![现实存])在\d{3,4}$"
)
_A_THING_LENT = lazy_pattern("^我?(?:把?[^,我]{2,8}借给|借了[^,]{2,8}给)[^,]{1,6}$")
_MANAGING = ("note.ask", "note.list", "note.change", "note.delete")
_MAY_BE_A_BILL = 0.1
_MAY_BE_TALK = 0.3
_SURE_OF_A_KIND = 0.8
_SHORTEST = 3
_GIST_LENGTH = 60


@rules.add
def unmistakable(u: Utterance) -> Reading | None:
    """All of such a message is the note, so no number in it is a bill. With a time in it, it may be a reminder."""
    # A long number that follows the name of a code only looks like a date.
    if u.asks or any(
        not re.search(f"[号码][是: ]?(?=\\d{{6}}){re.escape(t.text)}", u.folded) for t in u.times
    ):
        return None
    start, end, is_asked = _statement(u)
    if is_asked and _is_a_fact(u.folded[start:end].strip(" ,。")) and not wants_reminding(u):
        text = _trimmed(u.text[start:end])
        parts = [Part(UNTAGGED, 0, start), Part("c", start, end), Part(UNTAGGED, end, len(u.text))]
        is_declined = _NOT_MEANT.search(u.folded) or QUESTION.search(u.folded[start:end])
        return None if is_declined else Reading([call("note_add", text=text)], parts=parts)
    is_coded = (
        re.search(r"\d|不吃|过敏", u.folded) and _CODE.search(u.folded) and not _ANOTHERS.search(u.folded)
    )
    is_taught = u.match(f"(?s)(?:{NOTEBOOK})[ \n].+") or (is_coded and is_asked)
    is_meant = is_taught and not (
        is_denied(u.folded, only_adds=True) or any(u.intents[each] > SURE_TO_WRITE for each in _MANAGING)
    )
    return tell(u, Heard(u, "note.keep")) if is_meant or u.match(f"(?s)(?:{NOTEBOOK}):.+") else None


@rules.hears(*(intent for intents in _TELLING.values() for intent in intents), NO_INTENT)
def tell(u: Utterance, heard: Heard) -> Reading | None:
    """Each of these intents comes to the same calls, so that doubt about the kind is no doubt about the note."""
    start, end, is_asked = _statement(u)
    text, folded = _trimmed(u.text[start:end]), u.folded[start:end]
    odds = {kind: sum(u.intents[intent] for intent in intents) for kind, intents in _TELLING.items()}
    kind = Kind.PLACE if u.match(_PLAINLY_PLACED) else max(odds, key=odds.__getitem__)
    has_a_value = bool(valued_subject(text))
    if heard.intent == "note.change" and (not has_a_value or re.search(f"{NOTEBOOK}|[那这]条|记错", folded)):
        return change(u, heard)
    # The reader knows few of the things that people keep, but these two forms are never talk.
    if heard.intent == NO_INTENT and not (u.match(_PLAINLY_PLACED) or u.match(_PLAINLY_ASKED)):
        return None
    may_be_talk = heard.intent == NO_INTENT or u.intents[NO_INTENT] > _MAY_BE_TALK
    is_a_question = QUESTION.search(folded.removesuffix("呢")) and (not is_asked or may_be_talk)
    is_a_bill = _MONEY.search(folded) and u.intents["ledger.add"] > _MAY_BE_A_BILL
    is_not_meant = _NOT_MEANT.search(u.folded if is_asked else folded) and not (is_asked and start > u.start)
    if len(text) < _SHORTEST or is_not_meant or is_a_question or is_a_bill or wants_reminding(u):
        return None
    if kind is Kind.DEED:
        calls, is_plain = [_deed(u, text)], bool(re.search(UPKEEP, folded))
        if fits_a_reminder(u, text) or _WORK.search(u.folded) or (_UNDONE.search(folded) and not is_asked):
            return None
    elif kind is Kind.PLACE:
        calls = _places(Heard(u, "note.place"), start, end)
        if not is_asked and re.match(f"我?家?(?:{PERSON})?[在躲]", folded):  # Where someone is, is only news.
            return None
        is_plain = bool(
            re.search(STORAGE, folded)
            and (odds[kind] > SURE_TO_ANSWER or re.search(f"{BELONGINGS}|{PUT}", folded))
        )
    else:
        calls, is_plain = [call("note_add", text=text)], has_a_value
    if heard.intent in _DONE and not (kind is Kind.DEED and (is_plain or is_asked)):
        return None
    is_sure = odds[kind] > _SURE_OF_A_KIND or re.search(
        f"[帮给替]我记|记一下|过敏|(?:{BELONGINGS})(?:{PUT})", folded
    )
    return Reading(
        calls,
        lambda: f"把「{text[:_GIST_LENGTH]}」记进备忘",
        [Part(UNTAGGED, 0, start), Part("c", start, end), Part(UNTAGGED, end, len(u.text))],
        is_grounded=(is_asked and has_a_value)
        or bool(u.match(_PLAINLY_PLACED))
        or ((is_asked or is_plain) and _has_no_rival(u, kind)),
        is_exhaustive=not (
            u.times or _MONEY.search(folded) or QUESTION.search(folded) or re.search("|".join(JOINTS), folded)
        ),
        is_guess=not (is_asked or is_plain or is_sure),
        stands_alone=is_asked and is_plain,
    )


def _is_a_fact(folded: str) -> bool:
    """A name, a taste, or who has a thing. No other feature keeps these."""
    if _A_THING_LENT.search(folded):
        return not (find_amounts(folded) or re.search("[钱款费元块万千百账金]|红包|工资|房租", folded))
    return bool(_A_FACT.search(folded)) and not (
        _ANOTHERS.search(folded) or re.search("[买要得]|生日", folded)
    )


def _statement(u: Utterance) -> tuple[int, int, bool]:
    """Where it lies between the words that ask to keep it, and whether there are any."""
    opening = _OPENING.match(u.folded) or _OPENING.match(u.folded, u.start)
    start = opening.end() if opening else u.start
    closing = _CLOSING.search(u.folded, max(start, u.end - _CLOSING_REACH), u.end)
    # A password may end in what is otherwise padding.
    end = closing.start() if closing else len(u.text) if u.text[-2:].isascii() else u.end
    return start, end, bool(opening or closing)


def _has_no_rival(u: Utterance, kind: Kind) -> bool:
    """No other feature is likelier to be meant. A deed that fits no reminder only sounds like one."""
    ours = ("note.", "habit.", *(("followup.done", "reminder.plan") if kind is Kind.DEED else ()))
    return next(intent for intent in u.intents if intent != NO_INTENT).startswith(ours)


def _trimmed(words: str) -> str:
    return words.strip(" \n,，。;；:：、")


def _deed(u: Utterance, text: str) -> FunctionCall:
    """The day moves out of the text, where 今天 would soon be untrue. 早上 stays, since it may say which dose."""
    when = {}
    for time in find_times(text, u.now, "past", workdays=u.workdays):
        if (days := days_of(time.value)) and days.first == days.last:
            has_hour = isinstance(time.value, Instant) and time.value.hour_said
            part = None if has_hour else re.search("[早晚]上|[上中下]午", time.text)
            text, when = text.replace(time.text, part[0] if part else "", 1), {"when": time.text}
            break
    text = _trimmed(re.sub("刚[才刚]?(?!好)", "", text)).removeprefix("的")
    return call("note_add", text=text, kind=Kind.DEED.value, **when)


def _places(heard: Heard, start: int, end: int) -> list[FunctionCall]:
    """A note for each thing that has a place of its own."""
    text, starts, things = heard.utterance.text, [start], [list[str]()]
    tagged = [part for part in heard.parts if part.tag in "cr" and start <= part.start < end]
    for at, part in enumerate(tagged):
        if part.tag == "c":
            if things[-1] and tagged[at - 1].tag == "r":
                if all(later.tag == "c" for later in tagged[at:]):
                    break
                starts.append(part.start)
                things.append([])
            things[-1].append(text[part.start : part.end].strip())
    # The tagger may cut a name short, as when it takes the 被 of 棉被 for grammar.
    if (plain := heard.utterance.match(_PLAINLY_PLACED)) and len(things) == 1:
        is_named = any(re.search(BELONGINGS, thing.lower()) for thing in things[0])
        things = things if is_named else [[heard.utterance.said(plain, "thing")]]
    return [
        call("note_add", text=_trimmed(text[first:last]), kind=Kind.PLACE.value, things=own)
        for first, last, own in zip(starts, [*starts[1:], end], things, strict=True)
    ]
