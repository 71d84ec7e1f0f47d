"""Questions to the ledger. Each has a core such as 花了多少; a period, a member and a subject may stand around it."""

import re

from chinese import NUMBER, fold, parse_number
from function_calls.features.ledger.readings.words import (
    LONGEST,
    LOOK,
    OURS,
    Remainder,
    call_with,
    is_name,
    person_pattern,
)
from function_calls.spec import FunctionCall
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Cue, Utterance
from services.ledger.classifying.keywords import BUILT_IN, SYNONYMS, keyword_category
from services.ledger.model import EntryType

_MUCH = r"(?:多少|几多|好多(?=钱)|几[块个])(?:块钱|钱|元|块)?"
_OUT = "支出|开销|开支|花销|花费|消费|费用"
_IN = "收入|进账|入账"
_BOOK = "[账帐]单|账本|账目|记账|流水|收支"
_LINES = "明细|记录|清单|列表|详情|流水"
_ALTOGETHER = "一共|总共|总计|合计|累计|加起来|已经|到底|大概|共|都"
_SUMMARY = "月报|周报|年报|报表|报告|总结|分析|统计|汇总|概况|占比|构成|分布|排行榜?|排名"

_CORES = (
    (
        "largest",
        rf"最[大贵高]的?(?:(?:[一那哪]?|{NUMBER})笔(?:{_OUT}|{_IN}|账|钱)?|{_OUT}|{_IN})"
        rf"|哪一?笔(?:钱|{_OUT}|账)?(?:花[得的])?最[大贵多高]",
    ),
    (
        "report",
        rf"(?:月度|年度|分类)?(?:{_BOOK}|{_OUT}|财务)的?(?:分类|月度|年度)?(?:{_SUMMARY})|(?:月度?|年度)账单|分类统计",
    ),
    (
        "report",
        r"钱?都?花[在到去]?了?(?:哪[里儿]?|什么地方|什么上)(?:些地方|方面)?[了去]*"
        rf"|(?:哪[个一]?(?:类|方面|分类|项)|什么)(?:花钱?[得的]?|{_OUT})最多"
        rf"|(?:各|每个?)(?:分?类别?|项)的?(?:{_OUT}|花了{_MUCH})",
    ),
    (
        "list",
        rf"(?:{_BOOK}|{_OUT}|{_IN})的?(?:{_LINES})|记[了过的](?:哪些|什么|啥|几笔|多少笔)账|记了(?:几|多少)笔"
        rf"|记[的过]账|(?:有哪些|有什么|有啥)(?:{_OUT}|{_IN}|账单?)|花了(?:哪些|什么|啥)钱"
        r"|买了(?:些?什么|些?啥|哪些)(?:东西)?|(?:[查对]一?下?|看看|看一?下)账(?![单本目户号])|记[账过]?了(?:吗|没有?)",
    ),
    (
        "list",
        rf"(?:最近|最后|最新|近|前)的? ?(?:{NUMBER}|几) ?(?:笔(?:{_BOOK}|{_OUT}|{_IN}|账|记录)?"
        rf"|条(?:{_BOOK}|{_OUT}|{_IN}|账))(?:{_LINES})?|(?:上一笔|刚才那笔)账?(?:记的)?是(?:什么|啥|多少)",
    ),
    ("total", rf"(?:[赚挣花]了{_MUCH},?){{2}}|还剩{_MUCH}(?<=钱)"),
    (
        "total",
        rf"(?:花|用|付|交|赚|挣|收|亏|[吃喝点买充])(?:[掉出到]去?)?了 ?(?:我|有)?{_MUCH}|(?:花|赚|挣){_MUCH}了"
        rf"|花的钱(?:有|是)?(?:{_MUCH})?|花[得的]多不多|花{_MUCH}",
    ),
    (
        "total",
        rf"(?:总?(?:{_OUT}|{_IN}|收支|结余)[和与]?){{1,2}}(?:{_ALTOGETHER})?(?:情况|总额|金额)?(?:了|是|有|为)?"
        rf"(?:{_MUCH}|怎么样|如何|咋样)?|(?:剩|存|攒)下?了{_MUCH}",
    ),
    ("list", rf"{_BOOK}|(?<=的)账(?![户号])"),
)
_BEFORE = rf"{LOOK}|{_ALTOGETHER}|给我|帮我|{OURS}|大家|本群|群里|我|在|[给为](?=..)|的|关于|所有|全部|总|光是?|目前|现在|那个?"
_AFTER = (
    rf"{_ALTOGETHER}|上面|方面|这块|(?<!未分)一?类|上|的|了|呢|吗|是|有|总|钱|多少|情况|怎么样|是什么"
    r"|是哪笔|给我|看看|看一?下|发我|一下|我"
)
_NOT_MONEY = (
    r"时间|[多几]少?(?:(?<![这近前去]几)天|[年步个次人]|分钟|小时|流量|电|水|油)|[要得需会能该想]花|[你他她]|人均|平均|国"
    r"|每个?人|政府|公司|全球|怎么(?!样)|导[入出]|删|清空|分类到"
)
_KNOWN_SUBJECTS = {*SYNONYMS, *(name for names in BUILT_IN.values() for name in names)}

