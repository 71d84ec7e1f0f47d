"""Questions about punches. None of them writes."""

import re
from dataclasses import replace

from chinese import Day, DayRange, Instant, TimeExpression, parse_time
from chinese.patterns import lazy_pattern
from function_calls.arguments import days_of
from function_calls.features.clock.readings.words import Words, if_said, words_of
from function_calls.people import EVERYONE_WORDS
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import LOOK, SHOW_ME

rules = Rules()

_ALL = "|".join((*EVERYONE_WORDS, "团队", "全组", "全群", "本群", "群里", "部门", "小组"))
_LEAD = (
    rf"(?:我?(?:想|要)(?:知道|问)?|{LOOK}|问|确认|统计|列出|生成|发|导出|出(?![勤差外])|给我|帮我|告诉我|把|那个"
    r"|一下|下(?!班)|刚才|刚刚|一份|忘了|不记得|我自己|自己|我|的|到底|现在|目前|一共|总共|累计|已经|都|还)*+"
)
_END = r"(?:[了啦过的]|来着)*(?:吗|么|嘛|没有?|呢)?[呀啊]?\?*"
_ASKS = r"(?:[了啦过的]|成功|上)*(?:(?:吗|么|嘛|没有?|不)(?:来着|[呀啊])?\?*|\?+)"
_PUNCH = r"(?:(?:[上下]班)?打[了过上]?(?:[上下]班的?)?卡|(?:[上下]班的?)?卡打|签[了过]?[到退]|打[了过上])"
_WHEN = "(?:是?(?:几点钟?|什么时候|啥时候|什么时间))"
_COUNT = "(?:了|过)?有?(?:几|多少)个?"
_ABOUT = {
    "late": "迟到",
    "early": "早退",
    "lacking": "缺.{0,4}卡|漏打?卡|缺勤",
    "leave_days": "[请休].{0,5}假|调休",
    "away_days": "出差|出?外勤",
}
"""The words for each thing that `Totals` counts."""
_COUNTED = "(?:迟到|早退|缺卡|漏打?卡|缺勤|[请休][了过]?假|调休|出差|出?外勤)"
_LAPSE = f"(?:{_COUNTED}|忘打卡|补卡|出勤)"
_DETAIL = "(?:记录|情况|状态|时间|明细|详情|历史|查询|结果|信息|次数|天数)"
_SUMMARY = "(?:统计表?|汇总表?|月报表?|报表|总表|表|排行榜?|排名)"
_HOW = "(?:怎么样|如何|咋样|是什么|是多少|有多少|多少|正常|有异常)?"

_ONE_DAY = "|".join(
    (
        rf"{_PUNCH}{_ASKS}",
        rf"(?:有没有|有木有|是否|是不是)(?:已经?|还没|没|忘了?)?(?:{_PUNCH}|{_LAPSE}){_END}",
        rf"(?:有|还?没|忘记?了?){_PUNCH}{_ASKS}",
        rf"(?:[上下]班)?(?:卡?打没打过?(?:[上下]班)?卡?|打卡没打卡?|签没签到|迟没迟到){_END}",
        rf"(?:[上下]班卡?)?{_WHEN}(?:打的?(?:[上下]班)?卡?|签的?[到退]|[上下]的班|[上下]班打?的卡?|[上下]班打卡|到的?(?:公司|岗)|[到来走]的){_END}",
        rf"(?:[上下]班)?打?卡{_WHEN}{_END}",
        rf"(?:[上下]班)?(?:打卡|签到|考勤|出勤)的?{_DETAIL}{{1,2}}{_HOW}{_END}",
        rf"有(?:没有)?打卡记录{_END}",
        rf"[在要算]?{_COUNTED}{_ASKS}",
        rf"(?:上班|工作|上|干)了(?:多久|多长时间|(?:几|多少)个?(?:小时|钟头))的?班?{_END}",
        rf"(?:总?工时|工作时长|上班时长|考勤|出勤)(?:统计)?{_HOW}{_END}|有?多少工时{_END}",
    )
)
_MANY_DAYS = "|".join(
    (
        rf"(?:{_LAPSE}|打卡|签到|上班){_COUNT}[次天回]{_END}",
        rf"[打上请休补迟缺]了?(?:{_COUNT}|哪几?)[次天回]的?[卡班假]{_END}|(?:是不是)?全勤{_ASKS}",
        rf"(?:有?(?:几|多少|哪几?|哪些)[次天]|什么时候){_LAPSE}{_END}|(?:哪几?|哪些|几)天(?:没|忘了?)?打卡{_END}",
        rf"{_LAPSE}(?:记录|次数|情况|统计){_END}",
    )
)
_WHO = rf"(?:{_ALL})?(?:还|都)?有?(?:谁|哪些人|哪几?个人?|哪位|几个人|多少人|(?<=有)(?:没有)?人)"
_NOT_YET = r"(?:[上下]班)?还?(?:没有?|未|忘了?)(?:[上下]班)?(?:打(?:[上下]班)?卡|签到|签退|到岗|来上班|下班)"
_TODAY = lazy_pattern("今[天日早晚].{0,2}|[早晚]上|[上中下]午")


