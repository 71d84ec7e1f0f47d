"""Finds the dates in a question to the calendar.

In such a question 十一, 小雪 and 初八 can only be dates, so they are first spelled as the grammar knows them.
"""

import re

from chinese import NUMBER, Day, DayRange, Instant, TimeExpression, find_times, parse_number
from chinese.anniversaries import LUNAR, SOLAR, YEAR, may_be_lunar, read_year
from chinese.festivals import USUAL_NAMES
from function_calls.features.calendar.dates.asked import EXAM, SEASONS, YEAR_WORDS
from function_calls.understanding.utterance import Utterance

_DIGIT = "0-9〇零一二三四五六七八九十廿"
_NO_NUMBER = f"(?![{_DIGIT}月号日天个点周年])"
_UNIT = "(?:个?(?:工作日|星期|礼拜|月)|[天周年])"
_SPELLINGS = (
    (f"[正冬腊]月[初二三]?十?几|[几哪]月[初几]+|(?<=是)[{_DIGIT}]+号?还是[{_DIGIT}]+号?", "几号"),
    ("哪一天", "哪天"),
    ("全年", "今年"),
    ("小?长假|假期|黄金周", ",假"),
    ("(?<!个)工作日", ",工作日"),
    (LUNAR, "农历"),
    (SOLAR, "阳历"),
    ("有?没?有(?=大?年三十)", ","),
    (f"过完?年(?:正月|(?=初[{_DIGIT}]))", "正月"),
    (f"(?<![月年历{_DIGIT}])(?=初[{_DIGIT}].*(?:上班|开工|复工))", "正月"),
    (f"过[完大]?年|(?<![{_DIGIT}两半今明去前后])年[前后]", "春节"),
    ("打春", "立春"),
    ("进伏", "入伏"),
    ("几九", "数九"),
    (f"(?<![{_DIGIT}月双初历周期拜])(?:十一|10\\.1){_NO_NUMBER}", "国庆节"),
    (f"(?<![{_DIGIT}月.])(?:五一|51){_NO_NUMBER}(?:劳动)?节?", "劳动节"),
    (f"(?<![{_DIGIT}月])六一{_NO_NUMBER}(?:儿童)?节?", "儿童节"),
    (f"(?<![{_DIGIT}])520{_NO_NUMBER}", "5月20日"),
    ("(雨水|[小大]雪|小满|白露)(?:节气)?", r"\1节气"),
    ("(?<!农历)(?<!阳历)新年", "元旦"),
    ("([今明去])年年?[底末]", r"\1年12月31日"),
    ("年[底末]", "12月31日"),
    (r"(?<![0-9./-])(1[0-2]|0?[1-9])[./]([0-3]?[0-9])(?![0-9./-])[日号]?", r"\1月\2日"),
    (f"(?:(?:下一?|这)个?月?|本月)(?:农历)?(初[{_DIGIT}]+|十五){_NO_NUMBER}", r"农历\1"),
    (f"(?<![月年历{_DIGIT}])(初[{_DIGIT}]+){_NO_NUMBER}", r"农历\1"),
    (
        f"(?:开始|起)?(?:[再往向]*[后过加]+上?[数推算]?|(?<=[号日天])[起算数]+)({NUMBER}{_UNIT})[之以]?后?",
        r"后\1",
    ),
    (f"(?:[再往向]+前[数推算]?|减去?|倒[推数])({NUMBER}{_UNIT})", r"前\1"),
    (f"(?:今天|现在|^)([前后])({NUMBER}{_UNIT})", r"\2\1"),
)
_NTH_DAY = f"第({NUMBER})天"
_OFFSET = f"(?<![{_DIGIT}第放休]){NUMBER}{_UNIT}(?=.*(?:几[号月]|哪天|[周期拜]几|时候))"
_QUALIFIES = f"(?:周|星期|礼拜)[一二三四五六日天末]|[{_DIGIT}]+月份?"


def respelled(u: Utterance) -> str:
    text = u.folded[u.start : u.end]
    text = re.sub(
        f"{YEAR}(?=年(?![之以]?[前后]))", lambda year: str(read_year(year[0] + "年", u.now.year)), text
    )
    # The first day is the one that is counted from.
    text = re.sub(f"[开始起算的]*{_NTH_DAY}", lambda nth: f"后{(parse_number(nth[1]) or 1) - 1}天", text)
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    return text


def dates_in(u: Utterance, text: str) -> list[str]:
    """Each as words that `asked_days` reads. A year that stands apart goes with the other dates."""
    seasons = re.findall(f"(?<![{_DIGIT}月初])(?:{SEASONS})(?![{_DIGIT}月号日天年])|三伏(?=天)", text)
    # The ends of a run are read apart, since they need not lie in the future.
    times = [
        time
        for piece in re.split("[到至~]|(?<=[号日节])[-和跟与离距]", re.sub("([冬夏])至", r"\1_", text))
        for time in find_times(piece.replace("_", "至"), u.now, workdays=u.workdays)
        if _is_a_date(time)
    ]
    dates = [words for time in times for words in _by_calendar(time.text, text)]
    if not re.search("[到至~和跟、]", text):  # In 8月8号赶上周末吗, the weekend is no second date.
        dates[1:] = [words for words in dates[1:] if not re.fullmatch(_QUALIFIES, words)]
    if not dates and EXAM in text:
        return [EXAM]
    years = [words for words in dates if re.fullmatch(YEAR_WORDS, words)]
    if seasons:
        return ["".join(years[:1]) + season for season in seasons]
    if len(years) == 1 and len(dates) > 1:
        joined = [years[0] + words for words in dates if words not in years]
        if all(isinstance(u.parse(words), Day | DayRange) for words in joined):
            return joined
    if (
        len(dates) == 1
        and dates[0] not in years
        and (offset := re.search(_OFFSET, text.replace(dates[0], ",")))
    ):
        moved = f"{offset[0]}后" if dates[0] == "今天" else f"{dates[0]}后{offset[0]}"
        return [moved] if isinstance(u.parse(moved), Day) else dates
    return dates


def is_a_festival(words: str) -> bool:
    return re.sub(f"^(?:{YEAR_WORDS})的?", "", words) in USUAL_NAMES


def _is_a_date(time: TimeExpression) -> bool:
    """One that cannot exist counts, so that the answer says so."""
    match time.value:
        case Day() | DayRange(vague=False) | Instant(day_said=True):
            return True
    return getattr(time.value, "reason", "") == "impossible"


def _by_calendar(words: str, question: str) -> list[str]:
    """Whoever asks for the date of 八月十五 means the lunar day. Without such a hint, both are given."""
    if not may_be_lunar(words) or "农历" in question:
        return [words]
    lunar = re.sub("^(.*年)?", r"\1农历", words)
    if re.search("(?<![期拜周])几[号月]|哪一?天|阳历|多少号|时候|啥节|什么节", question):
        return [lunar]
    return [words, lunar]
