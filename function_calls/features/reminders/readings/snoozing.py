"""What people say to a push: 收到, or 10分钟后再提醒."""

import re

from chinese import Unclear, whole_minutes
from function_calls.features.reminders.readings import talk
from function_calls.features.reminders.readings.kinds import is_offset
from function_calls.features.reminders.readings.talk import Arguments
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import is_for_a_person
from services.reminders import ANSWER_TOPIC

rules = Rules()

_HEARD = "收到|好嘞|好滴|好的?|知道|晓得|明白|了解|看到|ok|嗯[呐哪]?|[行中]|要得|马上去?|这就[去吃]|完成|搞定|谢谢|放心|1|👌|\\[ok\\]"
_DONE = (
    r"我?(?:药|已经?|刚刚?|都){0,2}"
    r"(?:[吃喝做起交办弄写发到去来量测醒关打][完好过床药来卡]{0,2}(?=[了啦咯喽咧])|(?<=刚)\w[完过好]|(?<=[已经])\w{1,2})"
)
_EXCUSE = (
    r"(?:(?:好的?|[知晓][道得]了|收到|我?(?:现在)?(?:[正还]?在|正)[^,再\ue000]{1,4}?呢?|忙着呢|还没[^,再\ue000]{1,3}?呢?"
    r"|我?(?:现在)?(?:没空|不方便|不行|有事|走不开))[, ]*){0,2}"
)
_AGAIN = "(?:提醒|叫|喊|响)我?(?:一?[下次遍声])?"
_SOON = "稍后|晚一?点|晚些|等等|等下|待?会儿?"
_PUT_OFF = "推迟|推后|延后|延迟|再睡|再等|再过|再给我|贪睡"


@rules.overheard(after_the_bot_spoke)
def answer_a_push(u: Utterance) -> FunctionCall | None:
    expected = u.topic(ANSWER_TOPIC) or (u.message.to_bot and talk.follows_a_push(u))
    if not expected or u.asks or is_for_a_person(u) or re.search("[没不未](?!用)", u.folded):
        return None
    return (
        call("reminder_done")
        if u.match(rf"(?:我?(?:{_DONE}|{_HEARD})[了啦咯喽咧]?[, ]*){{1,4}}(?:(?:别|不用)再?[叫喊催]了)?")
        else None
    )


@rules.overheard(after_the_bot_spoke)
def snooze(u: Utterance) -> FunctionCall | None:
    pushed = talk.follows_a_push(u)
    if (later := _read_later(u, pushed=pushed)) is None or is_for_a_person(u):
        return None
    if pushed:
        return call(
            "reminder_snooze", **talk.quoted(u) or talk.just_discussed(u, however_long_ago=True), **later
        )
    if not u.message.to_bot:
        return None
    if recent := talk.quoted(u) or talk.just_discussed(u):
        # It has not rung yet, so this moves it. 再提醒一次 adds a time.
        return call("reminder_update", **recent, **later, also=bool(re.search("一[次遍]", u.folded)))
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
    if (
        match is None
        and pushed
        and talk.just_discussed(u)
        and u.message.to_bot
        and any(map(is_offset, u.times))
    ):
        match = u.match(rf"{_EXCUSE}(?P<time>{TIME})(?:{_AGAIN})?")
    if match:
        times = [time for time in u.times_in(*match.span("time")) if time.value != Unclear("vague")]
        return {"time_spec": times[0].text} if times else {}
    put_off = f"{_PUT_OFF}|等" if u.message.to_bot else _PUT_OFF  # 等五分钟 may be said to anyone.
    if pushed and (
        match := u.match(rf"{_EXCUSE}(?:让我)?(?:{put_off})个?(?P<length>[^,。]{{1,10}}?),?(?:再?{_AGAIN})?")
    ):
        if minutes := whole_minutes(match["length"]):
            return {"time_spec": f"{minutes}分钟后"}
        return {} if re.fullmatch("一?[会下]儿?", match["length"]) else None
    return None
