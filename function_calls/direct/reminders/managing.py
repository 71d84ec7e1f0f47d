"""Listing, cancelling, changing and snoozing, with or without a mention of the bot."""

import re
from typing import Any

from chinese import NUMBER, Unclear, parse_number
from function_calls.direct.reminders.options import minutes
from function_calls.direct.reminders.sentence import Sentence
from function_calls.normalize import TIME, Utterance
from function_calls.rules import Rules, after_the_bot_spoke
from function_calls.spec import FunctionCall, call
from services.reminders import ANSWER_TOPIC, REMINDER_TOPIC

rules = Rules()

_NOUN = "(?:提醒|闹钟|闹铃|倒计时|定时推送|推送|定时任务|定时)"
_CANCEL = (
    "(?:取消|删除|删掉|删去|撤销|撤回|去掉|去除|移除|关闭|关掉|关停|停掉|停止|清除|清空|退出|退订|删|关)"
)
_LATEST = "刚[才刚]?(?:[设定说加]置?|创建)?的?(?:[那这]一?[个条])?|[上这那]一?[个条]|最后一[个条]|最新的?"
_ALL = "所有的?|全部的?|全都|一切|都$"
_PADDING = r"我们?(?:[设定]置?[过好]?)?的?|给我|帮我|已经?[设定]置?[好过]?|[设定]置?[好过的为]|关于|有关|一下|[把将]|掉|[的了在]"
_NUMBERS = rf"(?:第|#|编号)? ?(?:{NUMBER}) ?[号个条]?"
_LENGTH = r"(?P<length>[^,。]{1,10}?)"
_TO = "(?:时间)?(?:改|修改|调整|调|换|挪|移|推迟|延后|延期|推|提前|延)[到成为至在]"


@rules.overheard(after_the_bot_spoke)
def answer_a_push(u: Utterance) -> FunctionCall | None:
    heard = r"(?:(?:收到|好的?|好嘞|知道|晓得|明白|ok|嗯+|马上|来|已经?..?|完成|搞定|[吃喝做起交办弄写发到去量测][完好过床药]{0,2}(?=[了啦]))[了啦]?[, ]*)+|1|👌|\[ok\]"
    expected = u.topic(ANSWER_TOPIC) or (u.message.to_bot and _pushed(u))
    return call("reminder_done") if expected and u.match(heard) and not re.search("没|不", u.folded) else None


@rules.overheard(after_the_bot_spoke)
def snooze(u: Utterance) -> FunctionCall | None:
    again = "(?:提醒|叫|喊|响)我?(?:一[下次遍])?"
    match = (
        u.match(
            rf"(?:(?:好的?|知道了|收到|在忙|现在没空)[, ]*)?(?:再?[过等])?(?P<time>{TIME}|稍后|晚点|等等|待?会儿?) ?再{again}"
        )
        or u.match(rf"(?P<time>稍后|晚点){again}")
        or u.match(rf"再(?P<time>{TIME})(?:{again})?")
    )
    arguments: dict[str, Any] | None = None
    if match:
        times = [time for time in u.times_in(*match.span("time")) if time.value != Unclear("vague")]
        arguments = {"time_spec": times[0].text} if times else {}
    elif (_pushed(u) or _quoted(u)) and (
        match := u.match(rf"(?:推迟|延后|延迟|再睡|再等|再过|贪睡){_LENGTH}(?:再?{again})?")
    ):
        length = minutes(match["length"])
        arguments = {"time_spec": f"{length}分钟后"} if length else None
    if arguments is None or not (u.message.to_bot or _pushed(u) or _quoted(u)):
        return None
    if not (_pushed(u) or _quoted(u)) and (recent := _recent(u)):
        # It has not rung yet, so this moves it.
        return call("reminder_update", **recent, time_spec=arguments.get("time_spec"))
    topic = u.topic(REMINDER_TOPIC)
    return call("reminder_snooze", **(_quoted(u) or {"ids": topic.data["ids"] if topic else []}), **arguments)


