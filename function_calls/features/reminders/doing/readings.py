"""Word that a thing was done, and questions about it. Where no reminder fits, there is no reading."""

import re
from dataclasses import replace
from datetime import timedelta

from chinese import Day, DayRange, Instant, fold
from function_calls.features.reminders.handlers.matching import in_quote
from function_calls.features.reminders.readings.changing import about
from function_calls.features.reminders.readings.ending import cancel
from function_calls.features.reminders.readings.picking import follows_a_push, just_discussed, picks, quoted
from function_calls.features.reminders.readings.pieces import CONTENT, PERSON, pieces_of
from function_calls.features.reminders.tracked import KIN, VERBS, Deed, Tracked, says_more, verbs_differ
from function_calls.people import PRONOUNS, SELF_WORDS
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.references import mentioned
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_for_a_person
from services.reminders import ANSWER_TOPIC, Reminder
from storage.identity import EVERYONE

rules = Rules()

_LONGEST_ANSWER = 12
_LONGEST_REPORT = 60
_LIKELY = 0.3
_FEW = 3
"""Without a mention of the bot, answers to a push for more people than this are left alone."""
_LATELY = timedelta(days=1)
_SEEN = "收到[了啦]?|知道[了啦]|晓得了|看到了"
_NOT_DONE = "[没不未](?![用要必消])|忘了(?![说回告])|[等待]一?[会下]|一会|马上|准备|就去|该(?!事|提醒|[项条])|(?<![不需])要"
_VIEWS = {"habit.tally": "tally", "habit.streak": "streak"}


def tracked_in(u: Utterance) -> Tracked | None:
    return next((item.thing for item in u.items() if isinstance(item.thing, Tracked)), None)


def _deed(heard: Heard) -> Deed:
    """A mention, a nickname or a word for a relative is the person, whatever the tagger made of it."""
    u = heard.utterance
    people = [f"@{mention.name}" for mention, span in u.mentions if span]
    people += [name for name in u.known_names() if len(name) > 1 and fold(name) in u.folded]
    people += re.findall(KIN, u.folded)
    people += [words for words in heard.words(PERSON) if words not in PRONOUNS]
    person = next(iter(people), "")
    thing, words = "".join(heard.words(CONTENT)), u.text
    for name in (*people, *(time.text for time in u.times)):
        thing, words = thing.replace(name, ""), words.replace(name, "")
    words = re.sub("连续|还[有没是]|打[勾卡]|开始", "", words)
    if not thing and (tracked := tracked_in(u)):
        thing = tracked.named_in(words)
    return Deed(thing, person, words)


def day_said(u: Utterance) -> str | None:
    return next((time.text for time in u.times if isinstance(time.value, Day | DayRange | Instant)), None)


@rules.overheard(after_the_bot_spoke)
def heard_it(u: Utterance) -> FunctionCall | None:
    """A push that waits for an answer takes any short assent, and any other push takes 收到."""
    if is_for_a_person(u):
        return None
    if not u.topic(ANSWER_TOPIC):
        pushed = _just_pushed(u) if u.match(_SEEN) and u.question is None else []
        return call("reminder_done", ids=[r.id for r in pushed], seen=True) if pushed else None
    if u.match(f"{_SEEN}|1|(?:别|不用)再?[叫喊催]了"):
        return call("reminder_done", seen=True)
    is_plain = len(u.text) <= _LONGEST_ANSWER and not (
        u.asks or u.times or re.search("[没不未](?!用)", u.folded)
    )
    if not is_plain:
        return None
    agrees, did = u.intents["assent"] + u.intents["thanks"], _odds_of_done(u)
    if agrees > max(_LIKELY, did):
        return call("reminder_done", seen=True)
    deed = _deed(Heard(u, "habit.did"))
    is_bare = not (deed.thing or _names_another(deed) or re.search(_NOT_DONE, u.folded))
    return _to_the_insisting(u, deed) if is_bare and agrees + did > _LIKELY else None


