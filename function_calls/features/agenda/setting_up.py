"""What a new group is asked about the morning brief."""

from function_calls.setting_up import Step, agrees, clock_answer
from function_calls.spec import FunctionCall, call
from function_calls.understanding.utterance import Utterance


def _brief(u: Utterance) -> FunctionCall | None:
    clock = clock_answer(u)
    if not (clock or agrees(u)):
        return None
    at = clock.at(clock.hour) if clock else "07:30"
    return call("agenda_brief_set", time_spec=f"每天{at}", who="大家")


STEPS = (
    Step("brief", "agenda_brief_set", "要每天早上发晨报（安排和天气）吗？说个时间，比如：7点半", _brief),
)