@rules.overheard(after_the_bot_spoke)
def cancel(u: Utterance) -> list[FunctionCall] | None:
    if u.asks:
        return None
    if match := u.match(
        r"(?:算了[, ]*)?(?P<before>[^,]{0,12}?)(?:不用|不要|不必|不需要|别)再?(?:提醒|叫|喊)我?(?P<which>[^,]{0,20}?)了?"
    ):
        if not re.fullmatch(r"[\ue000 ]*|以后|今后|你|这个|那个", u.shape[slice(*match.span("before"))]):
            return None
        sentence = Sentence(u, match.start("before"), match.end("which"))
        sentence.take(match.end("before"), match.start("which"))
        sentence.take_all("以后|今后|你", *match.span("before"))
        which = _which(sentence, named=bool(sentence.rest(sentence.start, sentence.end)) and u.message.to_bot)
        return _each("reminder_delete", which or ([{}] if u.message.to_bot else None))
    match = u.match(
        rf"(?:算了[, ]*|不对[, ]*|我要|我想)?(?:全部|全都|都)?{_CANCEL}(?P<which>.{{0,40}})"
    ) or u.match(
        rf"(?:算了[, ]*)?(?P<which>.{{1,40}}?)[, ]*(?:给我?|帮我)?(?:{_CANCEL}[掉了]*|不要了|不用了|不需要了)"
    )
    if match is None:
        shrug = u.match("算了|不用了|不要了|算了,?不用了") and (u.message.to_bot or u.end - u.start > 4)
        return _each(
            "reminder_delete", [recent] if shrug and (recent := _recent(u)) and not _pushed(u) else None
        )
    which = _which(Sentence(u, *match.span("which")))
    if which and re.match("(?:全部|全都|清空)", match[0]):
        which = [{key: value for key, value in which[0].items() if key != "ids"} | {"all": True}]
    return _each("reminder_delete", which)


@rules.overheard(after_the_bot_spoke)
def change(u: Utterance) -> list[FunctionCall] | None:
    if u.asks:
        return None
    which, amend = r"(?P<which>[^,]{0,40}?)[, ]*", r"(?:不对|错了|说错了|不是|算了|还是|哦)?[, ]*"
    if match := u.match(rf"{amend}(?:修改|更改)?{which}(?:{_TO}|改) ?(?P<time>{TIME})(?:提醒我?)?") or (
        _recent(u)
        and u.match(rf"(?:不对|错了|说错了|不是{TIME})[, ]*(?:应该)?是?(?P<which>)(?P<time>{TIME})")
    ):
        return _update(u, match, time_spec=u.said(match, "time"))
    if match := u.match(rf"{amend}{which}(?:的?内容)?(?:改|修改|换)[成为][ :]*(?P<content>.+)"):
        if re.search(rf"{_NOUN}|内容", match[0][: match.start("content") - match.start()]):
            return _change_content(u, match)
    if match := u.match(rf"{amend}{which}(?P<way>推迟|延后|延迟|往后[推挪]|提前|提早|往前[推挪]){_LENGTH}"):
        if length := minutes(match["length"]):
            return _update(
                u, match, shift_minutes=-length if "前" in match["way"] or "早" in match["way"] else length
            )
    actions = {
        "skip": "跳过(?:一次|下一?次|这一?次)?",
        "pause": "暂停(?:一下)?|先停一下",
        "resume": "恢复|继续|重新开启",
    }
    for action, verb in actions.items():
        if match := u.match(rf"(?:{verb})(?P<which>.{{0,40}}?)(?:一次)?") or u.match(
            rf"{which}先?(?:{verb})"
        ):
            return _update(u, match, action=action)
    return None


@rules.add
def listing(u: Utterance) -> FunctionCall | None:
    look = (
        "查看|查询|查查|查一?下|查|看看|看一?下|看|列出|列一?下|显示|告诉我|检查|给我看看?|我想(?:看看?|知道)"
    )
    ask = "什么|啥|哪些|哪几[个条]|多少[个条]?|几[个条]|有没有|任何"
    match = u.match(
        rf"(?P<which>.{{0,30}}?){_NOUN}(?P<tail>列表|清单|事项|都?有(?:{ask})|(?:啥时候|什么时候|几点)响|是(?:什么|啥|几点钟?)(?:时候)?|[设定]置?[了好的在]*(?:没有?|是?几点钟?)?)?[了吗么呢?]*"
    )
    if match is None or re.search(f"{_CANCEL}|[设定加建]一?个|提醒我|怎么|如何|为什么|谢", match["which"]):
        return None
    sentence = Sentence(u, *match.span("which"))
    mine = re.fullmatch(
        rf"(?:我|本群|群里|大家|所有人?|全部|当前|现在|下一?个|{TIME})的?(?:所有|全部)?的?",
        sentence.shape[sentence.start : sentence.end],
    )
    clocked = any(getattr(time.value, "hour_said", False) for time in u.times)
    if not (
        match["tail"]
        or u.asks
        or re.search(f"{look}|{ask}|[设定]置?[的过]", match["which"])
        or (mine and not clocked)
    ):
        return None
    if not match["tail"] and u.asks and re.search("能|可以|会|要", match["which"]):
        return None
    own = "我" in re.sub("告诉我|给我|帮我|我想", "", match["which"])
    sentence.take_all(
        f"{look}|{ask}|本群|群里|大家|所有人?|全部|当前|现在|目前|下一?个|待[办处]理?|未完成|[这那]些|[设定]置?|[还都有你过]",
        sentence.start,
        sentence.end,
    )
    found = _narrowed(sentence)
    return call("reminder_list", date=found.get("when"), keyword=found.get("keyword", ""), own=own)


