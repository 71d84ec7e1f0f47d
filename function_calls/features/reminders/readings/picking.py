"""Reads the words that say which reminder is meant: 提醒 3, 刚才那个, 明天开会的."""

import re

from chinese import NUMBER, Unclear, parse_number
from function_calls.features.reminders.readings import talk
from function_calls.features.reminders.readings.sentence import Sentence
from function_calls.features.reminders.readings.talk import Arguments
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_for_a_person

NOUN = "(?:提醒|闹钟|闹铃|倒计时|定时推送|推送|定时任务|定时)"
CANCEL = "(?:取消|删除|删掉|删去|撤销|撤回|撤掉|去掉|去除|移除|关闭|关掉|关停|停掉|停止|清除|清空|清掉|退出|退订|删|关)"

_THAT_ONE = "[那这]一?[个条]"
_LATEST = f"刚[才刚]?(?:[设定说加]置?|创建)?的?(?:{_THAT_ONE})?|上一?[个条]|最后一[个条]|最新的?"
_ALL = "所有的?|全部的?|全都|一切|统统|[这那]些|[都全]$"
_PADDING = (
    r"我们?(?:[设定]置?[过好]?)?的?|给我?|帮我|以后|已经?[设定]置?[好过]?|[设定]置?[好过的为]|之前|以前"
    r"|关于|有关|一下|那个|时间|[把将掉的了在先从 ]"
)
_ITEM = rf"(?:{NOUN} ?)?(?P<nth>第)?(?:#|编号[为是]?)? ?(?P<number>{NUMBER}) ?(?P<unit>[号个条])?"
_ANY_ITEM = re.sub(r"\?P<\w+>", "?:", _ITEM)
_NUMBERED = rf"[把将 :]*(?P<items>{_ANY_ITEM}(?:[ ,、和跟]+{_ANY_ITEM}){{0,19}})(?P<of>的)?{NOUN}?[的都]? ?"
_ASKS_FOR_ONE = (
    rf"记得|别忘|(?<!的)(?:提醒(?![ #第\d]|{NUMBER}(?:$|[和、])|[都全先给也的从]|时间|内容)|[叫喊]我)."
)


def sets_a_reminder(words: str) -> bool:
    """Whether a verb after these words is content, as in 明天提醒我把我的订单取消."""
    asking = re.search(_ASKS_FOR_ONE, words + " " * words.endswith(("叫我", "喊我")))
    if asking is None:
        return False
    describes_one = re.search(rf"(?:的|{_THAT_ONE}){NOUN}?$", words)  # 提醒我开会的那个
    return not describes_one or bool(re.search("[把将]", words[asking.start() :]))


def read_which(sentence: Sentence, *, named: bool = False) -> list[Arguments]:
    """The arguments for each reminder that the words pick out. Empty if they are not about reminders.

    `named` says that the rest of the message has shown that it is about one.
    """
    u = sentence.utterance
    in_talk = talk.is_in_talk(u)
    if is_for_a_person(u) or not (u.message.to_bot or in_talk):
        return []
    named = named or bool(sentence.search(NOUN))
    if numbered := re.compile(_NUMBERED).fullmatch(sentence.folded, sentence.start, sentence.end):
        return _by_number(u, numbered) if named or in_talk else []

    everything = _claim(sentence, _ALL)
    latest = _claim(sentence, _LATEST)
    pointing = _claim(sentence, f"{_THAT_ONE}|它") or latest
    sentence.take_all(f"{NOUN}|[叫喊](?=我)|事项", sentence.start, sentence.end)
    found = read_description(sentence) | ({"all": True} if everything else {})
    if sentence.search("除了|以外|之外"):
        return []
    if found:
        # Without the word 提醒, 取消订单 is none of our business.
        evident = u.message.to_bot and in_talk and (pointing or "keyword" not in found)
        return _each_keyword(found) if named or evident else []
    if recent := talk.quoted(u) or talk.just_discussed(u, however_long_ago=pointing and named):
        return [recent]
    if latest and u.message.to_bot and (named or in_talk):
        return [talk.just_discussed(u, however_long_ago=True) or {"latest": True}]
    return [{}] if named or (in_talk and u.message.to_bot) else []


def read_description(sentence: Sentence) -> Arguments:
    """A time and a keyword, from what is left."""
    found: Arguments = {}
    if time := next((t for t in sentence.utterance.times if sentence.is_free(*t.span)), None):
        sentence.take(*time.span)
        if time.value != Unclear("vague"):
            found["when"] = time.text
    rest = sentence.rest(sentence.start, sentence.end)
    opening, closing = re.match(rf"(?:{_PADDING})*+", rest), re.search(rf"(?:{_PADDING}){{0,6}}$", rest)
    assert opening is not None
    assert closing is not None
    if keyword := rest[opening.end() : closing.start()].strip(" 「」“”\"'"):
        found["keyword"] = keyword
    return found


def _each_keyword(found: Arguments) -> list[Arguments]:
    """开会和交房租的提醒 names two. 和老王开会 and 我和老王开会 name one."""
    words = re.split("[和、]", found.get("keyword", ""))
    is_a_list = len(found) == 1 and len(words) > 1 and all(len(word) > 1 for word in words)
    return [{"keyword": word.rstrip("的")} for word in words] if is_a_list else [found]


def _claim(sentence: Sentence, pattern: str) -> bool:
    matches = list(re.compile(pattern).finditer(sentence.folded, sentence.start, sentence.end))
    for match in matches[:2]:  # 所有提醒都 says it twice.
        sentence.take(*match.span())
    return bool(matches)


def _by_number(u: Utterance, numbered: re.Match[str]) -> list[Arguments]:
    picks: list[Arguments] = []
    for item in re.finditer(_ITEM, numbered["items"]):
        number = parse_number(item["number"])
        if item["unit"] in ("个", "条") and not item["nth"]:
            return [{}]  # 取消两个提醒 says how many, and not which.
        # 第2个 is a line of the list or the reminder of that number. If they differ, the member is asked.
        lines = enumerate(talk.just_listed(u), 1) if item["nth"] else ()
        if ids := [key for line, (key, shown) in lines if number in (line, shown)]:
            picks.append({"ids": ids})
        else:
            picks.append({"number": number, "or_monthday": item["unit"] == "号" and bool(numbered["of"])})
    return [{name: value for name, value in pick.items() if value is not False} for pick in picks]
