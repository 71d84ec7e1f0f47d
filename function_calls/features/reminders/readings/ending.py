"""Follow-ups that stop a reminder, for good or for a while, and questions about what is set."""

import re

from chinese import NUMBER, Day, DayRange, Instant, find_durations, parse_number
from function_calls.features.reminders.readings.changing import about
from function_calls.features.reminders.readings.picking import Arguments, Pick, follows_a_push, picks
from function_calls.features.reminders.readings.pieces import REFERENCE, WHEN, pieces_of, words_of
from function_calls.features.reminders.readings.senders import loosely
from function_calls.spec import FunctionCall, call
from function_calls.understanding.clauses import JOINTS
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import asks_about_the_day

rules = Rules()

_FOR_GOOD = "以后|今后|往后|再也|永远|彻底|删"
_VERBS = {"skip": "跳过", "pause": "暂停", "resume": "恢复"}


@rules.hears("followup.cancel", listens=after_the_bot_spoke)
def cancel(u: Utterance, heard: Heard) -> Reading:
    found = picks(heard, pieces_of(heard))
    creators = {reminder.creator for pick in found for reminder in pick.reminders}
    if (not creators or u.message.sender in creators) and (about_a_sender := loosely(u)):
        return about_a_sender
    return about(heard, found, [_cancelling(u, heard, pick) for pick in found], lambda name: f"取消{name}")


def _cancelling(u: Utterance, heard: Heard, pick: Pick) -> FunctionCall:
    arguments, is_for_good = dict(pick.arguments), re.search(_FOR_GOOD, u.folded)
    if name := _on_its_rota(u, pick):
        arguments["keyword"] = name + pick.reminders[0].content
    if re.search("[醒叫喊催]我(?![爸妈们])", heard.frame):
        arguments["leaving"] = True
    if "all" in arguments and re.search("本群|这个群|群里|全群|所有人", u.folded):
        arguments["whole_group"] = True
    if (
        any(reminder.schedule.repeat for reminder in pick.reminders)
        and "when" not in arguments
        and not is_for_good
    ):
        # A day in the reason spares the repeat, since skipping too little does less harm than ending it.
        days = (
            t
            for t in u.times
            if isinstance(t.value, Day | DayRange) or (isinstance(t.value, Instant) and t.value.day_said)
        )
        if day := next(days, None):
            arguments["when"] = day.text
    if (
        follows_a_push(u)
        and not is_for_good
        and "when" not in arguments
        and re.search("[叫喊催响]|提醒我?了", heard.frame)
    ):
        arguments["enough"] = True
    return call("reminder_delete", **arguments)


def _on_its_rota(u: Utterance, pick: Pick) -> str:
    """The name of one who takes turns, if the message has it. It is then about them, and not the whole rota."""
    rotas = (reminder for reminder in pick.reminders if reminder.schedule.rota)
    return next(
        (name for r in rotas for name in r.people.values() if name in u.text and name not in r.content), ""
    )


@rules.hears("followup.skip", "followup.pause", "followup.resume", listens=after_the_bot_spoke)
def rest(u: Utterance, heard: Heard) -> Reading:
    action = heard.intent.partition(".")[2]
    if not u.message.to_bot and u.match("继续"):  # People say that to each other all day.
        return Reading([])
    if action == "skip" and any(_on_its_rota(u, pick) for pick in picks(heard, pieces_of(heard))):
        return Reading([])
    # Cancelling on a named day is the same thing.
    if u.times and (action == "skip" or (action == "pause" and re.search("一[次回]", u.folded))):
        return cancel(u, Heard(u, "followup.cancel"))
    pieces = pieces_of(heard)
    found, said = picks(heard, pieces), "".join(words_of(pieces, WHEN))
    times = [time.text for piece in pieces if piece.tag == WHEN for time in piece.times]
    arguments: Arguments = {"action": action}
    if count := re.search(f"({NUMBER})[次回]", said):
        arguments |= {"action": "skip", "times": parse_number(count[1])}
    elif times and (action == "resume" or re.search("到|恢复|再|开始", u.folded)):
        arguments |= {"action": "pause", "until": times[-1]}
    elif times:
        arguments["when"] = times[0]
    elif days := sum(length.length.days for length in find_durations(said)):
        arguments |= {"action": "pause", "days": days}
    calls = [call("reminder_update", **pick.arguments | arguments) for pick in found]
    return about(heard, found, calls, lambda name: f"{_VERBS[action]}{name}")


@rules.hears("followup.list", "agenda.ask")
def listing(u: Utterance, heard: Heard) -> Reading | None:
    if asks_about_the_day(u):
        return None
    heard = Heard(u, "followup.list")
    references = [piece for piece in pieces_of(heard) if piece.tag == REFERENCE]
    times = [time.text for piece in references for time in piece.times]
    keyword = next((piece.words for piece in references if not piece.times), "")
    keyword = re.sub("所有|全部|本群|群里|下一?个|的$", "", keyword)
    is_own = "我" in re.sub("告诉我|[给帮]我|我想", "", heard.frame)
    listed = call("reminder_list", date=next(iter(times), None), keyword=keyword, own=is_own)
    is_a_further_request = u.folded.startswith(JOINTS) and bool(
        re.search("[看查列].*(?:提醒|闹钟)", u.folded)
    )
    return Reading([listed], parts=heard.parts, stands_alone=is_a_further_request)
