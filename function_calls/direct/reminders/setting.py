"""Requests for a reminder, in any word order. Talk about one sets nothing."""

import re
from dataclasses import dataclass

from chinese import Instant, Repeat, TimeExpression, Unclear, fold
from function_calls.direct.reminders.options import read_group, read_insistence, read_lead
from function_calls.direct.reminders.sentence import TAKEN, Sentence
from function_calls.direct.reminders.targets import PERSON, loose_mentions, read_targets
from function_calls.direct.reminders.timing import read_countdown, read_times
from function_calls.normalize import TIME, TIME_MARK, Intent, Utterance
from function_calls.people import PRONOUNS, SELF_WORDS
from function_calls.rules import Rules
from function_calls.spec import FunctionCall, call

_CUE = "提醒|提示我|[叫喊催]|通知|闹[钟铃]|记得|记着|[别不][要能]?忘|[倒计]计?时|定时"
rules = Rules([Intent("reminder", "提醒|闹[钟铃]|[叫喊]醒?我|别忘|倒计时")])

MAX_CLAUSES = 10

_A_BIT = "(?:一下子?|一声|下(?=我|@|大家)|醒)?"
_DONT_FORGET = r"(?:千万|可|一定)?(?:别|不要|不能)忘[了记]{0,2}"
_ALARM = "闹钟|闹铃|倒计时器?|计时器?|定时(?![间区])器?"


@dataclass(frozen=True, slots=True)
class _Trigger:
    pattern: str
    needs_person: bool = False
    needs_time: bool = False


_TRIGGERS = (
    _Trigger(rf"(?<!的)提醒(?![过了的者器]|功能|列表){_A_BIT}"),
    _Trigger(rf"(?:叫|喊|提示){_A_BIT}(?=我(?:一下|一声)?(?:起床|起来|起|醒)|(?<=醒)我)", needs_person=True),
    _Trigger(rf"(?:叫|喊|通知|催|提示){_A_BIT}", needs_person=True, needs_time=True),
    _Trigger(rf"(?:{_ALARM}|提醒(?![过了者]|功能|列表))"),
    _Trigger(_DONT_FORGET),
    _Trigger(r"记[得着](?![吗么不住])", needs_time=True),
)

# What stands before the trigger.
_MAKE = (
    r"(?:设置|设定|创建|新建|新增|添加|增加|安排|开启|打开|启动|开始|需要|想要)(?:一?[个条下])?(?:新的?)?"
    rf"|[设定订加建上调来发弄做要整开](?:一?[个条下])(?:新的?)?|[设定订](?={TIME_MARK}|[\d\0一两半三五十]|$)"
)
_POLITE = (
    rf"{_DONT_FORGET}|记[得着]|到时候?|到点|准时|按时|务必|一定要?|麻烦你?|请(?![假客])你?|帮忙|[帮给替为]我|能不能|可不可以|可以|能否"
    r"|(?:我(?:想让|想请|需要|要|希望))?你|我(?:想|得|需要)?(?=\0)"
)
_FILLER = r"(?:[\0 ]|[都就再也请要能各把先还前]|分别|之前|以前|一直|定时|重复|然后)*"
_NEGATED = r"(?:不用|不要|不必|不需要?|无需|不想|不许|不会|不该|没有?|甭|(?<![分特个区告])别|停止|忘了|少)(?![忘记])[^,。;]*$"
_STORY = (
    r"谢谢|感谢|多亏|幸亏|还好|为什么|为啥|怎么|如何|咋|是不是|有没有|是否|谁|什么|啥|哪|几[点个条]|多少|如果|要是|假如|万一|除非"
    r"|说[,: \"“]*$|(?:^|[, ])(?:他们?|她们?|有人|手机|系统)[^,]*$|上次|刚才|曾经|每次|总是|老是|经常|已经|居然|竟然"
)
_MANAGING = "取消|删|撤销|关[掉闭停了]|移除|去[掉除]|清[除空]|查[看询一]|检查|列出|看看|看一?下|显示|告诉我|改[到成为]|修改|暂停|恢复|跳过|[设定][置过好]?[的了过]"
_UPON = r"(?:的时候|[之以]?[前后]|时)[\0 ]*$"
_SPEAKER = rf"(?:{PERSON}|老师|同事|朋友|医生|妈|爸)[\0 ]*(?:会|要|来|都|又|还|就|总|让你?)?[\0 ]*$"

