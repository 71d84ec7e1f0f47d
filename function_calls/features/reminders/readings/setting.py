"""Requests for a reminder, in any word order. Talk about one sets nothing."""

import re
from dataclasses import dataclass, replace

from chinese import TimeExpression, fold
from function_calls.features.reminders.readings import content, kinds, timing
from function_calls.features.reminders.readings.clauses import split_requests
from function_calls.features.reminders.readings.errands import further_errands
from function_calls.features.reminders.readings.guards import is_talk
from function_calls.features.reminders.readings.joining import each_with_its_day
from function_calls.features.reminders.readings.options import read_group, read_insistence, read_leads
from function_calls.features.reminders.readings.repeating import with_limits
from function_calls.features.reminders.readings.sentence import Sentence
from function_calls.features.reminders.readings.targets import addressed, antecedent, loose_mentions
from function_calls.features.reminders.readings.triggers import ALARM, CUE, Asking, find_asking, is_made
from function_calls.people import PRONOUNS, SELF_WORDS
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Proposal, Rules
from function_calls.understanding.utterance import TIME, TIME_MARK, Cue, Utterance

rules = Rules([Cue("reminder", "提醒|闹[钟铃]|[叫喊]醒?我|别忘|倒计时")])

MAX_REMINDERS = 10
MAX_PREAMBLE = 200
"""A trigger that comes later than this is more likely part of a pasted text than a request."""


@dataclass(frozen=True, slots=True)
class _Request:
    times: list[str]
    content: str
    who: list[str]
    leads: list[int | None]
    options: dict[str, object]

    def calls(self) -> list[FunctionCall]:
        who = ["我" if fold(name) in SELF_WORDS else name for name in self.who]
        options = self.options | ({"who": who} if who not in ([], ["我"]) else {})
        leads = [{"ask_lead": True} if lead is None else {"lead_minutes": lead} for lead in self.leads]
        return [
            call("reminder_set", time_spec=time or None, content=self.content, **options, **lead)
            for time in self.times or [""]
            for lead in leads or [{}]
        ]


def plain_request(u: Utterance) -> Proposal:
    """The commonest form, which no rule about existing reminders needs to see first."""
    return request(u) if u.match(f"{TIME}提醒(?:我|大家)[^一的那这什啥]++") else None


@rules.add
def request(u: Utterance) -> list[FunctionCall] | None:
    spans = split_requests(u) if re.search(CUE, u.folded) else []
    if len(spans) > MAX_REMINDERS:
        return None
    requests: list[_Request] = []
    earlier = None
    for start, end in spans:
        found = _with_errands(Sentence(u, start, end), earlier)
        if found and requests and re.search("[再也](?:提醒|叫|喊)", u.folded[start:end]):
            found = _once_more(found, requests[-1], u.times_in(start, end))
        if not found:
            return None
        requests += found
        earlier = next(filter(kinds.names_a_day, u.times_in(start, end)), earlier)
    calls = [each for found in requests for each in found.calls()]
    return calls if len(calls) <= MAX_REMINDERS else None


def _once_more(found: list[_Request], previous: _Request, times: list[TimeExpression]) -> list[_Request]:
    """9点再提醒一次 is about the same thing. 10分钟后再叫 may count from now or from the first."""
    if any(map(kinds.is_offset, times[:1])):
        return []
    return [
        each if each.content else replace(each, content=previous.content, who=each.who or previous.who)
        for each in found
    ]


def _with_errands(whole: Sentence, earlier: TimeExpression | None) -> list[_Request]:
    """The request, and one like it for each further errand. They share its people, options and limits."""
    u, options = whole.utterance, read_insistence(whole)
    errands = further_errands(whole)
    if len(errands) >= MAX_REMINDERS:
        return []
    stops = [*(time.span[0] for time in errands), whole.end]
    first = _read(Sentence(u, whole.start, stops[0]) if errands else whole, earlier, options)
    if first is None or not errands:
        return [first] if first else []
    texts = list(first.times)
    for time in errands:
        before = u.times_in(whole.start, time.span[0])
        lenders = before[:1] if kinds.names_a_day(time) else reversed(before)
        lender = next(filter(kinds.names_a_day, lenders), earlier)
        texts += each_with_its_day(u, [time], lender)
    texts, own = with_limits(whole, texts), len(first.times)
    return [replace(first, times=texts[:own])] + [
        replace(first, times=[text], content=content.between(whole, time.span[1], stop))
        for text, time, stop in zip(texts[own:], errands, stops[1:], strict=True)
    ]


