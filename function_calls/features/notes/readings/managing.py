"""Listing, changing and deleting notes."""

import re
from collections.abc import Sequence

from chinese import NUMBER, fold, parse_number
from function_calls.features.notes.finding import Query
from function_calls.features.notes.handlers.wording import NOTE_TOPIC
from function_calls.features.notes.note import Kind
from function_calls.features.notes.readings.common import QUESTION, fits_a_reminder, notes_in
from function_calls.features.notes.words import (
    CHANGED,
    NOTEBOOK,
    PUT,
    SELF,
    STORAGE,
    gist,
    stated_subject,
)
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Proposal, Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import LOOK
from services.reminders import REMINDER_TOPIC

rules = Rules()

_WHICH = rf"(?:第|#|编号)? ?(?P<number>{NUMBER}) ?[条个号]?"
_LATEST = "刚[才刚]?记?的?(?:[那这]一?[条个])?|上一?条|最后一条|[那这]一?[条个]"
_MOVED = (
    "(?:(?:不对|[记说写]错了)[, ]*)?(?P<all>我?把?(?P<subject>[^,]{2,14}?)[我又给]*(?:现在|已经)?"
    f"(?:(?:{CHANGED}|[拿带][到去](?=.+(?:{PUT})))(?P<to>[^,不没]{{1,14}}了)|(?P<is>[是在](?=.*[a-z\\d])[^,不没]{{1,14}})))"
)
_DELETE = "(?:删[除掉了]?|去掉|不要了)[掉了]?"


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
    has_a_subject = any(kept.number == topic.data["number"] and kept.item.subjects for kept in notes_in(u))
    return (
        call("note_change", **topic.data, text=u.said(match, "new"))
        if match and is_a_value and has_a_subject
        else None
    )


@rules.add
def moved(u: Utterance) -> FunctionCall | None:
    """News of the very thing that one note is about. With a time in it, it may move a reminder."""
    match = u.match(_MOVED)
    if not match or u.asks or QUESTION.search(u.folded) or (match["is"] and match.start("all") <= u.start):
        return None
    if re.search("[就才可太更]|多了|[算得行]了$|[吧嘛]\\W*$", u.folded[match.end("subject") :]):
        return None  # It is a wish, a guess or an opinion.
    about = gist(subject := u.said(match, "subject"))
    found = [
        kept
        for kept in notes_in(u)
        if kept.item.kind is not Kind.DEED
        and len(kept.item.subjects) < 2
        and (kept.member == u.message.sender or SELF not in gist(kept.item.text).people | about.people)
        and gist("".join(kept.item.subjects) or stated_subject(kept.item.text)) == about
    ]
    is_timed = any(not re.fullmatch(r"\d+号|现在", time.text) for time in u.times)
    if len(found) != 1 or not about.topic or is_timed or fits_a_reminder(u, subject):
        return None
    note, text = found[0].item, u.said(match, "all")
    if note.kind is Kind.PLACE and note.subjects:
        is_a_place = not re.search("[改换变调][成为]", u.folded) and not match["is"]
        return (
            call("note_add", text=text, kind=Kind.PLACE.value, things=note.subjects) if is_a_place else None
        )
    return None if note.subjects else call("note_change", number=found[0].number, text=text)


@rules.hears("note.list")
def listing(u: Utterance, heard: Heard) -> FunctionCall | None:
    return call("note_find") if re.search(f"{NOTEBOOK}|记|存|放", u.folded) else None


def change(u: Utterance, heard: Heard) -> Reading | None:
    (which, exists), new = _pick(u, heard.words("c")), "".join(heard.words("r")[-1:])
    if not new or not (exists or re.search(f"{NOTEBOOK}|位置", u.folded)):
        return None
    calls = [call("note_change", **which, text=new)]
    return Reading(calls, lambda: f"把备忘改成「{new}」", heard.parts, is_grounded=exists)


@rules.hears("note.delete", "followup.cancel")
def delete(u: Utterance, heard: Heard) -> Reading | None:
    """把护照那条删了 sounds like the end of a reminder, unless only a note is about that."""
    is_ours, heard = heard.intent == "note.delete", Heard(u, "note.delete")
    names_notes = bool(re.search(NOTEBOOK, u.folded))
    said = [words for words in heard.words("c") if not re.fullmatch(f"所有|全部|{NOTEBOOK}", words)]
    if names_notes and not said and re.search("清空|所有|全|都", u.folded):
        return Reading([call("note_delete", all=True)], parts=heard.parts, is_grounded=True)
    which, exists = _pick(u, said)
    may_be_a_reminder = re.search("提醒|闹钟|[叫喊]", u.folded) or fits_a_reminder(u, "".join(said))
    if not (exists or (names_notes and said)) or (
        not is_ours and (may_be_a_reminder or not exists or "query" not in which)
    ):
        return None
    asked = f"删除备忘{''.join(f'「{words}」' for words in said)}"
    return Reading([call("note_delete", **which)], lambda: asked, heard.parts, is_grounded=exists)


def _pick(u: Utterance, words: Sequence[str]) -> tuple[dict[str, object], bool]:
    """The arguments that say which note is meant, and whether there is such a note."""
    said, topic = " ".join(words), u.latest_topic(NOTE_TOPIC)
    # People call a reminder a 备忘 too, above all one that they have just set.
    is_named = bool(topic or (re.search(NOTEBOOK, u.folded) and not u.latest_topic(REMINDER_TOPIC)))
    if numbered := re.fullmatch(_WHICH, fold(said)):
        return {"number": parse_number(numbered["number"])}, is_named
    if not said or re.fullmatch(_LATEST, fold(said)):
        return dict(topic.data) if topic else {}, is_named
    return {"query": said}, bool(Query(said, u.message.sender).best(notes_in(u)))
