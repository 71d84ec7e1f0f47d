"""The optional parts of a request for a reminder: how early, how insistently, and in which group."""

import re

from chinese import NUMBER, parse_number, whole_minutes
from chinese.patterns import lazy_pattern
from function_calls.features.reminders.readings.sentence import Sentence
from function_calls.understanding.utterance import Utterance
from services.reminders import MAX_LEAD_MINUTES

DEFAULT_LEAD_MINUTES = 10

_AMOUNT = r"[\d.零一二两俩三四五六七八九十百千万几半个 ]{1,12}"
_UNIT = "分钟?|秒钟?|小时|钟头|刻钟|天|日|周|星期|礼拜|(?<=个)月|min|h"
_LENGTH = rf"{_AMOUNT}(?:{_UNIT})(?:半|[\d一二三四五十]{{1,3}}分钟?)?"
_THEM = "(?:他们?|她们?|我|对方)?"
_SILENCE = (
    rf"(?:如果|要是|若是?)?(?:(?<![叫喊醒]){_THEM})?(?:过了?)?(?:(?P<wait>[\d一两二三四五十半]{{1,3}}个?(?:分钟|小时))[内后]?)?[还再]?(?:是|一直)?"
    r"(?:没有?|[叫喊]?不)(?:人?回复?|回应|反应|确认|理|吃|起[来床]?|醒|动静|应)(?:消息|收到)?(?:的话|话)?"
)
_CALL = "(?:叫|提醒|喊|催|响)"
_AGAIN = lazy_pattern(
    rf"{_SILENCE}[, ]?你?就?(?:每?隔?过?(?P<gap>{_LENGTH})后?)?[再就]?(?:继续|一直|接着|多)?{_CALL}"
    rf"{_THEM}(?:一下|几[次遍]|(?P<times>{NUMBER})[次遍])?(?:[, ]?直?到{_THEM}(?:回复?|确认)为止)?"
    rf"|(?:(?:一直|(?<=[, ])){_CALL}{_THEM},?)?"
    rf"(?:直?到{_THEM}(?:回复?|确认|起[来床]|醒)(?:收到)?为止|直到{_THEM}(?:回复|确认)(?:收到)?)"
    rf"|(?<=[, ])多{_CALL}{_THEM}几[次遍]"
)
_TELL_ME = lazy_pattern(rf"{_SILENCE}[, ]?你?[就再]?(?:告诉我|通知我|[跟和]我说)(?:一下|一声)?")
_MOST = lazy_pattern(rf"[, ]*(?:最多|一?共){_CALL}?(?P<times>{NUMBER})[次遍]")

_LENGTHS = rf"(?P<lengths>{_LENGTH}(?:[和、跟](?:提前)?{_LENGTH}){{0,3}})"
_LEAD_BEFORE = lazy_pattern(
    rf"(?:提前|提早|(?<![^, ])早|(?:开始)?之?前的?|头(?=一天)){_LENGTHS}|提前$"
    rf"|(?P<unsure>提[前早](?:一?会儿?|一?点儿?|一?些|{_AMOUNT}))$"
)
_LEAD_AFTER = lazy_pattern(
    rf"(?:要|请|记得)?提前{_LENGTHS}(?:(?:提醒|叫|通知|告诉)我?(?:一下)?)?(?:就行|就好|即可)?(?=[,。 \0]|$)"
)
_GROUP_BEFORE = (
    r"[在到去往](?P<name>[^,。\0\ue000]{0,20}?群)(?:里面?|中|内)?",
    r"(?<![^,\ue000 ])(?P<name>[^,。\0\ue000 ]{0,12}?群)(?:里面?|中|内)",
)
_GROUP_AFTER = (
    r"(?<=提醒)(?P<name>[^,。\0\ue000 我@]{0,12}?群)里?(?:的(?=人|大家|所有人|各位)|(?=大家|所有人))",
    r"[, ](?:发[到在]|在)(?P<name>[^,。\0\ue000 ]{1,20}?群)里?(?:提醒)?$",
)


def insisting_span(u: Utterance) -> range:
    """Where the message says to call again, so that its 5分钟后再叫 is not taken for a new request."""
    again = _AGAIN.search(u.folded, u.start, u.end)
    return range(*again.span()) if again else range(0)


def read_insistence(sentence: Sentence) -> dict[str, object]:
    again = _AGAIN.search(sentence.folded, sentence.start, sentence.end)
    if again and again.start() == sentence.start:
        return {}
    options: dict[str, object] = {}
    if again:
        sentence.take(*again.span())
        if most := _MOST.match(sentence.folded, again.end(), sentence.end):
            sentence.take(*most.span())
        gap, times = again["gap"] or again["wait"] or "", (most or again)["times"] or ""
        options = {
            "insist": True,
            "insist_minutes": whole_minutes(gap.strip()),
            "insist_times": parse_number(times),
        }
    if tell := _TELL_ME.search(sentence.folded, sentence.start + 1, sentence.end):
        sentence.take(*tell.span())
        options["insist"] = True
    return {name: value for name, value in options.items() if value}


def read_leads(sentence: Sentence, start: int, end: int) -> list[int | None]:
    """In minutes: 提前半小时, 会议开始前10分钟. None stands for one that has to be asked about.

    After the trigger, one that runs on is part of the content.
    """
    match = _LEAD_BEFORE.search(sentence.folded, sentence.start, start) or _LEAD_AFTER.search(
        sentence.folded, end, sentence.end
    )
    if match is None:
        return []
    # The grammar has already read 周五前一天 as one time.
    if match["lengths"] and any(t.span[0] < match.start() < t.span[1] for t in sentence.utterance.times):
        return []
    sentence.take(*match.span())
    if not match["lengths"]:
        return [None if match.groupdict().get("unsure") else DEFAULT_LEAD_MINUTES]
    return [lead_minutes(length.removeprefix("提前")) for length in re.split("[和、跟]", match["lengths"])]


def lead_minutes(length: str) -> int | None:
    minutes = whole_minutes(length.strip())
    return None if (minutes or 0) > MAX_LEAD_MINUTES else minutes


def read_group(sentence: Sentence) -> dict[str, object]:
    """In 提醒我在工作群发通知, the group is part of the content."""
    verb = sentence.search(_CALL + "|通知")
    places = [
        *(sentence.search(pattern, end=verb.start()) for pattern in _GROUP_BEFORE if verb),
        *(sentence.search(pattern) for pattern in _GROUP_AFTER),
    ]
    match = next(filter(None, places), None)
    if match is None:
        return {}
    sentence.take(*match.span())
    return {"group": sentence.utterance.said(match, "name")}
