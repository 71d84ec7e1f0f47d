"""A thing that is due so long after it was last done."""

import re

from chinese import Day, Instant, Repeat, find_durations, parse_time
from chinese.patterns import lazy_pattern
from function_calls.features.reminders.readings.pieces import CLOCK, CONTENT, WHEN, trimmed
from function_calls.spec import call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()

LAST_TIME = "l"
_POSSIBLE = 0.05
_LONGEST = 100
_ERRAND = lazy_pattern("(?:(?!刚|上[次回]|[今昨前][天儿早晚]|从|按|到[时期点])[^，,。；; ])*")
_ONCE = lazy_pattern("^[得要就]|提醒(?:一下)?我?|[叫喊]我|一[次回个副遍盘]|[次回]|^一(?=.$)")


@rules.hears("habit.cycle", "reminder.set")
def cycle(u: Utterance, heard: Heard) -> Reading | None:
    if u.intents.get("habit.cycle", 0) < _POSSIBLE or len(u.text) > _LONGEST or u.mentions:
        return None
    is_a_plain_request = heard.intent != "habit.cycle"
    heard = Heard(u, "habit.cycle")
    said, every = _interval(heard)
    if not every or not (content := _errand(heard, said)):
        return None
    days = (*heard.words(LAST_TIME), *(time.text for time in u.times if not CLOCK.search(time.text)))
    days = tuple(words for words in days if words not in said and _is_past(u, words))
    last = next(iter(days), "今天" if "刚" in u.folded else None)
    if not last and is_a_plain_request and not re.search("[完实际重新]{1,2}.{0,4}[算计推]", u.folded):
        return None
    hour = next((t.text for t in u.times if CLOCK.search(t.text) and t.text not in (said, last)), "")
    is_used = isinstance(u.parse(every + hour), Repeat)
    setting = call("reminder_cycle", content=content, every=every + hour * is_used, last=last)
    return Reading(
        [setting.model_copy(update={"unread": () if is_used else (hour,)})],
        lambda: f"{every}提醒你「{content}」，从做完那天算",
        heard.parts,
        is_grounded=bool(last),
    )


def _interval(heard: Heard) -> tuple[str, str]:
    """As it was said, and as a repeat of two days or more. 每隔十天 is ten days after, whatever else it may mean."""
    u = heard.utterance
    repeats = (time.text for time in u.times if isinstance(time.value, Repeat))
    lengths = (u.text[slice(*length.span)] for length in find_durations(u.folded))
    for words in (*repeats, *heard.words(WHEN), *lengths):
        repeat = u.parse(every := "每" + re.sub("^每?隔?", "", words))
        if (
            isinstance(repeat, Repeat)
            and not repeat.step_seconds
            and (repeat.unit, repeat.every) != ("day", 1)
        ):
            return words, every
    return "", ""


def _errand(heard: Heard, interval: str) -> str:
    """The thing comes before the interval and its verb after: 滤芯半年换一次, 鱼缸七天换次水."""
    text, thing = heard.utterance.text, trimmed("".join(heard.words(CONTENT)[:1]))
    following = _ERRAND.match(text, text.index(interval) + len(interval))
    verb = _ONCE.sub("", following[0]) if following else ""
    if thing in verb or verb in thing:
        return max(thing, verb, key=len)
    return verb + thing if len(verb) == 1 else thing + verb


def _is_past(u: Utterance, words: str) -> bool:
    value = parse_time(words, u.now, "past")
    day = value.day if isinstance(value, Day) else value.at.date() if isinstance(value, Instant) else None
    return day is not None and day <= u.now.date()
