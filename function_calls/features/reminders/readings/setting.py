"""Requests for one reminder or several."""

import re

from chinese import NUMBER, Instant, Repeat, Unclear, find_durations, fold, parse_number
from chinese.patterns import lazy_pattern
from chinese.timing import Alarm, Timing, read_timing
from function_calls.features.reminders.readings.changing import (
    about_a_quoted_one,
    about_the_last,
    names_another_errand,
)
from function_calls.features.reminders.readings.errands import Errand, errands_in
from function_calls.features.reminders.readings.gists import say_setting
from function_calls.features.reminders.readings.pieces import (
    CONTENT,
    GROUP,
    INSISTING,
    PERSON,
    WHEN,
    Piece,
    pieces_of,
    trimmed,
    words_of,
)
from function_calls.features.reminders.readings.schedules import timings_of
from function_calls.features.reminders.readings.targets import people_in
from function_calls.features.reminders.readings.tidying import ASKS, tidied
from function_calls.features.reminders.rotas.asking import IN_TURN, rota_in
from function_calls.spec import FunctionCall, call
from function_calls.understanding.answering import time_answer
from function_calls.understanding.reader import UNTAGGED, Part
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, Cue, Utterance
from function_calls.understanding.words import times_outside

rules = Rules([Cue("reminder", "提醒|闹[钟铃]|[叫喊]醒?我|别忘|倒计时")])

MAX_REMINDERS = 10
_LEANS = lazy_pattern("[这那][几两三四五六七]?[天日]|这期间|当天|前一[天晚]|头一?天|到时")
"""Words that lean on a time in another clause."""
_ANY_VERB = lazy_pattern("[提醒叫喊催记忘设定订建加响钟程历说告知]|[a-z]")
_SPENT = lazy_pattern(
    r"[^,。 ]{0,12}花了[\d一二两三四五六七八九十百][^,。 ]{0,8}(?![^,。 ])(?<![时钟天月年])"
)
_TAUGHT = (
    rf"{TIME}提醒我(?![一们的和跟与爸妈哥姐弟妹爹娘爷奶老儿女孩媳先家那记想我])"
    r"(?P<errand>[^\W\d了啦嘛吗不没别忘谢怕你叫喊催提醒再每天周月前后到行好事改换]{2,8})"
)
_SURE_OF_THE_FORM = 0.9
_DECLINED = lazy_pattern("(?:不[用要必]|无需)[设定建加]个?(?:提醒|闹钟|日程)")
_PLAIN_FRAME = lazy_pattern("_提醒我_|提醒我__|_[叫喊催]我_,_")
"""A time, the verb and an errand, with nothing else: the form that the bot itself teaches."""
_PASTED = 50
"""Characters. A longer request for one reminder is kept whole, with the times in it."""
_DAY_MINUTES = 1440


@rules.hears("followup.snooze")
def another_errand(u: Utterance, heard: Heard) -> Reading | None:
    return request(u, Heard(u, "reminder.set")) if names_another_errand(u) else None


@rules.hears("reminder.set", "reminder.plan", "rota.set")
def request(u: Utterance, heard: Heard) -> Reading | None:
    if rota := _in_turns(u):
        return rota
    if heard.intent == "rota.set":  # Several names make any reminder look like a rota.
        if not ASKS.search(u.folded):
            return None
        heard = Heard(u, "reminder.set")
    return _as_taught(u, heard) or _as_tagged(u, heard)


def _in_turns(u: Utterance) -> Reading | None:
    """The same, whichever intent was heard. A single occasion has no turns, and is left to be a plain reminder."""
    if not IN_TURN.search(u.folded) or not (rota := rota_in(heard := Heard(u, "rota.set"))):
        return None
    pieces = [piece for piece in pieces_of(heard) if piece.tag == WHEN]
    when = words_of(pieces, WHEN)
    when += [
        time.text
        for time in times_outside(u, heard.tagged(WHEN))
        if not IN_TURN.search(u.folded, time.span[0] - 2, time.span[1])
    ]
    timing = read_timing(when, now=u.now, workdays=u.workdays, context=u.text)
    spec = timing.alarms[0].spec if timing.alarms else ""
    if len(timing.alarms) > 1 or (spec and not isinstance(u.parse(spec), Repeat)):
        return None
    insists = _options(tidied(Heard(u, "reminder.set"))) if re.search("[没不][回应理]", u.folded) else {}
    setting = rota.given(time_spec=spec or None, **insists, **_lead(timing.alarms[0]) if spec else {})
    setting = setting.model_copy(update={"unread": tuple(timing.unread)})
    return Reading(
        [setting],
        lambda: say_setting(u, [setting]),
        heard.parts,
        is_grounded=bool(spec),
        lacks_a_slot=not spec,
    )


