"""A request for a spreadsheet: a feature's subject and the words below, in any order, with none left over."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from chinese import Day, DayRange, Repeat, parse_time
from chinese.patterns import lazy_pattern
from function_calls.arguments import days_of
from function_calls.spec import FunctionCall, call
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_member

_LONGEST = 60
_LONGEST_NAME = 20
_FORMAT = "(?:excel|exel|xlsx?|电子表格?|表格)(?:表格?|文件|文档|格式|版本?|形式)*"
_MAKE = "(?:整理|汇总|备份|保存|[导转做弄搞整生存换拉列出])[成为个]"
_MANNER = "马上|直接|重新|赶紧|顺便"
_OCCASION = "(?:[月年][底末初终]|周末)了|现在"
"""These say when the member asks, and not which days are wanted."""
_WORDS = {
    "export": f"{_MAKE}一?[个张份]?(?:表格?|文件)|[导汇输]出来?(?![的去])|导(?=[一个份下成给到])"
    "|(?:下载|备份|打包)(?![的了过好])|(?<=[发给])我?一?[个份]?文件",
    "format": _FORMAT,
    "copy": "一[份张]|(?<=[发来要我出打拉给导])[份张]",
    "send": "[发传](?:送|一?下)?给?(?:我们?|大家)|给我|[发传]过来",
    "to_group": "[发传](?:送|一份)?[到在去给]?[^ ,发给]{0,12}群[里内]?|[到在](?:这个|本)?群[里内]",
    "to_private": "私[聊信下]?(?:[发传]给?|给)我|私[聊信]我|私发|单独[发传]给?我|[发传]到?我?私[聊信]",
    "mine": f"我(?:自己|本人)?(?![们发传要想需导下]|{_MANNER}|现在|备份|打包)|本人",
    "own_book": "我?的?(?:自己|个人|私人|私聊里?)",
    "team": "团队|全组|小组|全员|全体|大家|所有人|每个人|部门|公司|员工|[我咱]们组?|组[内里]|[本全]群|群里?",
    "all": "全部|所有|完整|历史|至今",
    "year": "全年|整年|年度",
    "purpose": ",?(?:我|老板|财务|人事)?(?:[要想好]|用[来于]|拿[来去])(?:给[^ ,]{1,4}?)?"
    "(?:[算发]工资|对[账帐]|核对|报销|存档|备份|打印|用|看)",
    "occasion": _OCCASION,
    "kept": "(?:记录?|写|打|交)(?:过|下)?的",
    "manner": f"{_MANNER}|辛苦你?|劳驾|就行|就好|就可以",
    "filler": f"[ ,:的把将都再也用以按成为到份个]|(?:能不能|可不可以|可以|能)(?=[帮给导下])|一?下|一个|给个|帮我|我?(?:想要?|需?要)"
    f"|有没有|有(?={_FORMAT}吗)|请|麻烦|{_MAKE}|整理|出来|[发来做弄出拉]|文件|数据|看看|看一?下"
    "|(?:(?<=导出|出来|下载|表格)|(?<=excel))[吗么]\\??",
}
_CUE = lazy_pattern(f"导|输出|下载|备份|打包|表|文件|[份张]|{_FORMAT}")
_NOT_A_NAME = lazy_pattern("^[的完好错到]|[了过不没别吗呢啥谁哪太很,?]|什么|怎么|失败|功能|提醒")
_HEARSAY = lazy_pattern(
    "导出来?[的了过不]|[谁经]导出|导出.*(?:失败|太慢|了吗)|[发传]给?[你我]了|(?:(?<!要)不[要用]|(?<![分个类])别)导"
)


class Export(NamedTuple):
    said: Mapping[str, str]
    """The member's words by their role: a key of `_WORDS`, `subject`, `time`, or the `name` of whose or which."""

    def call(self, name: str, **arguments: object) -> FunctionCall:
        to = "group" if "to_group" in self.said else "private" if "to_private" in self.said else None
        given = {"date": self.days(), "to": to, "group": self.group} | arguments
        return call(name, **{key: value for key, value in given.items() if value})

    def days(self, otherwise: str = "") -> str:
        return self.said.get("time", "今年" if "year" in self.said else otherwise)

    @property
    def group(self) -> str:
        """A bare 群 stands for whichever group is at hand."""
        named = re.fullmatch("在?(.+群)里?", self.said.get("name", ""))
        return named[1] if named else "群" if "群" in self.said.get("team", "") else ""

    @property
    def name(self) -> str:
        """Of a member, or of what the rows are about."""
        return "" if self.group else self.said.get("name", "")

    @property
    def is_mine(self) -> bool:
        return "mine" in self.said or "own_book" in self.said