rules = Rules(
    cues=[Cue("ledger", rf"^(?!.*(?:提醒|叫我|闹钟)).*(?:花了{_MUCH}|{_BOOK}|{_OUT}|{_IN})", "past")]
)


@rules.add
def query(u: Utterance) -> list[FunctionCall] | None:
    if len(u.text) > LONGEST or re.search(_NOT_MONEY, u.folded[u.start : u.end]):
        return None
    return next(filter(None, (_around(u, view, core) for view, core in _CORES)), None)


def _around(u: Utterance, view: str, pattern: str) -> list[FunctionCall] | None:
    rest = Remainder(u)
    if not (found := rest.take(pattern)):
        return None
    core = found[0]
    ever = rest.take("(?:到目前|迄今|到现在)为止|至今|有史以来|历史上?|从开始到现在")
    last = view == "total" and rest.take("上一?[次回]|最[近后]一次")
    times = rest.take_times()
    rest.take("到现在|到目前")
    who = (
        rest.take(f"(?!我)(?:{person_pattern(u)})|我(?:老[公婆伴]|媳妇|[爸妈])")
        if u.message.chat.is_group
        else None
    )
    words = rest.words(_BEFORE, _AFTER)
    subject = " ".join(words)
    if len(times) > 1 or len(words) > 1 + subject.isascii() or (words and not is_name(subject)):
        return None
    if not _is_about_the_book(
        u, core, subject, has_period=bool(times), follows=bool(rest.text[found.end() :].strip(" 了呢?"))
    ):
        return None
    name = (
        u.said(who)
        if who
        else "我"
        if re.search("(?<![帮给诉发])我(?![们家想要])", u.folded[u.start : u.end])
        else ""
    )
    period = (
        times[0]
        if times
        else {"周": "本周", "年": "今年"}.get(next(iter(re.findall("[周年](?=[报度])", core)), ""))
    )
    if view == "list" and period and fold(period) == "最近":
        period = None
    elif (
        view == "list"
        and period
        and core in ("账单", "帐单", "收支")
        and re.search("[月年]", period)
        and not subject
    ):
        view = "report"
    count = re.search(rf"({NUMBER}) ?[笔条]", core)
    out, in_ = re.search(f"{_OUT}|[花用付交买吃喝点充]", core), re.search(f"{_IN}|[赚挣]|收[了到]", core)
    limit = parse_number(count[1]) or None if count else 3 if view == "largest" else 1 if last else None
    return [
        call_with(
            "ledger_query",
            period=period,
            category=one,
            type=None if bool(out) == bool(in_) else "expense" if out else "income",
            view="list" if last else view,
            limit=limit,
            who=name,
            ever=True if ever and not period else None,
        )
        for one in re.split("(?<=..)[和跟](?=..)", subject)
    ]


def _is_about_the_book(u: Utterance, core: str, subject: str, *, has_period: bool, follows: bool) -> bool:
    """A noun such as 收入 also stands in a bill (收入500) and in talk (提高收入)."""
    asked = re.search("多少|几多|好多|几[块个]|哪|什么|啥", core)
    if re.search(r"\d|[一二两三四五六七八九十][十百千万块元]", subject) and (follows or not asked):
        return False
    if core == "记账":  # The word that opens a bill.
        return bool(u.match(rf"(?:{LOOK}|我的).*记账"))
    if re.match("[用收吃喝点买充交]", core) and not re.search("[钱元块]|收[入支]", core):
        return bool(re.search("红包|费|租", subject)) if subject else has_period
    if re.match("记[账过]?了[吗没]", core):
        return bool(keyword_category(subject, EntryType.EXPENSE)) if subject else "账" in core
    if re.match("买了些?[什啥哪]|还剩|什么|花多少$|花多少钱$", core):
        return has_period
    if not subject:
        return True
    if re.match("[赚挣亏]", core) and not (has_period or keyword_category(subject, EntryType.INCOME)):
        return False  # Someone else's fortune.
    if asked:
        return not (follows and re.search("[钱元块]", core)) or f"{core}在" in u.folded
    return not follows and (
        has_period or len(subject) <= 2 or bool(re.search(f"^(?:{LOOK})|{_LINES}|的", u.folded[u.start :]))
    )


@rules.add
def terse(u: Utterance) -> FunctionCall | None:
    """本月餐饮多少钱, and the comparison with the month before."""
    if u.match(
        rf"(?:我|我们)?(?:这个?月|本月)?(?:的?(?:{_OUT}))?[比和跟]上个?月(?:相?比)?,?(?:多花了?|少花了?|花[得的]|{_OUT}).{{0,8}}"
    ):
        return call_with("ledger_query", view="report")
    match = u.match(
        rf"(?P<look>{LOOK})?我?(?P<period>(?:这个?|本|上个?)(?:月|周|星期)|[今去]年)?的?(?P<what>.{{2,6}}?)"
        rf"(?:{_ALTOGETHER})*(?P<much>[是有]?{_MUCH}了?)?\??"
    )
    if not (match and match["period"] and (match["look"] or match["much"])):
        return None
    if match["what"].removesuffix("费") in _KNOWN_SUBJECTS or re.fullmatch(
        r"\w{1,3}费|工资|房租", match["what"]
    ):
        return call_with("ledger_query", period=match["period"], category=u.said(match, "what"))
    return None