def _as_taught(u: Utterance, heard: Heard) -> Reading | None:
    """A day and hour, 提醒我 and a few plain words leave nothing to tag, and most requests are like this."""
    match = u.match(_TAUGHT) if heard.intent == "reminder.set" and len(u.times) == 1 else None
    value = u.times[0].value if match else None
    if not (
        match
        and isinstance(value, Instant)
        and value.hour_said
        and u.folded.startswith(("今天", "明天", "后天"), u.start)
        and not u.mentions
    ):
        return None
    if u.intents[heard.intent] < _SURE_OF_THE_FORM or any(token.key in "LN" for token in u.tokens):
        return None
    reminder = call("reminder_set", time_spec=u.times[0].text, content=u.said(match, "errand"))
    parts = [
        Part(WHEN, *u.times[0].span),
        Part(UNTAGGED, u.times[0].span[1], match.start("errand")),
        Part(CONTENT, *match.span("errand")),
    ]
    return Reading([reminder], lambda: say_setting(u, [reminder]), parts, is_grounded=True)


def _as_tagged(u: Utterance, heard: Heard) -> Reading | None:
    pieces = tidied(heard)
    errands = errands_in(pieces, u.now)
    calls: list[FunctionCall] = []
    timings, unused = timings_of(heard, errands[: MAX_REMINDERS + 1])
    for errand, timing in zip(errands, timings, strict=False):
        calls += _calls(u, errand, timing, calls[-1] if calls else None, is_alone=len(errands) == 1)
    time_spec, content = calls[0].arguments["time_spec"], calls[0].arguments["content"]
    is_timed = all(each.arguments["time_spec"] and "ask_hour" not in each.arguments for each in calls)
    is_a_plan = heard.intent == "reminder.plan"
    if len(calls) > MAX_REMINDERS or (is_a_plan and not (is_timed and content)):
        return None
    if any(
        piece.tag == CONTENT and _DECLINED.search(u.folded, piece.end - 2, piece.end + 4) for piece in pieces
    ):
        return None
    if time_spec and not content and (answer := time_answer(u, time_spec)):
        return Reading([answer], parts=heard.parts, is_grounded=True)
    if not content and (follow_up := about_the_last(u)):
        return follow_up
    if requoted := about_a_quoted_one(u, content):
        return requoted
    calls = [each.given(**_options(pieces)) for each in calls]
    unread = (*calls[-1].unread, *unused, *_SPENT.findall(u.folded[: _PASTED * 2]))
    calls[-1] = calls[-1].model_copy(update={"unread": unread})
    return Reading(
        calls,
        lambda: say_setting(u, calls),
        heard.parts,
        is_grounded=is_timed and not is_a_plan and bool(_PLAIN_FRAME.fullmatch(heard.frame)) and not u.asks,
        is_guess=is_a_plan or _may_not_be_asked(u, heard, is_timed=is_timed),
        lacks_a_slot=not is_timed or [type(time.value) for time in u.times] == [Unclear],
        stands_alone=bool(content) and not (is_a_plan or _LEANS.search(u.folded)),
    )


def _may_not_be_asked(u: Utterance, heard: Heard, *, is_timed: bool) -> bool:
    """A line with neither a verb nor an hour may be a forwarded notice, and a missing time may lie in a quote."""
    has_an_hour = re.search("[点:时钟分秒]", fold("".join(heard.words(WHEN))))
    is_a_question = u.folded.rstrip("?").endswith("吗") and not heard.tagged(CONTENT)
    is_a_memory = u.folded.startswith("记得", u.start) and any(token.key == "B" for token in u.tokens)
    if not has_an_hour and (
        is_a_question or is_a_memory or not (_ANY_VERB.search(heard.frame) or "番茄钟" in u.folded)
    ):
        return True
    return not is_timed and u.message.quote is not None


def _calls(
    u: Utterance, errand: Errand, timing: Timing, previous: FunctionCall | None, *, is_alone: bool
) -> list[FunctionCall]:
    who, contents = people_in(u, errand.pieces, is_alone=is_alone)
    content = _content(u, contents, is_alone=is_alone)
    if previous and not who and not any(re.search("[醒叫喊]我", piece.gap) for piece in errand.pieces):
        who = previous.arguments.get("who", [])
    options: dict[str, object] = {"who": who} if who not in ([], ["我"]) else {}
    unread = timing.unread
    needs_an_hour = unread or any((alarm.lead_minutes or 0) % _DAY_MINUTES for alarm in timing.alarms)
    if needs_an_hour and not any(_has_an_hour(u, alarm) for alarm in timing.alarms):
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


def _content(u: Utterance, pieces: list[Piece], *, is_alone: bool) -> str:
    if is_alone and pieces and ("【" in u.text or pieces[-1].end - pieces[0].start > _PASTED):
        is_last = not ASKS.search(u.folded, pieces[-1].end) and not u.times_in(pieces[-1].end, len(u.text))
        content = trimmed(u.text[pieces[0].start : len(u.text) if is_last else pieces[-1].end])
    else:
        content = "，".join(filter(None, (re.sub("^的(?![士确])", "", piece.words) for piece in pieces)))
    for mention, _ in u.mentions:
        content = content.replace(f"@{mention.name}", mention.name)
    return content or "起床" * bool(re.search("[叫喊唤弄]醒|起床", u.folded))


def _options(pieces: list[Piece]) -> dict[str, object]:
    groups = (re.match(".*群", piece.words) for piece in pieces if piece.tag in (GROUP, PERSON))
    options: dict[str, object] = {"group": next((group[0] for group in groups if group), "")}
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
