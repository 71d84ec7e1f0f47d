"""取消提醒 3, 开会的提醒不要了, 明天不用叫我, and 算了."""

import re

from function_calls.features.reminders.readings import talk
from function_calls.features.reminders.readings.picking import CANCEL, NOUN, read_which, sets_a_reminder
from function_calls.features.reminders.readings.sentence import Sentence
from function_calls.features.reminders.readings.talk import Arguments
from function_calls.features.reminders.readings.targets import PERSON
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance

rules = Rules()

_SECOND_THOUGHTS = r"(?:(?:算了|不对|不好意思|抱歉|好了|行了|知道了|[设搞弄说]错了|错了|还是)[, ]*){0,2}"
_NO_NEED = "(?:不用|不要|不必|不需要|无需|甭|别)"
_REMIND = "(?:提醒|叫醒?|喊|催|响)"
_FOR_GOOD = "以后|今后|再也"
_WHOLE_GROUP = "(?:本群|这个群|群里|全群|所有人)的?"


@rules.overheard(after_the_bot_spoke)
def no_need(u: Utterance) -> list[FunctionCall]:
    """明天不用提醒我爸吃药."""
    match = u.match(
        rf"{_SECOND_THOUGHTS}(?P<before>[^,]{{0,16}}?,?)(?P<verb>{_NO_NEED}再?{_REMIND})(?P<me>我)?[^,]{{0,20}}?(?P<end>)[了啦]?"
    )
    if match is None or u.asks or sets_a_reminder(match["before"]) or not _is_about_ringing(u, match):
        return []
    sentence = Sentence(u, match.start("before"), match.start("end"))
    sentence.take(*match.span("verb"))
    sentence.take_all(f"{_FOR_GOOD}|[你就都也]", *match.span("before"))
    if re.search("[他她谁]|如果|要是|为什么|怎么|要不|用不", match["before"] + match["verb"][0]):
        return []
    picks = read_which(sentence, named=u.message.to_bot)
    if picks and match["me"]:
        picks[0]["leaving"] = True
        if (keyword := picks[0].get("keyword")) and u.text.startswith(keyword, match.end("me")):
            picks[0]["keyword"] = f"我{keyword}"  # 我吃药 is not 我爸吃药.
    if picks and talk.follows_a_push(u) and not re.search(_FOR_GOOD, match["before"]):
        picks[0]["enough"] = not {"when", "keyword"} & set(picks[0])
    return _calls(picks)


@rules.overheard(after_the_bot_spoke)
def cancel(u: Utterance) -> list[FunctionCall]:
    match = u.match(
        rf"{_SECOND_THOUGHTS}(?:我要|我想)?(?P<all>全部|全都|全|都)?(?P<verb>{CANCEL})掉?(?P<which>.{{0,40}})"
    ) or _verb_last(u)
    if match is None or u.asks or _reports(u, match):
        return []
    if match["verb"] in ("撤销", "撤回") and not match["which"]:  # It takes back a step, and not a reminder.
        return []
    sentence = Sentence(u, *match.span("which"))
    if group := sentence.search(_WHOLE_GROUP):
        sentence.take(*group.span())
    picks = read_which(sentence)
    if picks and (match["all"] or match["verb"] == "清空") and "number" not in picks[0]:
        picks = [{name: value for name, value in picks[0].items() if name != "ids"} | {"all": True}]
    if group and picks and "all" in picks[0]:
        picks[0]["whole_group"] = True
    return _calls([pick | {"leaving": True} for pick in picks] if match["verb"].startswith("退") else picks)


@rules.overheard(after_the_bot_spoke)
def shrug(u: Utterance) -> list[FunctionCall]:
    """算了 takes a confirmation back. It is too common a word to overhear by itself."""
    plain = u.match("算了,? ?(?:不用|不要|不设)了") or (
        u.message.to_bot and u.match("(?:(?:算了|不用了|不要了|不需要了),?){1,2}")
    )
    recent = talk.quoted(u) or talk.just_discussed(u)
    return _calls([recent] if plain and recent and not talk.follows_a_push(u) else [])


def _is_about_ringing(u: Utterance, match: re.Match[str]) -> bool:
    """叫 and 催 have other uses: 不用叫车了, 别叫我老王, 狗别叫了."""
    if "知道" in u.folded[match.end("verb") :]:  # 不用提醒我也知道
        return False
    if match["verb"].endswith(("提醒", "叫醒")) or re.search(NOUN, match["before"]):
        return True
    rest = u.folded[match.end("me" if match["me"] else "verb") : match.start("end")]
    if not rest:
        return talk.is_in_talk(u) or bool(u.times) or bool(match["me"] and match["before"])
    names_a_thing = u.times_in(*match.span("before")) or rest == "起床" or match[0].endswith("了")
    return bool(match["me"] and names_a_thing) or bool(re.match(PERSON, rest) and match[0].endswith("了"))


def _verb_last(u: Utterance) -> re.Match[str] | None:
    match = u.match(
        rf"{_SECOND_THOUGHTS}(?P<which>.{{1,40}}?)[, ]*(?:可以|就)?(?P<all>全部|全都|全|都)?(?:给我?|帮我)?"
        rf"(?P<verb>{CANCEL}|不要(?=了)|不用(?=了)|不需要(?=了)|(?<=给我)去(?=了))[掉了]*(?:一下)?"
    )
    if match is None or sets_a_reminder(match["which"]) or re.fullmatch(_SECOND_THOUGHTS, match["which"]):
        return None
    denied = re.search(
        "(?:[别不没甭勿]|不[要用能许想]|没有|已经?|被|是否)再?$|谁|为什么|为啥|怎么|如何", match["which"]
    )
    return None if denied else match


def _reports(u: Utterance, match: re.Match[str]) -> bool:
    """我把闹钟关了 tells what happened, and so does a bare 取消了 that is overheard. 取消了吧 asks for it."""
    told = match[0].endswith("了") and u.end == len(u.text.rstrip("。.!！ "))
    if told and re.search("^(?:我|刚才?|我刚)把|被|(?<![给帮])我$", match["which"]):
        return True
    return told and not u.message.to_bot and not re.search(f"{NOUN}|刚", match[0])


def _calls(picks: list[Arguments]) -> list[FunctionCall]:
    return [call("reminder_delete", **pick) for pick in picks]