def _read(sentence: Sentence, earlier: TimeExpression | None, options: dict[str, object]) -> _Request | None:
    options = options | read_group(sentence)
    asking = find_asking(sentence)
    if asking is None or asking.start - sentence.start > MAX_PREAMBLE:
        return None
    leads = read_leads(sentence, asking.start, asking.end)
    spoken_to = addressed(sentence, asking.start) if asking.trigger.may_recall else []
    if is_talk(sentence, asking) or not _has_the_time_it_needs(sentence, asking):
        return None
    sentence.take(asking.start, asking.end)
    who = spoken_to or _people(sentence, asking)

    made = is_made(sentence, asking)
    names_an_alarm = bool(sentence.search(ALARM, end=asking.start))
    is_noun = asking.trigger.is_noun or (made and (names_an_alarm or not who))
    if is_noun or made:
        content.take_noun_phrase(sentence, asking, is_noun=is_noun)
    times = timing.read_times(sentence, (asking.start, asking.end), earlier)
    times = times or timing.read_countdown(
        sentence, (asking.start, asking.end), anywhere=is_noun or names_an_alarm
    )
    if not content.take_padding(sentence, asking, is_noun=is_noun):
        return None

    head, tail = content.content_around(sentence, asking)
    if (
        head
        and not (leads or is_noun)
        and content.hangs_on_an_event(sentence, asking)
        and not _has_hour(sentence)
    ):
        options["ask_hour"] = True
    words = ("" if "ask_hour" in options else "，").join(filter(None, (head, tail)))
    found = _Request(times, words or ("起床" if _wakes(sentence, asking) else ""), who, leads, options)
    if _asks_what_is_possible(sentence, found):
        return None
    if asking.trigger.is_noun and not times and sentence.at(asking.end, r"[^\0,: ]") and tail:
        return None  # 我要一个闹钟当礼物
    return found if made or _stands_without_a_verb(sentence, asking, found) else None


def _people(sentence: Sentence, asking: Asking) -> list[str]:
    if not asking.who:
        return loose_mentions(sentence)
    if asking.who[0] in PRONOUNS:
        return loose_mentions(sentence) or antecedent(sentence, asking.start) or asking.who
    return asking.who


def _has_the_time_it_needs(sentence: Sentence, asking: Asking) -> bool:
    times = sentence.utterance.times_in(sentence.start, sentence.end)
    if asking.trigger.needs_hour:
        just_before = sentence.search(rf"{TIME_MARK}(?:的时候|记得|[, 请你了就])*+$", end=asking.start)
        return bool(just_before) and _has_hour(sentence)
    if asking.trigger.needs_person and not _has_hour(sentence):
        # 领导明天找我，叫我准备材料: a day in another clause is not enough.
        times = [time for time in times if "," not in sentence.shape[time.span[1] + 1 : asking.start]]
    if asking.trigger.needs_time and not _has_hour(sentence):
        if sentence.search(f"{timing.SHORT_LENGTH}$", end=asking.start):
            # 我睡半小时叫我, and not 半小时催我三次 or 十分钟叫我写完一篇稿子.
            return bool(
                re.fullmatch(
                    r"[叫喊]醒?我(?:一[下声])?[^\0一]{0,4}", sentence.shape[asking.start : sentence.end]
                )
            )
        # 今天叫我好等 and 天天催我干活 tell how things are, and so does a day that comes late in the sentence.
        times = [
            time
            for time in times
            if fold(time.text) not in ("今天", "天天") and time.span[0] <= asking.end + 1
        ]
    return not asking.trigger.needs_time or any(map(kinds.is_meant_as_a_time, times))


def _has_hour(sentence: Sentence) -> bool:
    return any(map(kinds.has_hour, sentence.utterance.times_in(sentence.start, sentence.end)))


def _wakes(sentence: Sentence, asking: Asking) -> bool:
    return asking.trigger.wakes or bool(
        re.search("[叫喊]醒", sentence.utterance.folded[asking.start : asking.end])
    )


def _asks_what_is_possible(sentence: Sentence, found: _Request) -> bool:
    """能每天提醒吗 names neither a thing nor an hour."""
    text = sentence.utterance.folded
    is_question = re.search("[吗么?]", text[-2:]) and not re.search("[帮给替为]我", text)
    return bool(is_question) and not found.content and not _has_hour(sentence)


def _stands_without_a_verb(sentence: Sentence, asking: Asking, found: _Request) -> bool:
    """7点闹钟 and 提醒：开会 ask for something. 7点的闹钟太吵了 and 提醒太多了 do not."""
    trigger, u = asking.trigger, sentence.utterance
    if not trigger.is_noun:
        is_bare = trigger.takes_people and not (found.who or found.times) and found.content
        return not is_bare or bool(re.match("提醒(?:一下|[: ])", u.folded[asking.start :]))
    if (
        trigger.needs_making
        or not found.times
        or re.search("[我你他她]", u.folded[sentence.start : asking.start])
    ):
        return False
    if re.search("^的|[了的过]$|[没不太]", fold(found.content)):
        return False
    if trigger.counts_down:
        if u.folded[asking.start] != "倒" and sentence.rest(sentence.start, asking.start):
            return False  # 比赛计时90分钟
        return fold(found.times[0]).endswith("后") or (_has_hour(sentence) and not found.content)
    return not sentence.at(asking.end, r"[^\0,: ]")
