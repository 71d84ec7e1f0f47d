"""Asking for work fragments as a file."""

from function_calls.spec import FunctionCall
from function_calls.understanding.exports import Export, read_export
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()

_SUBJECTS = "(?:(?:工作)?[日周月]报|工作(?:记录|日志|总结))(?:记录|汇总|明细)?"


@rules.add
def export(u: Utterance) -> FunctionCall | None:
    """日报发我一份 asks for the text, which is what people paste elsewhere."""
    return read_export(u, _SUBJECTS, _call, as_a_copy=False)


def _call(asked: Export) -> FunctionCall:
    return asked.call(
        "report_export",
        date=asked.days("本周" if "周报" in asked.said["subject"] else ""),
        group=asked.group or ("群" if "team" in asked.said else ""),
        who="我" if asked.is_mine else asked.name,
    )