@rules.add
def who_is_in(u: Utterance) -> FunctionCall | None:
    asked = u.match(
        r"(?:今天)?(?:(?:还?有?谁还?(?:没[来到]|不在)|还差谁)呢?\??|(?:人|大家)?都?(?:[到来]齐|(?<=都)[到来])了?(?:[吗没]\??|\?))"
    )
    return call("clock_missing") if asked and u.message.chat.is_group else None


@rules.add
def question(u: Utterance) -> FunctionCall | None:
    words = words_of(u)
    if words is None or (dated := _date(u, words)) is None:
        return None
    if u.match(r".*(?:[了过]卡?|没打卡)") and re.match(r"吧|[啊呀]\?", u.folded[u.end :]):  # 我打过卡了吧
        words = replace(words, rest=f"{words.rest}?")
    words = replace(words, rest=re.sub(f"(?<=[表录勤况时计总]){SHOW_ME}$", "", words.rest))
    if words.match(rf"(?:是不是)?都{_PUNCH}{_ASKS}") and not words.who:
        return call("clock_missing", **dated, **words.kind)
    return _about_members(u, words, dated) or (None if words.who else _about_the_team(words, dated))


def _about(words: Words) -> dict[str, str]:
    return next(({"only": name} for name, said in _ABOUT.items() if re.search(said, words.rest)), {})


def _date(u: Utterance, words: Words) -> dict[str, str] | None:
    times = [time for time in words.times if time.text not in ("现在", "刚才", "刚刚", "目前")]
    if len(times) > 1 or not all(isinstance(time.value, Day | DayRange | Instant) for time in times):
        return None
    if times and _about(words).get("only") in ("leave_days", "away_days") and (day := _coming(u, times[0])):
        return {"date": day}
    if not times and _about(words).get("only") == "lacking":  # Nothing is missing until a day is over.
        return {"date": "本月"}
    # Left out, the day is the working one, which after midnight is still yesterday.
    return if_said("date", (time for time in times if not _TODAY.fullmatch(time.text)))


def _coming(u: Utterance, time: TimeExpression) -> str:
    """Leave is booked ahead, so the 周五 of 周五谁请假 may be the next one. Empty if it is not."""
    past, future = (
        (value := parse_time(time.text, u.now, prefer, workdays=u.workdays)) and days_of(value)
        for prefer in ("past", "future")
    )
    if not past or not future or past == future or _TODAY.fullmatch(time.text):
        return ""
    today = u.now.date()
    ahead, ago = (future.first - today).days, (today - past.first).days
    is_this_week = today.weekday() + ahead < 7
    if not (is_this_week or (ahead < ago and (ago > 7 or "了" not in u.folded))):
        return ""
    if re.fullmatch("(?:周|星期|礼拜).", time.text):  # Kept as words, so that a weekly push moves on.
        return ("这" if is_this_week else "下") + time.text
    return f"{future.first}到{future.last}" if future.first != future.last else str(future.first)