def _to_the_insisting(u: Utterance, deed: Deed) -> FunctionCall:
    """Word of something else shows that the member is there, and is no record of this."""
    pushed = [r for r in tracked.at_hand if r.insistence and r.fired] if (tracked := tracked_in(u)) else []
    return call("reminder_done", seen=bool(deed.thing) or all(verbs_differ(deed, r) for r in pushed))


def _names_another(deed: Deed) -> bool:
    return bool(deed.person) and fold(deed.person) not in SELF_WORDS


def _odds_of_done(u: Utterance) -> float:
    return sum(u.intents.get(intent, 0) for intent in ("followup.done", "habit.did", "note.did"))


def _just_pushed(u: Utterance) -> list[Reminder]:
    """The sender's, whose push this message follows or quotes."""
    if not follows_a_push(u) or (tracked := tracked_in(u)) is None:
        return []
    quote, ids = quoted(u).get("quoted"), just_discussed(u, however_long_ago=u.message.to_bot).get("ids", [])
    pushed = in_quote(tracked.current, quote) if quote else [r for r in tracked.current if r.id in ids]
    own = [r for r in pushed if r.is_aimed_at(u.message.sender) or not u.message.chat.is_group]
    return own if u.message.to_bot else [r for r in own if _is_a_habit_of_a_few(r)]


def _is_a_habit_of_a_few(reminder: Reminder) -> bool:
    targets, schedule = reminder.targets, reminder.schedule
    is_for_a_few = schedule.rota or (len(targets) <= _FEW and EVERYONE not in targets)
    return bool((schedule.repeat or schedule.echo_of) and is_for_a_few)


@rules.hears("followup.done", "habit.did", "note.did", listens=after_the_bot_spoke)
def done(u: Utterance, heard: Heard) -> Reading | None:
    if is_for_a_person(u) or len(u.text) > _LONGEST_REPORT * 4 or (tracked := tracked_in(u)) is None:
        return None
    tagged = Heard(u, "habit.did")
    deed = _deed(tagged)
    if u.asks or re.search(_NOT_DONE, tagged.frame.rpartition("了")[0] or tagged.frame):
        return None
    said = {"who": deed.person, "on": day_said(u), "early": "提前" in u.folded and not u.times}
    options: dict[str, object] = {name: value for name, value in said.items() if value}
    names_another = _names_another(deed)
    is_a_follow_up = u.intents["followup.done"] >= _odds_of_done(u) / 2 or not deed.thing
    # People tell each other all day what they have done, so it is said to the bot or straight after its push.
    pushed = _just_pushed(u)
    found = _fitting(u, tracked, deed, pushed)
    if not u.message.to_bot or (pushed and not deed.thing and not names_another):
        is_bare = not (deed.thing or names_another)
        found = [r for r in pushed if r in found or (is_bare and not verbs_differ(deed, r))]
    if u.topic(ANSWER_TOPIC) and is_a_follow_up and not names_another and not (found and deed.thing):
        return Reading([_to_the_insisting(u, deed)], parts=tagged.parts, is_grounded=True, is_tracked=True)
    if not (deed.thing or deed.person or pushed):
        is_a_verb = u.match(f"我?(?:已经|刚刚?|提前)*[{VERBS}][过完好]?[了啦]")
        found = [r for r in found if is_a_verb and r.schedule.repeat]
    may_point_back = u.message.to_bot and is_a_follow_up and not (found and (names_another or pushed))
    if may_point_back and (follow_up := _as_a_follow_up(u, options, found)):
        return follow_up
    if not found or len(u.text) > _LONGEST_REPORT:
        return None
    return Reading(
        [call("reminder_done", ids=[reminder.id for reminder in found], **options)],
        lambda: f"把「{found[0].content[:20]}」算作已完成",
        tagged.parts,
        is_grounded=True,
        is_tracked=True,
        is_guess=all(r not in pushed and says_more(deed, r) for r in found),
    )


@rules.hears("list.tick", "task.done")
def done_like_a_list_item(u: Utterance, heard: Heard) -> Reading | None:
    """The reader cannot see whether 奶嘴买好啦 is about a list, a task or a reminder. The member's own things can."""
    named = mentioned(u.folded, [item for item in u.items() if item.is_current])
    is_ours = named and all(isinstance(item.thing, Reminder) for item in named)
    return done(u, heard) if is_ours and u.message.to_bot else None


