"""Statements worth keeping, the questions that find them again, and changes to them."""

import re
from collections.abc import Sequence

from chinese import NUMBER, Instant, find_times, fold, parse_number
from chinese.patterns import lazy_pattern
from function_calls.arguments import days_of
from function_calls.features.notes.finding import Query, read_query
from function_calls.features.notes.handlers import MAX_QUERY, NOTE_TOPIC
from function_calls.features.notes.note import Kept, Kind, Note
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
from function_calls.understanding.judge import SURE_TO_ANSWER, SURE_TO_WRITE
from function_calls.understanding.reader import NO_INTENT, UNTAGGED, Part
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.references import resolve
from function_calls.understanding.rules import Proposal, Rules, after_the_bot_spoke
from function_calls.understanding.stance import is_denied
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import LOOK, wants_reminding
from services.records import Record
from services.reminders import Reminder

rules = Rules()

_TELLING = {
    Kind.PLACE: ("note.place",),
    Kind.FACT: ("note.keep", "note.change"),
    Kind.DEED: ("note.did", "habit.did", "followup.done"),
}
_KEEP = (
    "(?:你|请|麻烦)?(?:帮忙|[帮给替][我俺])?(?:"
    f"(?:[记写存加]一?[个条]|新建|添加)?(?:{NOTEBOOK})(?:一[下条])?"
    "|(?:记录?|保?存|备注|mark)一?[下哈](?!午)来?|记[住着好低牢](?:点儿|点(?!\\w))?|记上(?!\\w)|记一?个(?:事儿?|东西)|存着|(?<=[我俺])(?:记|保?存个?)"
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
    f"[^,你他她不没别]{{0,6}}(?:{BELONGINGS})(?<!车)(?:(?:{PUT})[在到]?|在)"
    f"[^,不没]{{0,8}}(?:{STORAGE}|车)[^,了]{{0,2}}?[里上下][面头]?了?"
)
_QUESTION = lazy_pattern(
    "哪|啥|什么|多[少大久宽高长]|(?<![茶好])几|谁|来着|怎么|是不是|(\\w)没\\1|(?<![得后怕])找不[到着]|[吗么没呢?]\\W*$|没有\\W*$"
)
_UNDONE = lazy_pattern(
    "[没未该要想别]|忘了|打算|准备|差点|快.完|药[吃用]完|不用|[买送取拿开](?:回|[了过])|[你他她](?![帮给记])"
)
_OWN = lazy_pattern(
    f"我|俺|咱|家里|店里|来着|记|{NOTEBOOK}|{PERSON}|(?:{PUT})[在到]?(?:哪|什么|啥)|找不[到着]|上一?[次回]|密码|师傅|物业|房东|取件码"
)
"""Without any of these, a question that no note answers may be about the world."""
_CODE = lazy_pattern(
    r"[密鞋尺件取]码|[型账卡户学工编单货证税间]号|规格|尺寸|[电话机] ?[是:]? ?\d{7}|车[位牌停]|[穿宽高长]是?\d|\d{9}"
    r"|\d ?(?:[码度寸米段]|厘米|毫[升米克]|[cm]m)|血[压糖]|体[重温]|里程|[读度]数"
)
_MONEY = lazy_pattern("花了|[元块费¥付欠借租赚卖共]|[买交充收]了|收入|支出|记账|报销")
_ANOTHERS = lazy_pattern(f"{_MONEY.pattern}|[日周月]报|工作|完成|清单|待办|记录:")
_MANAGING = ("note.ask", "note.list", "note.change", "note.delete")
_WHICH = rf"(?:第|#|编号)? ?(?P<number>{NUMBER}) ?[条个号]?"
_LATEST = "刚[才刚]?记?的?(?:[那这]一?[条个])?|上一?条|最后一条|[那这]一?[条个]"
_DELETE = "(?:删[除掉了]?|去掉|不要了)[掉了]?"
_FITS_A_REMINDER = 0.5
_MAY_BE_A_BILL = 0.1
_SURE_OF_A_KIND = 0.8