def read_export(
    u: Utterance, subjects: str, to_call: Callable[[Export], FunctionCall | None], *, as_a_copy: bool
) -> FunctionCall | None:
    """With `as_a_copy`, 发我一份 asks for a file as well. After a repeat, the request is for a push."""
    if u.end - u.start > _LONGEST or not _CUE.search(u.folded) or not _pattern(subjects).search(u.folded):
        return None
    repeat = next((t for t in u.times if t.span[0] == u.start and isinstance(t.value, Repeat)), None)
    start = repeat.span[1] if repeat else u.start
    words = {"subject": f"(?:{subjects})(?:表(?!格))?", **_WORDS}
    said = _cover(u, words, start, with_a_name=False) or _cover(u, words, start, with_a_name=True)
    if not said or not _is_asked(said, as_a_copy) or not (export := to_call(Export(said))):
        return None
    if repeat:
        return call("push_schedule", time_spec=repeat.text, query=u.text[start : u.end].strip("，, "))
    return export


def only_talks_of_a_file(u: Utterance) -> bool:
    """考勤表导出了 names what a query would show, and asks for nothing. Nor does 不要导出考勤表."""
    return bool(_HEARSAY.search(u.folded))


def _is_asked(said: Mapping[str, str], as_a_copy: bool) -> bool:
    if "export" in said or "format" in said:
        return True
    if said.keys() <= {"copy", "subject"}:  # 一张账单 only names a thing.
        return False
    is_sent = any(role in said for role in ("send", "to_private"))
    return as_a_copy and ("copy" in said or (is_sent and said["subject"].endswith("表")))


def _cover(u: Utterance, words: Mapping[str, str], start: int, *, with_a_name: bool) -> dict[str, str] | None:
    """Gives every word a role. The subject, the time and the name come once each."""
    days = {time.span[0]: time.span[1] for time in u.times if has_begun(u, time.text)}

    def steps(at: int) -> Iterator[tuple[str, int]]:
        if at in days and not _pattern(_OCCASION).match(u.folded, at):
            yield "time", days[at]
        for role, pattern in words.items():
            if found := _pattern(pattern).match(u.folded, at, u.end):
                yield role, found.end()
        if with_a_name:
            ends = range(at + 2, min(at + _LONGEST_NAME, u.end))
            yield from (("name", end) for end in ends if _may_be_a_name(u, at, end))

    @cache
    def rest(at: int, used: frozenset[str]) -> dict[str, str] | None:
        if at >= u.end:
            return {} if "subject" in used else None
        for role, end in steps(at):
            if role in used or (role == "name" and "subject" in used):
                continue
            if (later := rest(end, used | ({role} & {"subject", "time", "name"}))) is not None:
                return later | {role: u.text[at:end].strip()}
        return None

    return rest(start, frozenset())


def _may_be_a_name(u: Utterance, start: int, end: int) -> bool:
    """Free words could say anything, so they must be a member's name, or the object of a verb or of 把."""
    if _NOT_A_NAME.search(u.folded[start:end]) or u.times_in(start, end) or u.folded[end] == "群":
        return False
    return bool(re.search("导|下载|[把将]", u.folded[:start])) or is_member(u, u.text[start:end])


def has_begun(u: Utterance, words: str) -> bool:
    """明天导出账单 is an errand, and names no days to export."""
    value = parse_time(words, u.now, "past", workdays=u.workdays)
    days = days_of(value) if isinstance(value, Day | DayRange) else None
    return days is not None and days.first <= u.now.date()


_pattern = cache(re.compile)