def _change_content(u: Utterance, match: re.Match[str]) -> list[FunctionCall] | None:
    start = match.start("content")
    time = next((time for time in u.times if time.span[0] == start), None)
    if time is None:
        return _update(u, match, content=u.said(match, "content"))
    content = re.sub("^[，, ]*(?:提醒我)?", "", u.text[time.span[1] : match.end()])
    return _update(u, match, time_spec=time.text, content=content)


def _update(u: Utterance, match: re.Match[str], **changes: object) -> list[FunctionCall] | None:
    found = _which(Sentence(u, *match.span("which")))
    if found is None and u.message.to_bot and match["which"].startswith("把") and "time_spec" in changes:
        found = _which(Sentence(u, *match.span("which")), named=True)  # 把开会改到4点
    return _each("reminder_update", found and [which | changes for which in found if "all" not in which])


def _each(name: str, arguments: list[dict[str, Any]] | None) -> list[FunctionCall] | None:
    return [call(name, **each) for each in arguments] if arguments else None


def _which(sentence: Sentence, *, named: bool = False) -> list[dict[str, Any]] | None:
    """The arguments for each reminder that the words pick out. None if they are not about reminders."""
    u, start, end = sentence.utterance, sentence.start, sentence.end
    words = sentence.folded[start:end]
    if re.search("(?:提醒|叫|喊)(?:我|大家|@)(?!.*的)", words) or re.search("提醒我.*" + _NOUN, words):
        return None
    in_talk = u.latest_topic(REMINDER_TOPIC) is not None or bool(_quoted(u))
    if not (u.message.to_bot or in_talk):
        return None
    named = named or bool(re.search(_NOUN, words))
    numbers = re.fullmatch(
        rf"[把将 ]*(?:{_NOUN})?[ :]*(?P<list>{_NUMBERS}(?:[ ,、和]+{_NUMBERS}){{0,19}})的?(?:{_NOUN})?的? ?",
        words,
    )
    if numbers and (named or in_talk) and not re.fullmatch("一[个条下]", numbers["list"]):
        return [{"number": parse_number(number)} for number in re.findall(NUMBER, numbers["list"])]
    everything, latest = sentence.search(_ALL), re.compile(_LATEST).search(sentence.folded, start, end)
    for match in filter(None, (everything, latest)):
        sentence.take(*match.span())
    sentence.take_all(f"{_NOUN}我?|事项|它", start, end)
    found = _narrowed(sentence)
    if found or everything:
        # Without the word 提醒, 取消订单 is none of our business.
        about_one = named or (in_talk and u.message.to_bot and "keyword" not in found) or (latest and in_talk)
        return [found | ({"all": True} if everything else {})] if about_one else None
    recent = _quoted(u) or _recent(u, anywhere=named)
    if recent and (latest or not named or not _is_stale(u)):
        return [recent]
    return [{"latest": True} if latest else {}] if named else None


def _narrowed(sentence: Sentence) -> dict[str, Any]:
    """A time and a keyword, from what is left."""
    found: dict[str, Any] = {}
    times = [time for time in sentence.utterance.times if sentence.is_free(*time.span)]
    if times and times[0].value != Unclear("vague"):
        found["when"] = times[0].text
    if times:
        sentence.take(*times[0].span)
    keyword = sentence.rest(sentence.start, sentence.end)
    if keyword := re.sub(rf"^(?:{_PADDING})+|(?:{_PADDING})+$", "", keyword).strip(" 「」“”\"'"):
        found["keyword"] = keyword
    return found


def _recent(u: Utterance, *, anywhere: bool = False) -> dict[str, Any]:
    topic = u.topic(REMINDER_TOPIC) if anywhere else u.latest_topic(REMINDER_TOPIC)
    return {"ids": topic.data["ids"]} if topic and topic.data["ids"] else {}


def _is_stale(u: Utterance) -> bool:
    topic = u.topic(REMINDER_TOPIC)
    return topic is None or u.message.at > topic.open_until


def _pushed(u: Utterance) -> bool:
    topic = u.topic(REMINDER_TOPIC)
    return bool(topic and topic.data.get("pushed"))


def _quoted(u: Utterance) -> dict[str, Any]:
    quote = u.message.quote
    return {"quoted": quote.text} if quote and quote.from_bot and re.search("⏰|取消提醒", quote.text) else {}
