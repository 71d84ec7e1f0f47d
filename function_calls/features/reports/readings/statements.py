"""What one sentence says about work: whether it does, of which kind, and on which day."""

import re
from dataclasses import dataclass
from enum import IntEnum

from chinese import Prefer, fold, parse_time
from chinese.patterns import lazy_pattern
from function_calls.arguments import Days, days_of
from function_calls.features.reports.readings.words import DAY, FINISHING, NOT_WORK, WORK, WORKING
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import FEELING
from services.reports import Kind

_LEADING_DAY = lazy_pattern(
    rf"我?(?P<day>{DAY})(?:的?工作(?:主要|就)?是)?(?![的到至前版楼机线末年底初报会度]|[之以]前|\d)(?P<gap>[ ,:]*)我?"
)
_SUBJECT = (
    rf"我?们?(?:{DAY})?(?:[上下]午|[早晚]上)?[ ,]?我?们?(?:刚[刚才]?|已经?|终于|总算|主要|又|还|也){{0,2}}"
)
_NO_OBJECT = lazy_pattern(
    r"[ ,:]*(?:$|[吗么嘛没呢啊呀啦吧哦哈就再才也的]|[之以]后|后(?![台端])|明天(?!的)"
    r"|一半|一点|一部分|大半|不少|多少|多久|几[个条项成]?\W*$"
    r"|任务$|打卡|签到|谢|[你请]|记得|告诉|通知|跟我|和我|给我|说|\W+$)"
)
_QUESTION = lazy_pattern(
    r"(?:[吗么嘛呢?]|[了过]没有?|多少|几|咋办|怎么[办样做]|如何|是谁|哪些|啥|哪[里儿个]?)\W*$|^(?:请问|如何|怎[么样]|为什么|为啥|什么|谁|你|能不能|有没有)"
    r"|^[去到在吃玩买干做找跟和]{1,2}(?:哪|啥|什么|谁)|是不是|你(?P<verb>.)不(?P=verb)|[做干]了?(?:什么|啥)|想问|请教|^几[点号]"
)
_REQUEST = lazy_pattern(
    r"提醒(?:一?下)?(?:我|大家|@)|[叫喊]醒?我|闹[钟铃]|帮我|告诉我|打个?卡\W*$|(?:下班了|请个?假)\W*$"
)
_AMOUNT = r"[¥￥]?[\d.一二两三四五六七八九十百千]+"
_MONEY = lazy_pattern(
    rf"(?:花了?|付了|消费|支出|收入|工资|[早午晚中][饭餐]|打车|咖啡|奶茶|买\w{{1,6}}?) ?{_AMOUNT}(?:[元块]|$)"
    rf"|^\D{{0,10}}{_AMOUNT} ?(?:元|块钱?|rmb)\w{{0,4}}$|[¥￥]\d"
)


_PROBLEM = r"我?(?:今天)?(?:(?:遇到|碰到|发现)了?一?个?问题[,: ]+|(?:(?:遇到|碰到|记)了?一?个问题|有个问题记一?下)[,: ]*(?=.{4}))"


class Work(IntEnum):
    """Whether words that nobody asked to have recorded belong in a report."""

    NO = 0
    PERHAPS = 1
    SURELY = 2


@dataclass(frozen=True, slots=True)
class Item:
    content: str
    kind: Kind
    date: str = ""


def is_question(text: str) -> bool:
    return bool(_QUESTION.search(fold(text).strip()))


def is_request(text: str) -> bool:
    """It asks the bot for something else as well, which recording it would lose."""
    return bool(_REQUEST.search(fold(text)))


def is_bill(text: str) -> bool:
    folded = fold(text)
    return bool(_MONEY.search(folded)) and not re.search(
        f"{FINISHING}|签|合同|回款|成交|报价|销售|业绩|预算", folded
    )


def is_about_work(text: str) -> bool:
    return bool(re.search(WORK, fold(text)))


def weigh(text: str) -> Work:
    """By its words alone. Those of both work and home, or of neither, leave it open."""
    if re.search(FEELING, fold(text)):
        return Work.NO
    return Work(Work.PERHAPS + is_about_work(text) - bool(re.search(NOT_WORK, fold(text))))


