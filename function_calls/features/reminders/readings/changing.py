"""Follow-ups that move a reminder, add to it, reword it or put it off."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from chinese import Day, Instant, Unclear
from chinese.patterns import lazy_pattern
from chinese.timing import Change, read_change, role_of
from function_calls.features.reminders.readings.picking import (
    NOUN,
    Arguments,
    Pick,
    follows_a_push,
    just_discussed,
    picks,
    quoted,
)
from function_calls.features.reminders.readings.pieces import (
    CONTENT,
    PERSON,
    REFERENCE,
    TAKEN_BACK,
    WHEN,
    Piece,
    pieces_of,
    stray_times,
    words_of,
)
from function_calls.features.reminders.readings.tidying import PAUSE
from function_calls.spec import FunctionCall, call
from function_calls.timed.wording import say_length
from function_calls.understanding.answering import time_answer
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_for_a_person, members_named
from services.reminders import Reminder

rules = Rules()

_GOES_ON = lazy_pattern(
    "(?P<also>也|再.{0,4}一[次遍回道声下]|再[加来设定]|多.{0,2}一[次遍回])|还是|[这那]个?(?:点|时间|时候|事)|以后|改"
)
_SHIFTING = lazy_pattern("(?:往[前后]|提[前早]|[推延迟多加少缩晚早])[^,到成为至]{0,3}$")
_EXCEPTION = lazy_pattern(
    "(?<![^,_ ])[^,_ ]{2,12}?(?:不用|别|不要|甭)(?:提醒|叫|喊)我?了?(?![^,。 ])|[^,_ ]{2,12}除外"
)
_CHANGE_TO = lazy_pattern("[改换挪调][成到为]")
_SAME_HOUR = lazy_pattern("[这那]个点儿?|同(?:一个?|样的?)时间")
_ENDING = ("followup.cancel", "followup.done")
"""A reminder that is moved by mistake still rings. One that is ended does not, so a loose name is asked about."""
_MAY_BE_NEW_TIME = 0.05
_MAY_BE_A_NEW_ONE = 0.25


@rules.hears("followup.change", "followup.also", "followup.snooze", listens=after_the_bot_spoke)
def change(u: Utterance, heard: Heard) -> Reading | None:
    if is_for_a_person(u):
        return None
    pieces = _with_the_last_word(u, pieces_of(heard) or _same_hour_on(u))
    said = [_SAME_HOUR.sub("", _with_its_verb(piece)) for piece in pieces if piece.tag == WHEN]
    same = ["这个点"] * bool(any(said) and _SAME_HOUR.search(u.folded))
    new = read_change([*filter(None, said), *same], u.now, workdays=u.workdays, context=u.text)
    is_only_a_time = not any(piece.tag in (REFERENCE, CONTENT, PERSON) for piece in pieces)
    if is_only_a_time and new.spec and (answer := time_answer(u, new.spec)):
        return Reading([answer], parts=heard.parts, is_grounded=True)
    if _puts_off(u, heard, new, is_only_a_time=is_only_a_time):
        return None if names_another_errand(u) else _snooze(u, heard, new)
    found = picks(heard, pieces)
    due = [r.next_at for pick in found for r in pick.reminders if r.next_at and r.schedule.at]
    strays = [
        t.words for t in stray_times(heard, pieces, _MAY_BE_NEW_TIME) if not _is_the_old_time(u, t.words, due)
    ]
    new = replace(new, unread=(*new.unread, *_EXCEPTION.findall(heard.frame), *strays))
    changes = [_changes(heard, pieces, new, pick) for pick in found]
    calls = [
        call("reminder_update", **pick.arguments, **arguments).model_copy(update={"unread": new.unread})
        for pick, arguments in zip(found, changes, strict=True)
        if arguments or u.message.to_bot
    ]
    is_empty = not any(changes)
    if is_empty and not re.search(f"{NOUN}|[改换挪调]", u.folded):
        return None
    return about(
        heard, found, calls, lambda name: f"把{name}{_say(calls[0].arguments)}", lacks_a_slot=is_empty
    )


def about_the_last(u: Utterance) -> Reading | None:
    """A request with no errand of its own, and a word such as 也 or 还是, goes on from the last reminder."""
    if not (just_discussed(u) and (marker := _GOES_ON.search(u.folded))):
        return None
    return change(u, Heard(u, "followup.also" if marker["also"] else "followup.change"))


def about_a_quoted_one(u: Utterance, content: str) -> Reading | None:
    """A request that is said again, with 改成 and a new time after it, changes the reminder that it made."""
    verb = _CHANGE_TO.search(u.folded)
    if verb is None or not content.endswith(verb[0]):
        return None
    name = content.removesuffix(verb[0]).strip("，")
    if not any(item.words == name for item in u.items()):
        return None
    rest = u.alone(name + u.text[verb.start() :])
    reading = change(rest, Heard(rest, "followup.change"))
    return reading and replace(reading, parts=())


def _same_hour_on(u: Utterance) -> list[Piece]:
    """The grammar reads 后天同一时间 as counted from now, which the tagger then passes over."""
    return [
        Piece(WHEN, time.text, *time.span, "", (time,)) for time in u.times if _SAME_HOUR.search(time.text)
    ]


def _is_the_old_time(u: Utterance, words: str, due: list[datetime]) -> bool:
    """A reason often names the day or the hour that no longer suits."""
    match u.parse(words):
        case Instant(at=said, hour_said=True):
            return any((at.hour % 12, at.minute) == (said.hour % 12, said.minute) for at in due)
        case Instant(at=said):
            return any(at.date() == said.date() for at in due)
        case Day(day=day):
            return any(at.date() == day for at in due)
    return False


def _with_the_last_word(u: Utterance, pieces: list[Piece]) -> list[Piece]:
    """Of two times of one kind in different clauses, the first belongs to the reason."""
    times = [piece for piece in pieces if piece.tag == WHEN]
    if (
        len(times) != 2
        or not PAUSE.search(times[1].gap)
        or re.search("和|也|还有|再", times[1].gap + u.folded[times[1].end :])
    ):
        return pieces
    first, second = (role_of(piece.words, u.now).replace("day", "cycle") for piece in times)
    is_rival = first == second and (
        first == "cycle" or all(re.search("[点:]", piece.words) for piece in times)
    )
    return [replace(piece, tag=TAKEN_BACK) if is_rival and piece is times[0] else piece for piece in pieces]


def _with_its_verb(piece: Piece) -> str:
    """A bare length is a new timer, so it needs the verb that makes it a shift."""
    verb = None if piece.times else _SHIFTING.search(piece.gap)
    return (verb[0] if verb else "") + piece.words


def about(
    heard: Heard,
    found: Sequence[Pick],
    calls: list[FunctionCall],
    gist: Callable[[str], str],
    *,
    lacks_a_slot: bool = False,
) -> Reading:
    return Reading(
        calls,
        lambda: gist("和".join(pick.name for pick in found)),
        heard.parts,
        is_grounded=not lacks_a_slot and any(pick.reminders and not pick.is_loose for pick in found),
        is_guess=any(pick.is_guess or (pick.is_loose and heard.intent in _ENDING) for pick in found),
        lacks_a_slot=lacks_a_slot or any(pick.is_unknown for pick in found),
        stands_alone=any(pick.reminders or "number" in pick.arguments for pick in found)
        and heard.intent != "followup.also",
    )


def _puts_off(u: Utterance, heard: Heard, new: Change, *, is_only_a_time: bool) -> bool:
    """Before it has rung, the same words move it."""
    is_snooze = heard.intent == "followup.snooze"
    if follows_a_push(u):
        return is_snooze or (is_only_a_time and (new.shift_minutes > 0 or new.spec.endswith("后")))
    return is_snooze and u.message.to_bot and is_only_a_time and not (quoted(u) or just_discussed(u))


def names_another_errand(u: Utterance) -> bool:
    """10分钟后再提醒我关火 is a new reminder, though one for the pills has only just rung."""
    if u.intents["reminder.set"] < _MAY_BE_A_NEW_ONE:
        return False
    errand = set("".join(Heard(u, "reminder.set").words(CONTENT)))
    rung = (item.thing for item in u.items() if isinstance(item.thing, Reminder) and item.thing.fired)
    return bool(errand) and all(errand.isdisjoint(reminder.content) for reminder in rung)


def _snooze(u: Utterance, heard: Heard, new: Change) -> Reading:
    later = f"{abs(new.shift_minutes)}分钟后" if new.shift_minutes else new.spec
    when = {} if not later or u.parse(later) == Unclear("vague") else {"time_spec": later}
    rung = (quoted(u) or just_discussed(u, however_long_ago=True)) if follows_a_push(u) else {}
    snooze = call("reminder_snooze", **rung, **when)
    return Reading(
        [snooze],
        lambda: f"{later or '过会儿'}再提醒",
        heard.parts,
        is_grounded=bool(rung),
        stands_alone=False,
    )


def _changes(heard: Heard, pieces: list[Piece], new: Change, pick: Pick) -> Arguments:
    content = "，".join(words_of(pieces, CONTENT))
    for old in words_of(pieces, TAKEN_BACK) if content and len(pick.reminders) == 1 else ():
        if old in (whole := pick.reminders[0].content):
            content = whole.replace(old, content, 1)
    changes = {
        "time_spec": new.spec,
        "shift_minutes": new.shift_minutes,
        "lead_minutes": new.lead_minutes,
        "limit": "，".join(new.limits),
        "content": content,
        "who": words_of(pieces, PERSON),
    }
    if heard.intent == "followup.also" and not any(changes.values()):
        changes["who"] = members_named(heard.utterance, NOUN)
    said = {name: value for name, value in changes.items() if value}
    adds = heard.intent == "followup.also" or (
        heard.intent == "followup.snooze" and re.search("一[次遍回]", heard.frame)
    )
    return said | {"also": True} if said and adds else said


def _say(arguments: Arguments) -> str:
    shift = arguments.get("shift_minutes", 0)
    words = [arguments.get(name, "") for name in ("time_spec", "limit", "content")]
    words += [f"提醒{name}" for name in arguments.get("who", ())]
    if said := "，".join(filter(None, words)):
        return f"{'加上' if arguments.get('also') else '改成'}「{said}」"
    length = say_length(timedelta(minutes=abs(shift)))
    return f"{'推迟' if shift > 0 else '提前'}{length}" if shift else "改一下"
