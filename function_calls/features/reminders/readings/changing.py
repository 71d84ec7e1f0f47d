"""改到后天下午, 提醒 3 推迟半小时, 内容改成买菜, 也提醒李四 and 周末不用."""

import re

from chinese import whole_minutes
from function_calls.features.reminders.readings import talk
from function_calls.features.reminders.readings.kinds import has_hour, is_clock_only
from function_calls.features.reminders.readings.picking import NOUN, read_which, sets_a_reminder
from function_calls.features.reminders.readings.repeating import LIMIT, limit_words
from function_calls.features.reminders.readings.sentence import Sentence
from function_calls.features.reminders.readings.targets import read_targets
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import TIME, Utterance

rules = Rules()

WHICH = r"(?P<which>[^,]{0,40}?)[, ]*"
_MISTAKE = "不对|错了|我?[说搞弄写打记]错了"
_AMEND = rf"(?:(?:{_MISTAKE}|不是|算了|还是|不好意思|抱歉|要不|那)[, ]*){{0,2}}"
_TO = "(?:的?时间)?(?:(?:改|修改|更改|调整|调|换|挪|移|推迟|延后|延迟|延期|顺延|推|提前|延)(?:一下)?,?[到成为至在]|改)"
_LATER = "推迟|推后|延后|延迟|顺延|[往向]后[推挪延调]|改晚"
_EARLIER = "提前|提早|[往向]前[推挪提调]|改早"
_RING = "(?:提醒|叫|喊)我?"
_LONGEST_NAME = 8
"""Of a reminder that is named without the word 提醒. Anything longer is more likely news."""


@rules.overheard(after_the_bot_spoke)
def move(u: Utterance) -> list[FunctionCall]:
    match = u.match(rf"{_AMEND}(?:修改|更改)?{WHICH}{_TO} ?(?P<time>{TIME})(?:再?{_RING}|好了)?")
    if (match := match or _second_thought(u)) is None:
        return []
    time = u.times_in(*match.span("time"))[0]
    # A bill or a record is moved to a past day, and never to an hour.
    lies_ahead = has_hour(time) or bool(re.match("[明后下每]|大后", time.text))
    evident = match["which"].startswith("把") or (lies_ahead and _names_one(match))
    return update(u, match, evident=evident, time_spec=u.said(match, "time"))


def _second_thought(u: Utterance) -> re.Match[str] | None:
    """A new time for what was just confirmed. Without a mention of the bot, it must deny the old one."""
    if not talk.just_discussed(u):
        return None
    new = f"(?P<which>)(?P<time>{TIME})"
    forms = [
        f"(?:(?:{_MISTAKE}|不是{TIME})[, ]*){{1,2}}(?:应该|我说的)?是?{new}",
        f"(?:我说的)?是{new},?不是{TIME}",
    ]
    if u.message.to_bot:
        forms.append(f"(?:(?:算了|要不|那)[, ]*)?(?:还?是|我说的是){new}(?:好了)?")
        if not talk.follows_a_push(u) and any(is_clock_only(time.value) for time in u.times):
            forms.append(new)
    return next(filter(None, map(u.match, forms)), None)


@rules.overheard(after_the_bot_spoke)
def shift(u: Utterance) -> list[FunctionCall]:
    match = u.match(
        rf"{_AMEND}{WHICH}(?:改[成为])?再?(?:{_LATER}|(?P<earlier>{_EARLIER}))个?(?P<length>[^,。]{{1,10}}?)(?P<ring>{_RING})?"
    )
    if match and match["ring"] and not _points_at_one(u, match):
        return []  # 明天开会提前10分钟提醒我 sets one.
    # The bare 晚半小时 and 早十分钟 are also said of people and trains.
    match = match or u.match(
        rf"{_AMEND}(?P<which>(?:[^,]{{0,30}}{NOUN})?)再?(?:晚|(?P<earlier>早))个?(?P<length>.{{2,8}})"
    )
    if match is None or not (minutes := whole_minutes(match["length"])):
        return []
    evident = _names_one(match)
    return update(u, match, evident=evident, shift_minutes=-minutes if match["earlier"] else minutes)


@rules.overheard(after_the_bot_spoke)
def retarget(u: Utterance) -> list[FunctionCall]:
    """改成提醒李四, and 也提醒李四."""
    match = u.match(
        rf"{_AMEND}{WHICH}(?:[改换][成为]|(?P<also>也|顺便|同时))(?:提醒|叫上?)(?:一?下)?(?P<who>.{{1,60}}?)(?:一下)?"
    )
    if match is None or not _points_at_one(u, match):
        return []
    who, end = read_targets(Sentence(u, *match.span("who")), match.start("who"))
    return update(u, match, who=who, also=bool(match["also"])) if who and end == match.end("who") else []


