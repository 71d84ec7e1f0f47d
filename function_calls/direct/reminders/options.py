"""The optional parts of a request for a reminder: how early, how insistently, and in which group."""

import re
from datetime import timedelta

from chinese import NUMBER, find_durations, parse_number
from function_calls.direct.reminders.sentence import Sentence

DEFAULT_LEAD_MINUTES = 10

_LENGTH = r"[\d零一二两俩三四五六七八九十百半个 ]{1,8}(?:分钟?|小时|钟头|刻钟|天|日|周|星期|礼拜)(?:半|[\d一二三四五十]{1,3}分钟?)?"
_SILENCE = r"(?:如果|要是|若是?)?(?:他们?|她们?|我|对方)?[还再]?(?:是|一直)?(?:没有?|不)(?:回复|回应|回|反应|确认|理|吃|起来?|动静|应)(?:的话|话)?"
_AGAIN = (
    rf"[, ;。]*(?:{_SILENCE}[, ]*就?(?:每?隔?过?(?P<gap>{_LENGTH})后?)?[再就]?(?:继续|一直|接着|多)?(?:叫|提醒|喊|催|响)"
    rf"(?:他们?|她们?|我)?(?:一下|几次|(?P<times>{NUMBER})[次遍])?"
    r"|(?:一直(?:提醒|叫|催))?直?到(?:他们?|她们?|我)?(?:回复|回|确认)(?:收到)?为止|直到(?:他们?|她们?|我)?(?:回复|确认)(?:收到)?)"
)
_TELL_ME = rf"[, ;。]*{_SILENCE}[, ]*[就再]?(?:告诉|通知)我(?:一下|一声)?"
_MOST = rf"[, ]*(?:最多|一?共)(?:叫|提醒)?(?P<times>{NUMBER})[次遍]"
_GROUP = r"[在到去往](?P<name>[^,。\0\ue000]{0,20}?群)(?:里面?|中|内)?"


def minutes(words: str) -> int | None:
    found = find_durations(words)
    return max(1, found[0].length // timedelta(minutes=1)) if found else None


def read_insistence(sentence: Sentence) -> dict[str, object]:
    again = re.compile(_AGAIN).search(sentence.folded, sentence.start, sentence.end)
    if again and again.start() == sentence.start:
        return {}
    options: dict[str, object] = {}
    if again:
        sentence.take(*again.span())
        most = re.compile(_MOST).match(sentence.folded, again.end(), sentence.end)
        if most:
            sentence.take(*most.span())
        times = parse_number((most or again)["times"] or "")
        options = {"insist": True, "insist_minutes": minutes(again["gap"] or ""), "insist_times": times}
    if tell := re.compile(_TELL_ME).search(sentence.folded, sentence.start + 1, sentence.end):
        sentence.take(*tell.span())
        options["insist"] = True
    return {name: value for name, value in options.items() if value}


def read_lead(sentence: Sentence, trigger: int) -> dict[str, object]:
    """提前半小时, and 会议开始前10分钟. After the trigger it must stand alone, or it is part of the content."""
    before = re.compile(rf"(?:提前|提早|(?:开始)?之?前的?)(?P<length>{_LENGTH})|提前(?=\0|$)")
    after = re.compile(
        rf"[, ](?:要|请|记得)?提前(?P<length>{_LENGTH})(?:(?:提醒|叫|通知|告诉)我?(?:一下)?)?(?=[,。 \0]|$)"
    )
    match = before.search(sentence.folded, sentence.start, trigger) or after.search(
        sentence.folded, trigger, sentence.end
    )
    if match is None:
        return {}
    # The grammar has already read 周五前一天 as one time.
    if any(t.span[0] < match.start() < t.span[1] and match["length"] for t in sentence.utterance.times):
        return {}
    sentence.take(*match.span())
    return {"lead_minutes": minutes(match["length"] or "") or DEFAULT_LEAD_MINUTES}


def read_group(sentence: Sentence, trigger: int) -> dict[str, object]:
    match = sentence.search(_GROUP, end=trigger)
    if match is None:
        return {}
    sentence.take(*match.span())
    return {"group": sentence.utterance.said(match, "name")}