# What stands after it.
_ANOTHER_REQUEST = (
    r"(?:[,;。]|顺便|另外|然后|并且)[再也还]?[请你]?(?:帮我|给我(?![爸妈儿女老])|告诉我|查一?下|查查|搜一?下|记一?笔|记账|取消.{0,6}提醒|把.{0,8}提醒)"
    r"|(?:顺便|另外|[,;。])[^,]{0,12}(?:怎么样|多少度|什么新闻)"
)
_TO_FIND_OUT = "问|看|确认|查|想想|打听|核对|记下|考虑|决定"
_A_QUESTION = r"什么|干啥|做啥|几点|哪[个些天里儿]|是不是|有没有|(?<!为)怎么|咋"
_LEADING = r"^(?:(?:一下|一声|记得|别忘[了记]|不要忘[了记]{1,2}|关于|有关|让我|标题[为是]|内容[为是]|备注[为是]?|说(?=[,:]))[，,：: ]*)+"
_TRAILING = (
    r"(?:[，, ]*(?:这件事情?|这个?事儿?|的事情?|(?<=[日期间])[是在]|(?<![目好真别])的|一下(?<=^一下)))+$"
)


@rules.add
def request(u: Utterance) -> list[FunctionCall] | None:
    if not re.search(_CUE, u.folded):
        return None
    calls: list[FunctionCall] = []
    earlier = None
    for start, end in _clauses(u):
        found = _read(Sentence(u, start, end), earlier)
        if not found:
            return None
        calls += found
        earlier = next(
            (time for time in u.times_in(start, end) if getattr(time.value, "day_said", True)), earlier
        )
    return calls if len(calls) <= MAX_CLAUSES else None


def _clauses(u: Utterance) -> list[tuple[int, int]]:
    """Cut only where a new time and a new 提醒 begin, as in 8点提醒我吃药，9点提醒我开会."""
    opening = re.compile(
        rf"[,;。\n ]++(?:然后|还有|另外|再|并且)?,?(?={TIME} ?再?(?:提醒|叫|喊)|提醒我{TIME})"
    )
    first = re.compile("提醒|[叫喊]我").search(u.shape, u.start, u.end)
    cuts = list(opening.finditer(u.shape, first.end(), u.end)) if first else []
    cuts = [cut for cut in cuts if TIME_MARK in u.shape[u.start : cut.start()]]
    return list(
        zip([u.start, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), u.end], strict=True)
    )


def _read(sentence: Sentence, earlier: TimeExpression | None) -> list[FunctionCall]:
    u, options = sentence.utterance, read_insistence(sentence)
    if (found := _find_trigger(sentence)) is None:
        return []
    trigger, match, who, end = found
    start, is_noun = match.start(), not who and trigger.pattern.endswith("列表))")
    if _is_talk(sentence, trigger, start, end):
        return []
    sentence.take(start, end)
    options |= read_lead(sentence, start) | read_group(sentence, start)
    if not who or who[0] in PRONOUNS:
        who = loose_mentions(sentence) or who
    made = bool(sentence.search(_MAKE, end=start) or sentence.at(end, "[定设调][在到为成]"))
    is_noun = is_noun or (made and not who) or bool(sentence.search(rf"(?:{_MAKE}).*(?:{_ALARM})", end=start))
    if is_noun or made:
        _take_noun_phrase(sentence, start, end, whole=is_noun)
    had_time = _has_definite_time(sentence)
    times = read_times(sentence, (start, end), earlier) or _countdown(sentence, match, is_noun)
    sentence.take_all(_POLITE, sentence.start, start)
    if (trigger.needs_time and not had_time) or (
        is_noun and not made and not (times and "提醒" not in match[0])
    ):
        return []
    head = _head(sentence, start, end, is_noun=is_noun)
    if head is None:
        return []
    if sentence.search(_UPON, end=start) and head and not _has_hour(u) and "lead_minutes" not in options:
        options["ask_hour"] = True  # 下班前提醒我: the hour is the member's to say.
    content = ("" if "ask_hour" in options else "，").join(
        filter(None, (_tidy(head), _tidy(sentence.rest(end, sentence.end))))
    )
    if match[0].endswith("醒") and not match[0].startswith("提") and not content:
        content = "起床"
    if who and [fold(name) for name in who] != ["我"]:
        options["who"] = ["我" if fold(name) in SELF_WORDS else name for name in who]
    return [
        call("reminder_set", time_spec=time or None, content=content, **options) for time in times or [""]
    ]


def _find_trigger(sentence: Sentence) -> tuple[_Trigger, re.Match[str], list[str], int] | None:
    """The trigger, the people after it, and where they end."""
    for trigger in _TRIGGERS:
        if match := sentence.search(trigger.pattern):
            is_verb = not re.match(f"{_ALARM}|{_DONT_FORGET}|记", match[0])
            who, end = read_targets(sentence, match.end()) if is_verb else ([], match.end())
            if who or not trigger.needs_person:
                more = sentence.at(end, "一下子?|一声")
                return trigger, match, who, more.end() if more else end
    return None


