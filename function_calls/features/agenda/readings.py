"""From what members say to calls. Every value is a span of the grammar, so no tagger is needed."""

import re

from chinese import Day, DayRange, Instant, Repeat, TimeExpression
from chinese.patterns import lazy_pattern
from function_calls.arguments import days_of
from function_calls.people import EVERYONE_WORDS
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import LONGEST_QUERY, asks_about_the_day, is_member, members_named
from services.reminders import REMINDER_TOPIC, Reminder

rules = Rules()

_FREE = lazy_pattern("[空闲]|有没?有?时间|忙[不吗么]|多忙|走得开|冲突|撞车|满[不了]")
_EVERYONE = lazy_pattern("|".join((*EVERYONE_WORDS, "[本全]群|群里|咱家|家里|店里|团队")))
_OWN = lazy_pattern("(?<![给帮诉发跟])[我俺](?![们想说])")
_SIDE = lazy_pattern("[之以]?([前后])(?![天儿晌])")
_BRIEF = "晨报|日程简报"
_SETS = lazy_pattern("开[启通个]|订|设|定时|以后|每")
_IF_EMPTY = lazy_pattern(
    "(?:没有?(?:什么|啥)?(?:事|安排|日程)|没有|空的)[^,]{0,6}?,?(?:(?P<still>也|照)|[别不甭]|算了)|有(?:事|安排)[才再]"
)
_RENEWS = lazy_pattern("重置|重新|换")
_CLOSES = lazy_pattern("取消|关[闭了掉]|停|作废|失效|[撤注]销|删|退订|不[要用想]|别再?同步")
_FEED_GISTS = {"open": "一个日历订阅链接", "renew": "换一个日历订阅链接", "close": "取消日历订阅"}


@rules.hears("agenda.ask", "followup.list")
def asking(u: Utterance, heard: Heard) -> Reading | None:
    return _asking(u) if asks_about_the_day(u) else None


def _asking(u: Utterance) -> Reading | None:
    if len(u.text) > LONGEST_QUERY:
        return None
    free = bool(_FREE.search(u.folded))
    when = "、".join(_with_its_side(u, time) for time in u.times if not isinstance(time.value, Repeat))
    return Reading(
        [call("agenda_query", date=when, who=_who(u, or_group=not free), free=free)], stands_alone=False
    )


def _with_its_side(u: Utterance, time: TimeExpression) -> str:
    side = _SIDE.match(u.folded, time.span[1])
    return f"{time.text}之{side[1]}" if side else time.text


def _who(u: Utterance, *, or_group: bool) -> str:
    """In a group, a question that names nobody is about everyone."""
    if not u.message.chat.is_group:
        return ""
    named = [name for name in members_named(u, "安排|日程") if is_member(u, name)]
    if len(named) > 1 or _EVERYONE.search(u.folded):
        return "大家"
    return named[0] if named else "大家" if or_group and not _OWN.search(u.folded) else ""


@rules.add
def another_day(u: Utterance) -> FunctionCall | None:
    topic = u.latest_topic(REMINDER_TOPIC)
    if not (topic and "agenda" in topic.data and u.match(rf"那?{TIME}的?呢\??")) or len(u.times) != 1:
        return None
    asked, [time] = topic.data["agenda"], u.times
    # 下午呢 stays on the day that was just asked about.
    earlier = u.parse(asked["date"])
    days = days_of(earlier) if earlier else None
    keeps_day = isinstance(time.value, Instant) and not time.value.day_said
    day = f"{days.first} " if keeps_day and days and days.first == days.last else ""
    return call("agenda_query", **asked | {"date": day + time.text})


@rules.add
def brief_now(u: Utterance) -> FunctionCall | None:
    match = u.match(f"(?P<all>本群)?(?:{_BRIEF})(?P<quiet>[, ]*没事就?[别不]发)?")
    if match is None or (match["quiet"] and _briefs(u)):
        return None
    return call("agenda_brief", who="大家" * bool(match["all"]), quiet=bool(match["quiet"]))