def _notes(u: Utterance) -> list[Kept]:
    things = (item.thing for item in u.items())
    return [thing for thing in things if isinstance(thing, Record) and isinstance(thing.item, Note)]


def _has_no_rival(u: Utterance) -> bool:
    """No other feature is likelier to be meant."""
    return next(intent for intent in u.intents if intent != NO_INTENT).startswith(("note.", "habit."))


def _statement(u: Utterance) -> tuple[int, int, bool]:
    """Where it lies between the words that ask to keep it, and whether there are any."""
    opening = _OPENING.match(u.folded) or _OPENING.match(u.folded, u.start)
    start = opening.end() if opening else u.start
    closing = _CLOSING.search(u.folded, max(start, u.end - _CLOSING_REACH), u.end)
    # A password may end in what is otherwise padding.
    end = closing.start() if closing else len(u.text) if u.text[-2:].isascii() else u.end
    return start, end, bool(opening or closing)


def _trimmed(words: str) -> str:
    return words.strip(" \n,，。;；:：、")


@rules.hears(*(intent for intents in _TELLING.values() for intent in intents), NO_INTENT)
def tell(u: Utterance, heard: Heard) -> Reading | None:
    """Each of these intents comes to the same calls, so that doubt about the kind is no doubt about the note."""
    start, end, is_asked = _statement(u)
    text, folded = _trimmed(u.text[start:end]), u.folded[start:end]
    odds = {kind: sum(u.intents[intent] for intent in intents) for kind, intents in _TELLING.items()}
    kind = max(odds, key=odds.__getitem__)
    if heard.intent == NO_INTENT:
        # The reader knows few of the things that people keep, but these two forms are never talk.
        if u.match(_PLAINLY_PLACED):
            kind = Kind.PLACE
        elif not (is_asked and u.match(_PLAINLY_ASKED)) or _QUESTION.search(folded):
            return None
    has_a_value = bool(valued_subject(text))
    if heard.intent == "note.change" and (not has_a_value or re.search(f"{NOTEBOOK}|[那这]条|记错", folded)):
        return _change(u, heard)
    if len(text) < 3 or wants_reminding(u) or (not is_asked and _QUESTION.search(folded.removesuffix("呢"))):
        return None
    if _MONEY.search(folded) and u.intents["ledger.add"] > _MAY_BE_A_BILL:
        return None
    parts = [Part("c", start, end), Part(UNTAGGED, end, len(u.text))]
    if kind is Kind.DEED:
        is_plain = bool(re.search(UPKEEP, folded))
        is_anothers = not heard.intent.startswith("note.") and not (is_plain or is_asked)
        if is_anothers or _fits_a_reminder(u, text) or (_UNDONE.search(folded) and not is_asked):
            return None
        calls = [_deed(u, text)]
    elif heard.intent in _TELLING[Kind.DEED][1:]:
        return None
    elif kind is Kind.PLACE:
        calls = _places(Heard(u, "note.place"), start, end)
        things = fold("".join(thing for each in calls for thing in each.arguments["things"]))
        is_plain = bool(things and re.search(STORAGE, folded) and re.search(f"{BELONGINGS}|{PUT}", folded))
    else:
        calls, is_plain = [call("note_add", text=text)], has_a_value
    is_sure = odds[kind] > _SURE_OF_A_KIND and heard.intent.startswith("note.")
    return Reading(
        calls,
        lambda: f"把「{text}」记进备忘",
        [Part(UNTAGGED, 0, start), *parts],
        is_grounded=(is_asked and has_a_value) or ((is_asked or is_plain) and _has_no_rival(u)),
        is_guess=not (is_asked or is_plain or is_sure or re.search("[帮给替]我记|记一下|过敏", folded)),
        stands_alone=is_asked and is_plain,
    )