def _is_talk(sentence: Sentence, trigger: _Trigger, start: int, end: int) -> bool:
    """A negation, a question, a story, or a request for something else as well."""
    u, head, tail = (
        sentence.utterance,
        sentence.shape[sentence.start : start],
        sentence.shape[end : sentence.end],
    )
    last_clause = re.sub(f"{_DONT_FORGET}|能不能|可不可以", "", re.split("[,。;]", head)[-1])
    if re.search(_NEGATED, last_clause) or re.search(_STORY, head) or re.search(_MANAGING, last_clause):
        return True
    if (
        re.search(_ANOTHER_REQUEST, "," + head)
        or re.search(_ANOTHER_REQUEST, tail)
        or re.match("的(?!时候)|[过了][, ]?", tail)
    ):
        return True
    if trigger.pattern.startswith("记") and re.search("[我你还只]还?$", head) and not head.endswith("帮我"):
        return True
    finds_out = re.search(_TO_FIND_OUT, tail)
    offers = re.search("能|可以", last_clause)
    if (
        sentence.end == u.end
        and u.asks
        and not finds_out
        and not (offers and not tail.endswith(("了吗", "没")))
    ):
        return True
    if offers and (particle := sentence.search(r"[吗么嘛]?\?*$", end)):
        sentence.take(*particle.span())
    if re.search(_A_QUESTION, tail) and not finds_out:
        return True
    bygone = re.search("昨|前天|上个?(?:周|星期|礼拜|月)|去年", u.folded[sentence.start : start])
    return bool(bygone and re.search("[了过的]$|来着|,", tail))


def _take_noun_phrase(sentence: Sentence, start: int, end: int, *, whole: bool) -> None:
    """The words around 闹钟 that only say that one is to be made."""
    head = sentence.shape[sentence.start : start]
    made = re.search(rf"(?:{_MAKE})" + ("" if whole else r"(?=[\0 ]*$)"), head)
    if made:
        sentence.take(sentence.start + made.start(), sentence.start + made.end())
    if whole:
        sentence.take_all(
            rf"(?:^|(?<=[, ]))[为给把](?!我)|的?(?:新的?|重复)?(?:{_ALARM}|提醒)|的?(?:新的?)?$",
            sentence.start,
            start,
        )
        if tail := sentence.at(
            end, rf"(?:{_ALARM}|提醒|响铃|响)?,?(?:[定设调][在到为成]|设置[在到为成]|时间是|仅?在)?"
        ):
            sentence.take(*tail.span())


def _countdown(sentence: Sentence, trigger: re.Match[str], is_noun: bool) -> list[str]:
    if is_noun:
        return read_countdown(sentence, sentence.start, sentence.end)
    only_a_length = re.fullmatch(
        r"[\d半一两二三四五六七八九十个 ]+(?:秒钟?|分钟|小时)",
        sentence.shape[sentence.start : trigger.start()],
    )
    return read_countdown(sentence, sentence.start, trigger.start()) if only_a_length else []


def _head(sentence: Sentence, start: int, end: int, *, is_noun: bool) -> str | None:
    """The content before the trigger. None if those words make it something other than a request."""
    clause_start = (
        max(sentence.start - 1, *(sentence.shape.rfind(mark, sentence.start, start) for mark in ",。;!\n"))
        + 1
    )
    filler = sentence.search(rf"(?<![\0 ]){_FILLER}$|^{_FILLER}$", clause_start, start)
    own = sentence.shape[clause_start:start]
    if re.fullmatch(_FILLER, own):
        sentence.take(clause_start, start)
    elif re.search(_SPEAKER, own) and not is_noun and re.fullmatch(_SPEAKER, own.lstrip(TAKEN + " ")):
        return None
    elif not is_noun and not sentence.search(_UPON, clause_start, start):
        has_tail = bool(sentence.rest(end, sentence.end))
        if (has_tail and not own.endswith((" ", TAKEN))) or TAKEN not in sentence.shape[
            sentence.start : start
        ]:
            return None
        if filler and re.fullmatch(r"[\0 就再请]*", filler[0]):
            sentence.take(*filler.span())
    return re.sub("^我(?=[要有得去想])", "", sentence.rest(sentence.start, start))


def _has_definite_time(sentence: Sentence) -> bool:
    times = sentence.utterance.times_in(sentence.start, sentence.end)
    return any(time.value != Unclear("vague") or time.text[:1] in "一等待过晚" for time in times)


def _has_hour(u: Utterance) -> bool:
    values = [time.value for time in u.times]
    return any(
        (isinstance(v, Instant) and (v.hour_said or v.is_offset)) or (isinstance(v, Repeat) and v.time_said)
        for v in values
    )


def _tidy(content: str) -> str:
    folded = fold(content)
    start = lead.end() if (lead := re.match(_LEADING, folded)) else 0
    trail = re.search(_TRAILING, folded[start:][-20:])
    return content[start : len(content) - len(trail[0] if trail else "")].strip()