def _about_members(u: Utterance, words: Words, dated: dict[str, str]) -> FunctionCall | None:
    who = {"who": words.who} if words.who else {}
    if words.match(
        rf"{_LEAD}(?:连续(?:打卡|签到|出勤)(?:天数|记录|{_COUNT}天|多久)?|连续打{_COUNT}天卡|打卡连续{_COUNT}天){_END}"
    ):
        return call("clock_streak", **who)
    if words.match(
        rf"{_LEAD}(?:(?:能|可以)?补(?:几|多少)次卡|(?:能|可以)补卡(?:(?:几|多少)次|(?<=还能补卡)吗)|[剩有](?:几|多少)次补卡(?:机会)?|补卡(?:机会|次数)?还[剩有]下?(?:几|多少)次){_END}"
    ):
        return call("clock_query", **{"date": "本月"} | dated, **who, makeups=True)
    month = {} if words.times else {"date": "本月"}
    own = who or "我" in words.rest.replace("给我", "").replace("帮我", "").replace("我们", "")
    if "调休" in words.rest and not own:  # 明天调休吗 is about the calendar.
        return None
    if words.match(rf"{_LEAD}(?:{_MANY_DAYS})") or (
        own and words.match(rf"{_LEAD}(?:考勤|打卡|出勤){_SUMMARY}{_END}")
    ):
        return call("clock_query", **month | dated, **who, **_about(words))
    if not own and words.match(rf"{_LEAD}(?:考勤|出勤)(?:统计|情况)?") and u.message.chat.is_group:
        return call("clock_table", **dated or ({"date": "今天"} if words.times else {}))
    looks_up = words.match(rf"(?=我?[想要]?[查看]|.*的){_LEAD}(?:打卡|签到|卡)")
    is_here = who and words.match(rf"{_LEAD}(?:[来到]了|来?上班|下班){_ASKS}")
    if looks_up or is_here or words.match(rf"{_LEAD}(?:{_ONE_DAY})"):
        return call("clock_query", **dated, **who, **words.kind, **_about(words))
    return None


def _about_the_team(words: Words, dated: dict[str, str]) -> FunctionCall | None:
    today = dated or {"date": "今天"}
    if words.match(
        rf"{_LEAD}(?:(?:还差|{_WHO}){_NOT_YET}|还?差谁{_NOT_YET}|{_NOT_YET}的?(?:人员?|同学|同事)?(?:都?[有是]谁|有哪些人?|名单|人员?)"
        rf"|(?:{_ALL}|人)?(?:是不是)?(?:都|全)(?:已经)?{_PUNCH}(?=.)|打卡还差谁){_END}"
    ):
        return call("clock_missing", **dated, **words.kind)
    if words.match(
        rf"{_LEAD}(?:{_WHO}[在要]?{_COUNTED}(?:最多)?|{_COUNTED}的?(?:人员?)?(?:名单|都?有谁|有哪些人?)){_END}"
    ):
        return call("clock_table", **_about(words), **dated)
    if words.match(
        rf"{_LEAD}(?:(?:{_WHO}(?:已经)?{_PUNCH}|[来到]了(?:几个|多少)人){_END}|(?:{_ALL})[的都]?(?:{_ONE_DAY}))"
    ):
        return call("clock_query", who=["大家"], **dated)
    if words.match(
        rf"{_LEAD}(?:{_ALL})?的?(?:月度?|每月)?(?:考勤|打卡|出勤|工时|签到){_SUMMARY}{_END}|月度?考勤"
    ):
        return call("clock_table", **today if words.times else {})
    return None