def _fits_a_reminder(u: Utterance, text: str) -> bool:
    reminders = [item for item in u.items() if item.is_current and isinstance(item.thing, Reminder)]
    return resolve(text, reminders)[1] >= _FITS_A_REMINDER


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
    return [
        call("note_add", text=_trimmed(text[first:last]), kind=Kind.PLACE.value, things=own)
        for first, last, own in zip(starts, [*starts[1:], end], things, strict=True)
    ]


@rules.hears("note.where", "note.ask", "note.when", "habit.ask")
def ask(u: Utterance, heard: Heard) -> Reading | None:
    words = u.text[u.start : u.end]
    if len(words) > MAX_QUERY or (heard.intent == "habit.ask" and _fits_a_reminder(u, words)):
        return None
    query, _ = read_query(words, u.message.sender, u.now)
    is_found = bool(query.best(_notes(u)))
    is_own = _OWN.search(u.folded) or re.search(
        UPKEEP if query.kind is Kind.DEED else f"(?:{BELONGINGS})[在呢哪]", u.folded
    )
    is_asking = _QUESTION.search(u.folded) or re.search(
        "[查搜找]|告诉|[给发]我|忘了|(?:密码|电话|位置)$", u.folded
    )
    if not (is_found or (is_own and is_asking)):
        return None
    return Reading([call("note_find", query=words)], is_grounded=is_found)


@rules.add
def answered(u: Utterance) -> FunctionCall | None:
    """The reader knows few of the things that people keep, so a note that holds the whole question outranks it."""
    words = u.text[u.start : u.end]
    if len(words) > MAX_QUERY or not _QUESTION.search(u.folded) or not (notes := _notes(u)):
        return None
    query, _ = read_query(words, u.message.sender, u.now)
    if not (found := query.best(notes)) or not query.is_settled_by(found[0]):
        return None
    others = (odds for intent, odds in u.intents.items() if not intent.startswith((NO_INTENT, "note.")))
    is_anothers = next(others) > SURE_TO_ANSWER or (query.kind is Kind.DEED and _fits_a_reminder(u, words))
    return None if is_anothers else call("note_find", query=words)


@rules.hears("note.list")
def listing(u: Utterance, heard: Heard) -> FunctionCall | None:
    return call("note_find") if re.search(f"{NOTEBOOK}|记|存|放", u.folded) else None


def _pick(u: Utterance, words: Sequence[str]) -> tuple[dict[str, object], bool]:
    """The arguments that say which note is meant, and whether there is such a note."""
    said, topic = " ".join(words), u.latest_topic(NOTE_TOPIC)
    is_named = bool(topic or re.search(NOTEBOOK, u.folded))
    if numbered := re.fullmatch(_WHICH, fold(said)):
        return {"number": parse_number(numbered["number"])}, is_named
    if not said or re.fullmatch(_LATEST, fold(said)):
        return dict(topic.data) if topic else {}, is_named
    return {"query": said}, bool(Query(said, u.message.sender).best(_notes(u)))


def _change(u: Utterance, heard: Heard) -> Reading | None:
    (which, exists), new = _pick(u, heard.words("c")), "".join(heard.words("r")[-1:])
    if not new or not (exists or re.search(f"{NOTEBOOK}|位置", u.folded)):
        return None
    calls = [call("note_change", **which, text=new)]
    return Reading(calls, lambda: f"把备忘改成「{new}」", heard.parts, is_grounded=exists)


