"""Asking for attendance as a file."""

from function_calls.spec import FunctionCall
from function_calls.understanding.exports import Export, read_export
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()

_SUBJECTS = "(?:考勤|出勤|打卡|签到|工时)(?:记录|明细|汇总|统计|情况|月?报)*"


@rules.add
def export(u: Utterance) -> FunctionCall | None:
    return read_export(u, _SUBJECTS, _call, as_a_copy=True)


def _call(asked: Export) -> FunctionCall:
    return asked.call("clock_export", who=asked.name or ("我" if asked.is_mine else ""))