def is_about_another(u: Utterance, text: str) -> bool:
    """李四把登录页做完了 is news of a colleague, not the speaker's own work."""
    others = (re.escape(fold(name)) for name in u.known_names() if name and name != u.message.sender_name)
    who = "|".join([*others, "[老小][王李张刘陈杨赵黄周吴]|老板|同事|别人|人家"])
    acts = rf"把|已|也|刚|终于|{DAY}|{FINISHING}了"
    return bool(re.match(rf"(?:{DAY})?[ ,]?@?(?:{who})\s?(?:{acts})", fold(text)))


def tells_of_work(text: str) -> Work:
    """It takes both the form of a report and words of work: 写了接口文档 has them, and 写了首诗 has not."""
    folded = fold(text)
    if is_question(text) or is_request(text) or is_bill(text):
        return Work.NO
    if told := re.match(
        rf"{_SUBJECT}(?:(?P<plain>完成了|搞定了|修好了|修复了|(?<=已)完成(?=...))|(?:[跟和与给]\w{{2,5}}?)?(?:{FINISHING}|{WORKING}[完好]?)了)",
        folded,
    ):
        if _NO_OBJECT.match(folded, told.end()):
            return Work.NO
        if told[0] == "完成了" and not re.search(f"{NOT_WORK}|{FEELING}", folded):  # A command, like 记录：
            return Work.SURELY
        return weigh(text) if told["plain"] else _if_sure(text)
    if done := re.fullmatch(
        rf"(?!.*(?:[没不未你他她等说把]|如果|要是|听说|好像))(.{{2,30}}?)(?:{FINISHING}了|已经?{FINISHING})",
        folded,
    ):
        return _if_sure(done[1])  # The 上线 of 电影上线了 is no sign of work.
    forms = (
        rf"{_SUBJECT}完成(?![了度率得不的后]|时间|情况)(?!.*(?:[需要才能]|之?[前后]\b)).{{2,30}}",
        rf"{_SUBJECT}把.{{2,40}}(?:{FINISHING}|{WORKING}[完好]?)了",
        rf"我?{DAY}我?(?:打算|准备)(?!.*\d[点:]).{{2,}}",
        rf"我?{DAY}我?(?:的?工作(?:主要|就)?是|主要是?在?{WORKING}).{{2,}}",
        rf"{_PROBLEM}.{{2,}}",
    )
    return _if_sure(text) if any(re.fullmatch(form, folded) for form in forms) else Work.NO


def _if_sure(text: str) -> Work:
    return Work.SURELY if weigh(text) is Work.SURELY else Work.NO


def read_item(u: Utterance, text: str) -> Item:
    """A day counts only at the head: 修好了昨天的bug is today's work."""
    folded = fold(text)
    if problem := re.match(f"{_PROBLEM}(?=.)", folded):
        return Item(text[problem.end() :], Kind.PROBLEM)
    lead = _LEADING_DAY.match(folded)
    rest = folded[lead.end() :] if lead else folded
    intends = bool(re.match("(?:计划|打算|准备(?![了好])|要)(?![书表的求点])", rest))
    bare_figure = lead and re.fullmatch(r"[\d./-]{3,5}|\d+号", lead["day"]) and not re.match(FINISHING, rest)
    if not (lead and rest) or (bare_figure and not lead["gap"]):
        return Item(text, Kind.PLAN if intends else Kind.DONE)
    past, future = days_named(u, lead["day"], "past"), days_named(u, lead["day"], "future")
    if not (past and future):
        return Item(text, Kind.DONE)
    today = u.now.date()
    this_week = future.first.isocalendar()[:2] == today.isocalendar()[:2]
    is_nearer = this_week or future.first - today < today - past.last
    ahead = past.first > today or (future.first > today and is_nearer and "了" not in rest)
    if ahead or intends:
        return Item(text, Kind.PLAN, lead["day"])
    return Item(text[lead.end() :], Kind.DONE, lead["day"])


def days_named(u: Utterance, words: str, prefer: Prefer) -> Days | None:
    value = parse_time(words, u.now, prefer, workdays=u.workdays)
    return days_of(value) if value else None