@rules.hears("note.delete", "followup.cancel")
def delete(u: Utterance, heard: Heard) -> Reading | None:
    """把护照那条删了 sounds like the end of a reminder, unless only a note is about that."""
    if heard.intent != "note.delete":
        heard = Heard(u, "note.delete")
        named = "".join(heard.words("c"))
        if (
            re.search("提醒|闹钟|[叫喊]", u.folded)
            or "query" not in _pick(u, [named])[0]
            or _fits_a_reminder(u, named)
            or not _pick(u, [named])[1]
        ):
            return None
    names_notes = bool(re.search(NOTEBOOK, u.folded))
    said = [words for words in heard.words("c") if not re.fullmatch(f"所有|全部|{NOTEBOOK}", words)]
    if names_notes and not said and re.search("清空|所有|全|都", u.folded):
        return Reading([call("note_delete", all=True)], parts=heard.parts, is_grounded=True)
    which, exists = _pick(u, said)
    if not (exists or names_notes):
        return None
    gist = f"删除备忘{''.join(f'「{words}」' for words in said)}"
    return Reading([call("note_delete", **which)], lambda: gist, heard.parts, is_grounded=exists)


@rules.add
def command(u: Utterance) -> Proposal:
    book = f"(?:{NOTEBOOK})"
    if match := u.match(
        rf"(?:{LOOK})?(?:我的|本群的?|所有|全部)?{book}(?:列表| ?第 ?(?P<page>{NUMBER}) ?页)?"
    ):
        return call("note_find", **({"page": parse_number(match["page"])} if match["page"] else {}))
    if match := u.match(f"{_DELETE}{book} ?{_WHICH}"):
        return call("note_delete", number=parse_number(match["number"]))
    if match := u.match(f"(?s)把?{book} ?{_WHICH} ?修?改[成为][ :]*(?P<new>.+)"):
        return call("note_change", number=parse_number(match["number"]), text=u.said(match, "new"))
    return None


@rules.add
def unmistakable(u: Utterance) -> Proposal:
    """All of such a message is the note, so no number in it is a bill. With a time in it, it may be a reminder."""
    if u.times or u.asks:
        return None
    is_headed = u.match(f"(?s)(?:{NOTEBOOK})[ :\n].+")
    has_a_code = re.search(r"\d", u.folded) and not _ANOTHERS.search(u.folded)
    is_coded = has_a_code and (
        (_statement(u)[2] and _CODE.search(u.folded))
        or u.intents["note.place"] + u.intents["note.keep"] > SURE_TO_WRITE
    )
    is_meant = not (
        is_denied(u.folded, only_adds=True) or any(u.intents[each] > SURE_TO_WRITE for each in _MANAGING)
    )
    reading = (
        tell(u, Heard(u, "note.keep"))
        if u.match(f"(?s)(?:{NOTEBOOK}):.+") or ((is_headed or is_coded) and is_meant)
        else None
    )
    return reading if reading and not reading.is_guess else None


@rules.overheard(after_the_bot_spoke)
def follow_up(u: Utterance) -> FunctionCall | None:
    """While a note is the last thing talked of."""
    if not (topic := u.latest_topic(NOTE_TOPIC)):
        return None
    if match := u.match(f"{_DELETE}(?:{NOTEBOOK})? ?{_WHICH}") or u.match(f"把?{_WHICH}{_DELETE}"):
        return call("note_delete", number=parse_number(match["number"]))
    if u.message.to_bot and u.match(f"(?:{LOOK})?我?都?(?:让你)?记[了过]些?(?:啥|什么)(?:东西)?\\??"):
        return call("note_find")
    if not topic.data:
        return None
    if u.match(f"(?:(?:不对|记?错了|算了)[, ]*)?把?(?:{_LATEST})?{_DELETE}(?:{_LATEST})?"):
        return call("note_delete", **topic.data)
    match = u.match(f"(?:不对|[记说写]?错了)[, ]*(?:应该)?(?:是|(?=在|{PUT}))(?P<new>.+)")
    is_a_value = match and not (u.asks or u.times) and re.search(f"{STORAGE}|[a-z\\d]", match["new"])
    has_a_subject = any(kept.number == topic.data["number"] and kept.item.subjects for kept in _notes(u))
    return (
        call("note_change", **topic.data, text=u.said(match, "new"))
        if match and is_a_value and has_a_subject
        else None
    )