def _fitting(u: Utterance, tracked: Tracked, deed: Deed, pushed: list[Reminder]) -> list[Reminder]:
    """Someone else's reminder needs their name, unless it is about a thing that anyone may see to."""
    lately = [r for r in tracked.ended if u.now - r.changed_at < _LATELY and r.schedule.at]
    is_named = _names_another(deed)
    for among in (tracked.current, lately):
        open_to_them = [
            r for r in among if is_named or tracked.is_own(r) or r.schedule.from_done or r.schedule.rota
        ]
        open_to_them = [r for r in open_to_them if not r.schedule.echo_of or r in pushed]
        shared = [r for r in open_to_them if r.schedule.from_done or r.schedule.rota]
        if found := tracked.fitting(deed, open_to_them) or (
            deed.thing and tracked.fitting(Deed(deed.thing, "", deed.words), shared)
        ):
            return found
    return []


def _as_a_follow_up(u: Utterance, options: dict[str, object], fitting: list[Reminder]) -> Reading | None:
    """By number, as 那个, several at once, or with a wish to hear no more of it."""
    heard = Heard(u, "followup.done")
    found = [pick for pick in picks(heard, pieces_of(heard)) if pick.reminders]
    is_once = all(reminder.schedule.at for pick in found for reminder in pick.reminders)
    says_both = found and is_once and re.search("删|取消|不用|[别甭]", heard.frame)
    if says_both and (cancelling := cancel(u, Heard(u, "followup.cancel"))).is_grounded:
        return cancelling
    if not found or (fitting and len(found) == 1):
        return None
    deed, tracked = _deed(Heard(u, "habit.did")), tracked_in(u)
    assert tracked is not None
    if len(found) == 1 and all(tracked.contradicts(deed, r) for r in found[0].reminders):
        return None
    calls = [call("reminder_done", ids=[r.id for r in pick.reminders], **options) for pick in found]
    # Word of another deed must not end a reminder unasked.
    found = [
        replace(p, is_guess=True) if all(verbs_differ(deed, r) for r in p.reminders) else p for p in found
    ]
    return about(heard, found, calls, lambda name: f"把{name}算作已完成")


@rules.hears("habit.ask", "habit.tally", "habit.streak", "note.when", "task.missing")
def history(u: Utterance, heard: Heard) -> Reading | None:
    if (tracked := tracked_in(u)) is None or len(u.text) > _LONGEST_REPORT:
        return None
    intent = max(("habit.ask", *_VIEWS), key=lambda each: u.intents.get(each, 0))
    tagged = Heard(u, intent)
    deed, view = _deed(tagged), _VIEWS.get(intent, "day")
    if not (deed.thing or deed.person or view != "day" or follows_a_push(u)):
        return None
    current = [r for r in tracked.current if not r.schedule.echo_of]
    current = [r for r in current if r.schedule.repeat or (view == "day" and (deed.thing or r.fired))]
    if _names_another(deed) and not tracked.fitting(deed, current):
        deed = replace(deed, person=tracked.as_its_creator_calls(deed.person))
    found = tracked.fitting(deed, current)
    kept = found or (tracked.fitting(deed, tracked.ended) if deed.thing else [])
    # Only a reminder can be missed, so nothing else could answer that.
    if not kept and not (heard.intent == "habit.tally" and "漏" in u.folded and not (current or deed.thing)):
        return None
    ids = [reminder.id for reminder in kept]
    asked = call("reminder_history", ids=ids, who=deed.person, date=day_said(u), view=view)
    reading = Reading([asked], lambda: "查这件事做了没有", tagged.parts, stands_alone=u.asks)
    if heard.intent == "task.missing":  # 房租交了吗 sounds like a question about a task, which comes first.
        return reading if deed.thing else None
    # A note may know more of a thing whose only reminder is still to come.
    is_tracked = any(reminder.schedule.repeat or reminder.fired for reminder in found)
    return replace(reading, is_grounded=is_tracked or not found, is_tracked=is_tracked)
