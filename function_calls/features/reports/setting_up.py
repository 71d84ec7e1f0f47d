"""What a new group is asked about reports."""

from datetime import date

from function_calls.context import Context
from function_calls.setting_up import Step, agrees, clock_answer
from function_calls.spec import FunctionCall, call
from function_calls.understanding.utterance import Utterance


def _nudge(u: Utterance) -> FunctionCall | None:
    clock = clock_answer(u)
    if not (clock or agrees(u)):
        return None
    # A report is due at the end of the day, so a bare 6点 is in the evening.
    at = clock.at(clock.hour + 12 * (clock.is_bare and clock.hour < 12)) if clock else "17:30"
    return call("report_schedule", period="day", what="nudge", time_spec=f"每个工作日{at}")


STEPS = (
    Step("report_nudge", "report_schedule", "要在工作日催没写日报的人吗？说个时间，比如：17:30", _nudge),
)


def holds_data(ctx: Context) -> bool:
    return ctx.services.fragments.count(ctx.chat, date.min, date.max) > 0
