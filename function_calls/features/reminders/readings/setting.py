"""Requests for one reminder or several."""

import re
from dataclasses import replace

from chinese import NUMBER, Instant, Repeat, find_durations, fold, parse_number
from chinese.timing import Alarm, read_timing, role_of
from function_calls.features.reminders.readings.errands import Errand, errands_in
from function_calls.features.reminders.readings.gists import say_setting
from function_calls.features.reminders.readings.pieces import (
    CONTENT,
    GROUP,
    INSISTING,
    PERSON,
    PUNCTUATION,
    TAKEN_BACK,
    WHEN,
    Piece,
    pieces_of,
    words_of,
)
from function_calls.people import PRONOUNS, SELF_WORDS
from function_calls.spec import FunctionCall, call
from function_calls.understanding.answering import time_answer
from function_calls.understanding.reader import UNTAGGED
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Cue, Utterance

rules = Rules([Cue("reminder", "提醒|闹[钟铃]|[叫喊]醒?我|别忘|倒计时")])

MAX_REMINDERS = 10
_SURE_OF_A_TAG = 0.8
_PASTED = 50
"""Characters. A longer request for one reminder is kept whole, with the times in it."""
_POMODORO = "25分钟"


@rules.hears("reminder.set", "reminder.plan")
def request(u: Utterance, heard: Heard) -> Reading | None:
    pieces = pieces_of(heard)
    errands = errands_in(pieces, u.now)
    calls: list[FunctionCall] = []
    for errand in errands[: MAX_REMINDERS + 1]:
        calls += _calls(u, errand, errands[0], calls[-1] if calls else None, is_alone=len(errands) == 1)
    is_timed = all(each.arguments["time_spec"] for each in calls)
    is_a_plan = heard.intent == "reminder.plan"
    if len(calls) > MAX_REMINDERS or (is_a_plan and not (is_timed and words_of(pieces, CONTENT))):
        return None
    first = calls[0].arguments
    if (
        is_timed
        and len(calls) == 1
        and not first["content"]
        and (answer := time_answer(u, first["time_spec"]))
    ):
        return Reading([answer], parts=heard.parts, is_grounded=True)
    options = _options(pieces)
    calls = [each.given(**options) for each in calls]
    calls[-1] = calls[-1].model_copy(update={"unread": (*calls[-1].unread, *_stray_times(u, heard))})
    return Reading(
        calls, lambda: say_setting(u, calls), heard.parts, is_guess=is_a_plan, lacks_a_slot=not is_timed
    )


def _calls(
    u: Utterance, errand: Errand, first: Errand, previous: FunctionCall | None, *, is_alone: bool
) -> list[FunctionCall]:
    when = words_of(errand.pieces, WHEN) or [_POMODORO] * ("番茄钟" in u.folded)
    events = [time.text for each in (errand, first) for piece in each.tagged(CONTENT) for time in piece.times]
    if previous and all(role_of(words, u.now) == "lead" for words in when):
        when = [*(words for words in words_of(first.pieces, WHEN) if role_of(words, u.now) != "lead"), *when]
    after = (previous and previous.arguments["time_spec"]) or ""
    timing = read_timing(
        when, u.now, workdays=u.workdays, context=u.text, about=list(dict.fromkeys(events)), after=after
    )
    who, content = _people_and_content(u, errand, is_alone=is_alone)
    if previous and not who and not any(re.search("[醒叫喊]我", piece.gap) for piece in errand.pieces):
        who = previous.arguments.get("who", [])
    options: dict[str, object] = {"who": who} if who not in ([], ["我"]) else {}
    unread = timing.unread
    if unread and not any(_has_an_hour(u, alarm) for alarm in timing.alarms):
        # It hangs on an event, such as the end of work, whose hour only the member knows.
        content, options["ask_hour"] = "".join(unread) + content, True
        unread = tuple(words for words in unread if re.search("[每逢]", words))
    calls = [
        call("reminder_set", time_spec=alarm.spec or None, content=content, **options, **_lead(alarm))
        for alarm in timing.alarms or [Alarm("")]
    ]
    return [*calls[:-1], calls[-1].model_copy(update={"unread": unread})]


def _has_an_hour(u: Utterance, alarm: Alarm) -> bool:
    value = u.parse(alarm.spec)
    return isinstance(value, Instant) or (isinstance(value, Repeat) and value.time_said)


def _lead(alarm: Alarm) -> dict[str, object]:
    if alarm.lead_minutes is None:
        return {"ask_lead": True}
    return {"lead_minutes": alarm.lead_minutes} if alarm.lead_minutes else {}


def _people_and_content(u: Utterance, errand: Errand, *, is_alone: bool) -> tuple[list[str], str]:
    names, contents = words_of(errand.pieces, PERSON), errand.tagged(CONTENT)
    for at, piece in enumerate(contents):
        # The reader cannot know a group's nicknames, and takes one after the verb for the errand.
        if not names and re.search("(?:提醒|叫|喊|通知|催)(?:一?下)?$", piece.gap):
            known = (name for name in u.known_names() if len(name) > 1 and piece.words.startswith(name))
            if name := max(known, key=len, default=""):
                names, contents[at] = [name], replace(piece, words=piece.words.removeprefix(name))
    tagged = [piece for piece in errand.pieces if piece.tag in (PERSON, CONTENT, TAKEN_BACK)]
    for mention, span in u.mentions if is_alone else ():
        if span is None or not any(piece.start <= span[0] < piece.end for piece in tagged):
            names.append(f"@{mention.name}")
    names = [name for name in names if name not in PRONOUNS] or names
    content = _content(u, contents, is_alone=is_alone) or "起床" * bool(re.search("[叫喊唤弄]醒", u.folded))
    for mention, _ in u.mentions:
        content = content.replace(f"@{mention.name}", mention.name)
    return list(dict.fromkeys("我" if fold(name) in SELF_WORDS else name for name in names)), content


def _content(u: Utterance, pieces: list[Piece], *, is_alone: bool) -> str:
    if is_alone and len(pieces) > 1 and ("【" in u.text or pieces[-1].end - pieces[0].start > _PASTED):
        return u.text[pieces[0].start : pieces[-1].end].strip(PUNCTUATION)
    return "，".join(piece.words for piece in pieces if piece.words)


def _options(pieces: list[Piece]) -> dict[str, object]:
    options: dict[str, object] = {"group": next(iter(words_of(pieces, GROUP)), "")}
    if insisting := fold("，".join(words_of(pieces, INSISTING))):
        gaps = [
            int(length.length.total_seconds()) // 60
            for length in find_durations(insisting.replace("每小", "1小"))
        ]
        counts = [
            parse_number(count) for count in re.findall(rf"({NUMBER})[次遍]", insisting) if count != "一"
        ]
        options |= {
            "insist": True,
            "insist_minutes": gaps and gaps[-1],
            "insist_times": counts and counts[-1],
        }
    return {name: value for name, value in options.items() if value}


def _stray_times(u: Utterance, heard: Heard) -> list[str]:
    """The times that set nothing, unless the reader is sure that they only describe the errand."""
    stray = []
    for part in heard.parts:
        if part.tag not in (CONTENT, UNTAGGED):
            continue
        for time in u.times_in(part.start, part.end):
            describes = part.confidence > _SURE_OF_A_TAG or u.folded.startswith("的", time.span[1])
            if not describes or (isinstance(time.value, Repeat) and part.tag == UNTAGGED):
                stray.append(time.text)
    return stray
