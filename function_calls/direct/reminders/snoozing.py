"""What people say to a push: 收到, or 10分钟后再提醒."""

import re
from datetime import timedelta

from chinese import Unclear, find_durations
from function_calls.direct.reminders import talk
from function_calls.direct.reminders.talk import Arguments
from function_calls.normalize import TIME, Utterance
from function_calls.rules import Rules, after_the_bot_spoke
from function_calls.spec import FunctionCall, call
from services.reminders import ANSWER_TOPIC

rules = Rules()

_HEARD = "收到|好嘞|好滴|好的?|知道|晓得|明白|了解|看到|ok|嗯|马上|这就去|完成|搞定|谢谢|1|👌|\\[ok\\]"
_DONE = "我?(?:药|已经?|刚刚?|都){0,2}(?:[吃喝做起交办弄写发到去来量测醒关打][完好过床药来卡]{0,2}(?=[了啦])|(?<=[已经])\\w{1,2})"
_EXCUSE = r"(?:(?:好的?|知道了|收到|我?在忙|忙着呢|在开会|在开车|没空|不方便)[, ]*){0,2}"
_AGAIN = "(?:提醒|叫|喊|响)我?(?:一?[下次遍声])?"
_SOON = "稍后|晚一?点|晚些|等等|等下|待?会儿?"
_PUT_OFF = "推迟|推后|延后|延迟|再睡|再等|再过|再给我|贪睡"


def whole_minutes(words: str) -> int:
    """The length that the words give, or 0 if they say anything more."""
    found = [length for length in find_durations(words) if length.span == (0, len(words))]
    return max(1, found[0].length // timedelta(minutes=1)) if found else 0


@rules.overheard(after_the_bot_spoke)
def answer_a_push(u: Utterance) -> FunctionCall | None:
    expected = u.topic(ANSWER_TOPIC) or (u.message.to_bot and talk.follows_a_push(u))
    if not expected or u.asks or talk.is_for_a_person(u) or re.search("[没不未]", u.folded):
        return None
    return call("reminder_done") if u.match(rf"(?:我?(?:{_DONE}|{_HEARD})[了啦]?[, ]*){{1,4}}") else None


@rules.overheard(after_the_bot_spoke)
def snooze(u: Utterance) -> FunctionCall | None:
    pushed = talk.follows_a_push(u)
    if (later := _read_later(u, pushed=pushed)) is None or talk.is_for_a_person(u):
        return None
    if pushed:
        return call(
            "reminder_snooze", **talk.quoted(u) or talk.just_discussed(u, however_long_ago=True), **later
        )
    if not u.message.to_bot:
        return None
    if recent := talk.quoted(u) or talk.just_discussed(u):
        return call("reminder_update", **recent, **later)  # It has not rung yet, so this moves it.
    return call("reminder_snooze", **later)


def _read_later(u: Utterance, *, pushed: bool) -> Arguments | None:
    """The new time, which is empty for 稍后. None if the message puts nothing off."""
    match = (
        u.match(rf"(?:{TIME})??{_EXCUSE}(?:再?[过等])?(?P<time>{TIME}|{_SOON})[, ]?你?再来?{_AGAIN}")
        or u.match(rf"{_EXCUSE}(?P<time>稍后|晚点){_AGAIN}")
        or u.match(rf"再(?P<time>{TIME})(?:{_AGAIN})?")
    )
    if match is None and pushed and talk.quoted(u):
        match = u.match(rf"(?P<time>{TIME})(?:{_AGAIN})?")
    if match:
        times = [time for time in u.times_in(*match.span("time")) if time.value != Unclear("vague")]
        return {"time_spec": times[0].text} if times else {}
    if pushed and (
        match := u.match(rf"{_EXCUSE}(?:让我)?(?:{_PUT_OFF})个?(?P<length>[^,。]{{1,10}}?),?(?:再?{_AGAIN})?")
    ):
        if minutes := whole_minutes(match["length"]):
            return {"time_spec": f"{minutes}分钟后"}
        return {} if re.fullmatch("一?[会下]儿?", match["length"]) else None
    return None
