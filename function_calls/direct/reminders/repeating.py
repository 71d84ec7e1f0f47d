"""A repeat whose pieces lie apart in the sentence: its day, its hours and its limits."""

import re

from chinese import NUMBER, Day, Instant, Repeat, TimeExpression, fold, parse_number
from function_calls.direct.reminders.kinds import is_clock_only
from function_calls.direct.reminders.sentence import ALSO, Sentence
from function_calls.normalize import Utterance

DAYS = rf"(?:{NUMBER}|半) ?(?:天|周|个?星期|个?礼拜|个月)"
_DOSES = rf"[一每][天日](?P<count>{NUMBER})[次遍顿]"
_DAYS_OFF = "(?:周末|双休日|(?:法定)?节假日|休息日|(?:(?:周|星期|礼拜)[一二三四五六日天]{1,2}){1,2})"
_SOME_DAY = r"(?:[今明后大下这本个年月底号日周星期礼拜天\d一二三四五六七八九十]{2,10}|\w{2}节)"
# How people say a limit, and how the grammar does.
_LIMITS = {
    rf"(?:连续|持续|连着|一?共|总共|连|先)?[吃喝用涂擦](?P<it>{DAYS})": "连续{}",
    rf"(?:连续|持续|连着|坚持|一?共|总共)(?:提醒)?(?P<it>{DAYS})": "连续{}",
    rf"(?:一?共|总共|连续)(?:提醒)?(?P<it>{NUMBER})[次遍]": "共{}次",
    rf"从?(?P<it>{_SOME_DAY}(?:[早晚上中下午]{{0,2}}{NUMBER}点半?)?)(?:开始|起)": "从{}开始",
    rf"(?:一?直|截止|持续)?(?<![改挪推延调换迟约订定放拖存交送])到(?P<it>{_SOME_DAY})(?:为止|结束)?": "到{}为止",
    rf"(?P<it>{_SOME_DAY})为止": "到{}为止",
    rf"除了(?P<it>{_DAYS_OFF})(?:以?外)?": "除了{}",
    rf"(?P<it>{_DAYS_OFF})(?:除外|就?(?:不用|不要|不|别)(?:提醒|叫|喊|响)?我?了?)": "除了{}",
}
LIMIT = "|".join(_LIMITS).replace("?P<it>", "?:")
_LONGEST_LIMIT = 24


def is_repeat(u: Utterance, text: str) -> bool:
    return isinstance(u.parse(text), Repeat)


def read_scattered(sentence: Sentence) -> list[str]:
    """The text of a repeat that no one time in the sentence gives whole, if there is one."""
    times = [time for time in sentence.utterance.times if sentence.is_free(*time.span)]
    for read in (_doses, _day_of_the_cycle, _run_of_days) if times else ():
        if text := read(sentence, times):
            return [text]
    return []


def _doses(sentence: Sentence, times: list[TimeExpression]) -> str:
    """一天三次, with as many hours anywhere in the sentence."""
    doses = re.compile(_DOSES).search(sentence.folded, sentence.start, sentence.end)
    clocks = [time for time in times if is_clock_only(time.value)]
    if doses is None or len(clocks) != parse_number(doses["count"]):
        return ""
    sentence.take(*doses.span())
    for time in clocks:
        sentence.take_time(time)
        if joint := sentence.at(time.span[1], ALSO):
            sentence.take(*joint.span())
    return "每天" + "、".join(time.text for time in clocks)


def _day_of_the_cycle(sentence: Sentence, times: list[TimeExpression]) -> str:
    """奶奶生日九月初九，每年提醒我: a bare 每年, 每月 or 每周 takes the day that is said elsewhere."""
    for every, day in (times, times[::-1]) if len(times) == 2 else ():
        cycle = re.fullmatch("(每年|每个?月|每个?(?:周|星期|礼拜))([^月号日初周]*)", fold(every.text))
        is_bare = cycle and (not cycle[2] or is_clock_only(sentence.utterance.parse(cycle[2])))
        if not (cycle and is_bare) or sentence.at(day.span[1], "开始|起|为止"):
            continue
        hour = cycle[2]
        match day.value:
            case Day(day=date):
                pass
            case Instant(at=at, day_said=True, is_offset=False):
                date, hour = at.date(), hour or f"{at:%H:%M}"
            case _:
                continue
        # The member's own words come first, since they may be lunar or name a festival.
        own = cycle[1] + re.sub("^(?:周|星期|礼拜)", "", day.text) + cycle[2]
        by_date = {"年": f"{date.month}月{date.day}日", "月": f"{date.day}号"}
        said = cycle[1] + by_date.get(cycle[1][-1], "一二三四五六日"[date.weekday()]) + hour
        sentence.take_time(every)
        sentence.take_time(day)
        if copula := sentence.at(day.span[1], "是"):
            sentence.take(*copula.span())
        return own if is_repeat(sentence.utterance, own) else said
    return ""


def _run_of_days(sentence: Sentence, times: list[TimeExpression]) -> str:
    """这三天晚上8点 and 以后晚上8点 are each of those evenings, where 下周晚上8点 is one of them."""
    clock = next((time for time in times if is_clock_only(time.value)), None)
    if clock is None:
        return ""
    start = max(sentence.start, clock.span[0] - _LONGEST_LIMIT)
    run = re.search(
        rf"((?:连着|连续|接下来的?|未来|今后|往后|这){DAYS}|[今明][明后]两?天|^(?:以后|今后|往后))的?$",
        sentence.folded[start : clock.span[0]],
    )
    if run is None or not is_repeat(sentence.utterance, text := f"{run[1]}每天{clock.text}"):
        return ""
    sentence.take(start + run.start(), clock.span[0])
    sentence.take_time(clock)
    return text


def with_limits(sentence: Sentence, texts: list[str]) -> list[str]:
    """A limit that ends a clause holds for every repeat, with or without a comma: 提醒我吃药连续三天."""
    u = sentence.utterance
    if not texts or not re.search(
        "[天周期拜月次遍始起到止外不别除]", sentence.folded[sentence.start : sentence.end]
    ):
        return texts
    limits = re.compile(rf"(?:{LIMIT})(?=[,。\0]|$|{LIMIT})")
    for found in list(limits.finditer(sentence.folded, sentence.start, sentence.end))[:3]:
        limited = [f"{text}，{limit_words(found[0])}" for text in texts]
        if all(is_repeat(u, text) for text in (*texts, *limited)):
            sentence.take(*found.span())
            texts = limited
    return texts


def limit_words(said: str) -> str:
    """As the grammar reads it after a repeat. `said` matches `LIMIT`."""
    return next(
        form.format(match["it"]) for limit, form in _LIMITS.items() if (match := re.fullmatch(limit, said))
    )
