"""Asking for attendance as a file."""

import re

from chinese import Day, DayRange, Repeat
from function_calls.features.clock.readings.words import if_said, is_about, members, said_times
from function_calls.spec import FunctionCall, call
from function_calls.understanding.exports import Export, has_begun, only_talks_of_a_file, read_export
from function_calls.understanding.readings import Heard
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()

_FILE = "导(?:出|一?[下份个]|成|给)|excel|xls|下载|电子[表版]|文件"
_SUBJECTS = "(?:考勤|出勤|打卡|签到|工时|请假|加班|补卡|迟到)(?:记录|明细|汇总|统计|情况|月?报)*"


@rules.add
def export(u: Utterance) -> FunctionCall | None:
    return read_export(u, _SUBJECTS, _call, as_a_copy=True)


@rules.hears("clock.export", "clock.table", "clock.query")
def loose_export(u: Utterance, heard: Heard) -> FunctionCall | None:
    """A question that names a file asks for one."""
    is_asked = heard.intent == "clock.export" or re.search(_FILE, u.folded)
    if not is_asked or only_talks_of_a_file(u) or not is_about(u, _SUBJECTS, heard):
        return None
    # Of several times, the others say when it is needed: 明天发工资，上月考勤导给我.
    days = [time for time in said_times(u) if isinstance(time.value, Day | DayRange)]
    days = [
        time for time in days if has_begun(u, time.text) and not re.match("今[天儿]|月[底末初]", time.text)
    ]
    days = [time for time in days if isinstance(time.value, DayRange)] or days
    # A name that does not stand before the subject is of someone who wants the file.
    whose = f"(?:{'|'.join(re.escape(time.text) for time in days)})?份?的?{_SUBJECTS}"
    who = [name for name in members(u) if re.search(f"{re.escape(name)} ?{whose}", u.text)]
    who = who or (["我"] if re.search(f"我(?:自己|本人)?{whose}", u.folded) else [])
    if (
        len({time.text for time in days}) > 1
        or len(who) > 1
        or any(isinstance(time.value, Repeat) for time in u.times)
    ):
        return None
    to = if_said("to", ["private" if re.search("私[聊信发下]|单独", u.folded) else ""])
    return call("clock_export", **if_said("date", days), **if_said("who", who), **to)


def _call(asked: Export) -> FunctionCall:
    return asked.call("clock_export", who=asked.name or ("我" if asked.is_mine else ""))
