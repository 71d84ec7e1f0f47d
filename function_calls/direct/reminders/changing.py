"""改到后天下午, 提醒 3 推迟半小时, 内容改成买菜, and skipping, pausing and resuming."""

import re

from function_calls.direct.reminders import talk
from function_calls.direct.reminders.picking import NOUN, read_which, sets_a_reminder
from function_calls.direct.reminders.sentence import Sentence
from function_calls.direct.reminders.snoozing import whole_minutes
from function_calls.normalize import TIME, Utterance
from function_calls.rules import Rules, after_the_bot_spoke
from function_calls.spec import FunctionCall, call

rules = Rules()

_MISTAKE = "不对|错了|[说搞弄写打记]错了"
_AMEND = rf"(?:(?:{_MISTAKE}|不是|算了|还是|不好意思|抱歉|要不|那)[, ]*){{0,2}}"
_WHICH = r"(?P<which>[^,]{0,40}?)[, ]*"
_TO = "(?:的?时间)?(?:(?:改|修改|更改|调整|调|换|挪|移|推迟|延后|延迟|延期|顺延|推|提前|延)(?:一下)?,?[到成为至在]|改)"
_LATER = "推迟|推后|延后|延迟|顺延|[往向]后[推挪延调]|改晚"
_EARLIER = "提前|提早|[往向]前[推挪提调]|改早"
_ACTIONS = {
    "skip": "(?:跳过|略过)(?:一次|下一?次|这一?次|本次)?",
    "pause": "暂停(?:一下)?|停一下|暂时(?:停掉|关掉|关闭|停止)",
    "resume": "恢复(?:一下)?|继续|重新(?:开启|打开|启用)",
}


@rules.overheard(after_the_bot_spoke)
def move(u: Utterance) -> list[FunctionCall]:
    match = u.match(rf"{_AMEND}(?:修改|更改)?{_WHICH}{_TO} ?(?P<time>{TIME})(?:再?(?:提醒|叫)我?|好了)?")
    if match is None and talk.just_discussed(u):
        match = u.match(
            rf"(?:(?:{_MISTAKE}|不是{TIME})[, ]*){{1,2}}(?:应该|我说的)?是?(?P<which>)(?P<time>{TIME})"
        )
        if match is None and u.message.to_bot:
            match = u.match(rf"(?:(?:算了|要不|那)[, ]*)?还是(?P<which>)(?P<time>{TIME})(?:好了)?")
    return _update(u, match, time_spec=u.said(match, "time")) if match else []


@rules.overheard(after_the_bot_spoke)
def reword(u: Utterance) -> list[FunctionCall]:
    match = u.match(rf"{_AMEND}{_WHICH}(?P<label>的?内容)?(?:改|修改|换)[成为到][ :]*(?P<content>.+)")
    if match is None:
        return []
    time = next((time for time in u.times if time.span[0] == match.start("content")), None)
    if time is None or match["label"]:
        is_plain = match["label"] or re.search(NOUN, match["which"])
        return _update(u, match, content=u.said(match, "content")) if is_plain else []
    rest = u.text[time.span[1] : match.end()]
    if not (re.search(NOUN, match["which"]) or re.match("[，, ]*提醒我", rest)):
        return []
    return _update(u, match, time_spec=time.text, content=re.sub("^[，, ]*(?:提醒我)?", "", rest))


@rules.overheard(after_the_bot_spoke)
def shift(u: Utterance) -> list[FunctionCall]:
    match = u.match(rf"{_AMEND}{_WHICH}再?(?:{_LATER}|(?P<earlier>{_EARLIER}))个?(?P<length>[^,。]{{1,10}})")
    if match is None or not (minutes := whole_minutes(match["length"])):
        return []
    return _update(u, match, shift_minutes=-minutes if match["earlier"] else minutes)


@rules.overheard(after_the_bot_spoke)
def act(u: Utterance) -> list[FunctionCall]:
    for action, verb in _ACTIONS.items():
        match = u.match(rf"先?(?:{verb})(?P<which>.{{0,40}}?)(?:一次)?") or u.match(
            rf"{_WHICH}(?:下一?次|这一?次)?先?(?:{verb})"
        )
        # People say 继续 to each other all day.
        if match and (u.message.to_bot or match[0] != "继续"):
            return _update(u, match, action=action)
    return []


def _update(u: Utterance, match: re.Match[str], **changes: object) -> list[FunctionCall]:
    words = match["which"]
    if (
        u.asks
        or sets_a_reminder(words)
        or re.search("(?:别|不[要用能]?|没有?|已经?)$|怎么|如何|为什么", words)
    ):
        return []
    # 把开会改到4点 can only be about a reminder when it is said to the bot.
    evident = (
        u.message.to_bot and words.startswith("把") and bool({"time_spec", "shift_minutes"} & set(changes))
    )
    picks = read_which(Sentence(u, *match.span("which")), named=evident)
    if "action" not in changes:
        picks = [pick for pick in picks if "all" not in pick]
    return [call("reminder_update", **pick, **changes) for pick in picks]