@rules.overheard(after_the_bot_spoke)
def once_more(u: Utterance) -> list[FunctionCall]:
    """After a confirmation, 晚上8点也提醒一下 adds a time and keeps the first."""
    match = u.match(
        rf"(?P<which>)(?P<time>{TIME})(?:也要?{_RING}(?:一[下次遍声])?|再{_RING}一[下次遍声])"
    ) or u.match(rf"(?P<which>(?:[^,]{{1,30}}{NOUN})?)(?:再[来设定]|再?加)一?[个次](?P<time>{TIME})的?")
    is_fresh = match and (match["which"] or (talk.just_discussed(u) and not talk.follows_a_push(u)))
    return update(u, match, time_spec=u.said(match, "time"), also=True) if match and is_fresh else []


@rules.overheard(after_the_bot_spoke)
def limit(u: Utterance) -> list[FunctionCall]:
    """从下周一开始, 连续七天 or 周末不用, said of a repeat."""
    match = u.match(rf"(?P<which>(?:[^,]{{0,30}}{NOUN}(?: ?\d{{1,3}})?)?)[, ]*(?:以后)?(?P<limit>{LIMIT})")
    if match is None or not (match["which"] or talk.just_discussed(u)):
        return []
    if re.fullmatch("(?:周|星期|礼拜)[^末][就不别].*", match["limit"]) and "以后" not in match[0]:
        return []  # 周五不用提醒 may mean only the coming one.
    if not match["which"] and (
        talk.follows_a_push(u) or not (u.message.to_bot or _is_plainly_a_limit(match))
    ):
        return []
    return update(u, match, limit=limit_words(match["limit"]))


@rules.overheard(after_the_bot_spoke)
def reword(u: Utterance) -> list[FunctionCall]:
    match = u.match(rf"{_AMEND}{WHICH}(?P<label>的?内容)?(?:改|修改|换)[成为到][ :]*(?P<content>.+)")
    if match is None:
        return _not_that_but_this(u)
    time = next((time for time in u.times if time.span[0] == match.start("content")), None)
    if time is None or match["label"]:
        is_plain = match["label"] or (
            re.search(NOUN, match["which"]) and not re.match("提[前醒]", match["content"])
        )
        return update(u, match, content=u.said(match, "content")) if is_plain else []
    rest = u.text[time.span[1] : match.end()]
    if not (re.search(NOUN, match["which"]) or re.match("[，, ]*提醒我", rest)):
        return []
    content = re.sub("^[，, ]*(?:提醒我|了$)?", "", rest)
    return update(u, match, time_spec=time.text, content=content)


def _not_that_but_this(u: Utterance) -> list[FunctionCall]:
    """不是吃药是量血压, straight after the confirmation."""
    match = u.match(rf"{_AMEND}不是(?P<old>[^,是]{{2,20}}),?是(?P<new>[^,]{{2,40}})")
    if not (match and u.message.to_bot and (recent := talk.just_discussed(u))) or u.times or u.asks:
        return []
    return [call("reminder_update", **recent, keyword=u.said(match, "old"), content=u.said(match, "new"))]


def update(
    u: Utterance, match: re.Match[str], *, evident: bool = False, **changes: object
) -> list[FunctionCall]:
    """For the reminders in the group `which`. Said to the bot, an `evident` change needs no word 提醒."""
    words = match["which"]
    if (
        u.asks
        or sets_a_reminder(words)
        or re.search("(?:别|不[要用能]?|没有?|已经?)$|怎么|如何|为什么", words)
    ):
        return []
    picks = read_which(Sentence(u, *match.span("which")), named=evident and u.message.to_bot)
    if "action" not in changes:
        picks = [pick for pick in picks if "all" not in pick]
    return [call("reminder_update", **pick, **changes) for pick in picks]


def _points_at_one(u: Utterance, match: re.Match[str]) -> bool:
    """By the word 提醒, or by coming straight after one."""
    which = match["which"]
    return bool(re.search(NOUN, which) if which else talk.quoted(u) or talk.just_discussed(u))


def _names_one(match: re.Match[str]) -> bool:
    """把开会改到4点 and 接孩子改成四点半."""
    words = match["which"]
    is_short = 1 < len(words) <= _LONGEST_NAME and not re.search(
        "我(?![爸妈])|[你他她了]|[要能想又被]$", words
    )
    return words.startswith("把") or is_short


def _is_plainly_a_limit(match: re.Match[str]) -> bool:
    """Overheard, 明天开始 and 到周五 may be about anything."""
    return bool(
        re.match("从|连续|除了", match["limit"])
        or re.search("(?:为止|除外|提醒|[叫响])我?了?$", match["limit"])
    )
