"""The fixed sentences that the bot itself tells members to type."""

import re

from chinese import Instant
from function_calls.features.reminders.readings.picking import follows_a_push, is_in_talk, just_discussed
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import is_for_a_person

rules = Rules()

_BY_NUMBER = {
    "取消": call("reminder_delete"),
    "删除": call("reminder_delete"),
    "退出": call("reminder_delete", leaving=True),
    "暂停": call("reminder_update", action="pause"),
    "恢复": call("reminder_update", action="resume"),
    "完成": call("reminder_done"),
    "提前完成": call("reminder_done", early=True),
    "跳过一次": call("reminder_update", action="skip"),
}


@rules.overheard(after_the_bot_spoke)
def by_number(u: Utterance) -> list[FunctionCall]:
    match = u.match(
        rf"(?P<verb>{'|'.join(_BY_NUMBER)})提醒 ?#?(?P<numbers>\d{{1,5}}(?:[ ,、和]+\d{{1,5}}){{0,19}})"
    )
    if match is None or is_for_a_person(u) or not (u.message.to_bot or is_in_talk(u)):
        return []
    return [_BY_NUMBER[match["verb"]].given(number=int(n)) for n in re.findall(r"\d+", match["numbers"])]


@rules.add
def reword(u: Utterance) -> FunctionCall | None:
    match = u.match(r"把?提醒 ?(?P<number>\d{1,5}) ?的?内容改[成为到][ :]*(?P<content>.+)")
    return match and call("reminder_update", number=int(match["number"]), content=u.said(match, "content"))


@rules.add
def record(u: Utterance) -> FunctionCall | None:
    match = u.match(r"提醒 ?(?P<number>\d{1,5}) ?的?记录")
    return match and call("reminder_history", number=int(match["number"]), view="tally")


@rules.add
def hour_alone(u: Utterance) -> FunctionCall | None:
    """Straight after a confirmation, it is the hour that was left out or misheard."""
    match = u.match(f"{TIME}(?:好了)?") if len(u.times) == 1 and u.question is None else None
    value = u.times[0].value if match and not follows_a_push(u) else None
    is_an_hour = isinstance(value, Instant) and not (value.day_said or value.is_offset)
    recent = just_discussed(u) if is_an_hour else {}
    return call("reminder_update", **recent, time_spec=u.times[0].text) if recent else None


@rules.add
def all_at_once(u: Utterance) -> FunctionCall | None:
    if match := u.match("取消(?P<group>本群)?所有提醒"):
        return call("reminder_delete", all=True, whole_group=bool(match["group"]))
    return call("reminder_list", own=True) if u.match("我的提醒") else None
