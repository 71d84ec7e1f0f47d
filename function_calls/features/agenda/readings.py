"""From what members say to calls. Every value is a span of the grammar, so no tagger is needed."""

import re

from chinese import Day, DayRange, Instant, Repeat, TimeExpression
from chinese.patterns import lazy_pattern
from chinese.timing import read_timing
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
_ASKS_WHAT_IS_ON = lazy_pattern("排了?些?[啥什]|[啥么](?:安排|日程)|我.{0,6}[有得]空[不吗没]")
_EVERYONE = lazy_pattern("|".join((*EVERYONE_WORDS, "[本全]群|群里|咱家|家里|店里|团队")))
_OWN = lazy_pattern("(?<![给帮诉发跟])[我俺](?![们想说])")
_SIDE = lazy_pattern("[之以]?([前后])(?![天儿晌])")
_BRIEF = "晨报|日程简报"
_TELLS_OF = lazy_pattern(f"{_BRIEF}|安排|[日行]程|概览|事情?|活儿?|[干做办][啥什]么?")
_AFTER_A_SUBJECT = lazy_pattern("[的有都要得还啥什干]|安排|[日行]程|概览|晨报")
_SETS = lazy_pattern("开[启通个]|订|设|定时|以后|每")
_IF_EMPTY = lazy_pattern(
    "(?:没有?(?:什么|啥)?(?:事|安排|日程)|没有|空的)[^,]{0,6}?,?(?:(?P<still>也|照)|[别不甭]|算了)|有(?:事|安排)[才再]"
)
_WHAT_IS_ON = (
    f"[我俺]?{TIME}[我俺]?的?[都还]?(?:(?:有|安?排了)些?(?:啥|什么)(?:要?[搞做]|活动)?|有?些?(?:啥|什么)(?:计划|打算)"
    "|(?:安排|[日行]程)(?:给我)?[过捋理念报说]一?[下遍])"
)
_AM_I_FREE = f"(?:[^你提醒叫记]{{2,12}}?[, ]?)?(?:[我俺]{TIME}|{TIME}[我俺])还?(?:[有得]空|有时间)[不吗没么]"
_SURELY_ANOTHERS = 0.7
_RENEWS = lazy_pattern("重置|重新|换")
_CLOSES = lazy_pattern("取消|关[闭了掉]|停|作废|失效|[撤注]销|删|退订|不[要用想]|别再?同步")
_FEED_GISTS = {"open": "一个日历订阅链接", "renew": "换一个日历订阅链接", "close": "取消日历订阅"}


@rules.hears("agenda.ask", "followup.list")
def asking(u: Utterance, heard: Heard) -> Reading | None:
    return _asking(u) if asks_about_the_day(u) else None


@rules.add
def plainly_asked(u: Utterance) -> Reading | None:
    """A period and a question about it. Answering changes nothing, so it need not be offered first."""
    if not u.match(f"(?:{_WHAT_IS_ON}|{_AM_I_FREE})[啊呀]?\\??") or len(u.times) != 1:
        return None
    rivals = (
        odds for intent, odds in u.intents.items() if intent.startswith(("work.", "task.", "reminder."))
    )
    return None if sum(rivals) > _SURELY_ANOTHERS else _asking(u)


def _asking(u: Utterance) -> Reading | None:
    if len(u.text) > LONGEST_QUERY:
        return None
    free = bool(_FREE.search(u.folded))
    when = "、".join(_with_its_side(u, time) for time in u.times if not isinstance(time.value, Repeat))
    return Reading(
        [call("agenda_query", date=when, who=_who(u, or_group=not free), free=free)],
        gist=lambda: f"看看{when or '今天'}{'有没有空' if free else '的安排'}",
        is_grounded=bool(
            when and _ASKS_WHAT_IS_ON.search(u.folded) and not re.search("[你您他她]", u.folded)
        ),
        stands_alone=False,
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
    subject = next((time for time in u.times if _is_subject(u, time)), None)
    timing = read_timing(_schedule_words(u, subject), u.now, workdays=u.workdays, context=u.text)
    specs = [_daily(u, alarm.spec) for alarm in timing.alarms if alarm.spec]
    if if_empty and not any(re.search("[点:早晚]", spec) for spec in specs) and (_briefs(u) or not specs):
        changing = call("agenda_brief_set", quiet=quiet, changing=True)
        gist = f"让晨报在没有安排的日子{'不发' if quiet else '也发'}"
        is_meant = is_named or _briefs(u)
        return Reading([changing], gist=lambda: gist, is_grounded=bool(_briefs(u))) if is_meant else None
    # Without a word for what is on, it is some other push, or a reminder.
    if not (u.message.to_bot and _TELLS_OF.search(u.folded)) or len(u.text) > LONGEST_QUERY:
        return None
    who = _who(u, or_group=not re.search("[我俺]", u.folded))
    if not (specs or _SETS.search(u.folded)):
        return (
            Reading([call("agenda_brief", date=_date(u, subject, ""), who=who)]) if is_named else _asking(u)
        )
    calls = [
        call("agenda_brief_set", time_spec=spec or None, date=_date(u, subject, spec), who=who, quiet=quiet)
        for spec in specs or [""]
    ]
    calls[-1] = calls[-1].model_copy(update={"unread": timing.unread})
    gist = f"{'、'.join(specs) or '定时'}推送安排和天气{'，没事不发' * quiet}"
    return Reading(calls, gist=lambda: gist, lacks_a_slot=not specs)


def _is_subject(u: Utterance, time: TimeExpression) -> bool:
    """The 明天 of 明天的安排 says what a brief tells of, and not when it comes."""
    return isinstance(time.value, Day | DayRange) and bool(_AFTER_A_SUBJECT.match(u.folded, time.span[1]))


def _schedule_words(u: Utterance, subject: TimeExpression | None) -> list[str]:
    """The times of the request itself, and whole what follows it, such as 周末除外."""
    words: list[str] = []
    for clause in re.finditer("[^,。;]+", u.folded[: u.end]):
        times = [
            time for time in u.times if clause.start() <= time.span[0] < clause.end() and time is not subject
        ]
        told = list(_TELLS_OF.finditer(u.folded, *clause.span()))
        if told and times and times[-1].span[0] >= told[-1].end() and (words or times[:-1]):
            words += [*(time.text for time in times[:-1]), u.text[told[-1].end() : clause.end()]]
        elif words and not told and not _IF_EMPTY.search(clause[0]):
            words.append(u.text[slice(*clause.span())])
        else:
            words += [time.text for time in times]
    return words


def _daily(u: Utterance, spec: str) -> str:
    """A brief comes every day, unless one day was named."""
    value = u.parse(spec)
    return f"每天{spec}" if isinstance(value, Instant) and not value.day_said else spec


def _date(u: Utterance, subject: TimeExpression | None, spec: str) -> str:
    """Empty for the day on which the brief comes."""
    once = u.parse(spec)
    own_day = once.at.date() if isinstance(once, Instant) else u.now.date()
    is_own_day = subject and (isinstance(subject.value, Day) and subject.value.day <= own_day)
    return "" if subject is None or is_own_day else subject.text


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