@rules.add
def brief_off(u: Utterance) -> list[FunctionCall]:
    if not u.match(f"(?:关闭|关掉|关了|停掉|停止|退订|取消)(?:{_BRIEF})|把?(?:{_BRIEF})(?:关|停)[掉了]了?"):
        return []
    return [call("reminder_delete", ids=[push.id]) for push in _briefs(u)] or [
        call("reminder_delete", keyword="晨报")
    ]


@rules.hears("agenda.brief", listens=after_the_bot_spoke)
def brief(u: Utterance, heard: Heard) -> Reading | None:
    if_empty, is_named = _IF_EMPTY.search(u.folded), re.search(_BRIEF, u.folded)
    quiet = bool(if_empty and not if_empty["still"])
    when = _schedule(u)
    if if_empty and not when and (is_named or _briefs(u)):
        changing = call("agenda_brief_set", quiet=quiet, changing=True)
        gist = f"让晨报在没有安排的日子{'不发' if quiet else '也发'}"
        return Reading([changing], gist=lambda: gist, is_grounded=bool(_briefs(u)))
    if not u.message.to_bot or len(u.text) > LONGEST_QUERY:
        return None
    about = {"date": _subject(u, when), "who": _who(u, or_group=not re.search("[我俺]", u.folded))}
    if when or _SETS.search(u.folded):
        setting = call("agenda_brief_set", time_spec=when or None, quiet=quiet, **about)
        return Reading(
            [setting],
            gist=lambda: f"{when or '定时'}推送安排和天气{'，没事不发' * quiet}",
            lacks_a_slot=not when,
        )
    return Reading([call("agenda_brief", **about)]) if is_named else None if if_empty else _asking(u)


def _schedule(u: Utterance) -> str:
    """A repeat and its hour may be said apart."""
    repeat = next((time for time in u.times if isinstance(time.value, Repeat)), None)
    hour = next((t.text for t in u.times if isinstance(t.value, Instant) and t.value.hour_said), "")
    if repeat is None:
        # A brief comes every day, unless one day was named.
        value = u.parse(hour)
        return f"每天{hour}" if isinstance(value, Instant) and not value.day_said else hour
    if hour and not re.search("[点:]", repeat.text):
        return repeat.text + hour if isinstance(u.parse(repeat.text + hour), Repeat) else repeat.text
    return repeat.text


def _subject(u: Utterance, when: str) -> str:
    """The days that it tells of; empty for the day on which it comes."""
    once = u.parse(when)
    own_day = once.at.date() if isinstance(once, Instant) else u.now.date()
    others = (
        time.text
        for time in u.times
        if isinstance(time.value, DayRange) or (isinstance(time.value, Day) and time.value.day > own_day)
    )
    return next(others, "")


def _briefs(u: Utterance) -> list[Reminder]:
    """The sender's own, in this chat."""
    pushes = (item.thing for item in u.items() if item.is_current and isinstance(item.thing, Reminder))
    own = (push for push in pushes if (push.creator, push.chat) == (u.message.sender, u.message.chat))
    return [push for push in own if push.call and push.call["name"] == "agenda_brief"]


@rules.add
def feed_by_name(u: Utterance) -> FunctionCall | None:
    return _feed(u) if u.match("(?:取消|关闭|重置|开启)?(?:日历订阅|订阅日历)") else None


@rules.hears("agenda.feed")
def feed(u: Utterance, heard: Heard) -> Reading:
    asked = _feed(u)
    return Reading([asked], gist=lambda: _FEED_GISTS[asked.arguments["action"]])


def _feed(u: Utterance) -> FunctionCall:
    action = "renew" if _RENEWS.search(u.folded) else "close" if _CLOSES.search(u.folded) else "open"
    return call("agenda_feed", action=action)
