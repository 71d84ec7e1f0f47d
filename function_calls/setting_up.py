"""The questions that lead an admin through a new group's settings. Each feature offers its own."""

from collections.abc import Callable
from typing import NamedTuple

from function_calls.spec import FunctionCall, Question
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.wall_clock import LOOSE_CLOCK, WallClock, read_clock

SETUP = "setup"
"""What these questions expect. Their `about` names the steps to come, the one being asked first."""
KIND_QUESTION = "这是个什么群？回复序号或名字，我帮你设好常用的：\n1. 工作群\n2. 店铺群\n3. 家庭群\n4. 其他"

LEAD_IN = "(?:(?:好的?|行|要的?|可以|那|就|我们?|咱们?|店里|公司|家里|这边|一般|平时|都|大概|差不多|每天|定在|设[成为]?|是)[ ,]*)*"
TAIL = "(?:[ ,]*(?:左右|的样子|就行|就好|就可以|好了|差不多|的|了))*"
"""With `LEAD_IN`, the words around an answer that say nothing."""


class Step(NamedTuple):
    name: str
    function: str
    """The one that an answer calls. The step is passed over where the admin may not call it."""
    question: str
    read: Callable[[Utterance], FunctionCall | None]
    """It takes a short answer, and must account for every word."""


def ask(text: str, steps: list[str]) -> Question:
    """With no steps, it is the kind of group that is asked."""
    return Question(text, SETUP, about=" ".join(steps))


def agrees(u: Utterance) -> bool:
    return bool(
        u.match(
            "(?:那就?|还是|当然|肯定|必须)?"
            "(?:(?:需?要的?|好的?|好吧|是的?|对|行|可以|嗯+|确认|ok|yes|开启?|打开|开[着上]|设一?[个下]|来一?个)[ ,]*){1,3}"
        )
    )


def clock_answer(u: Utterance) -> WallClock | None:
    match = u.match(f"{LEAD_IN}(?P<clock>{LOOSE_CLOCK})(?:[发催]|提醒)?(?:一下)?{TAIL}")
    clock = read_clock(match["clock"]) if match else None
    return clock if clock and clock.hour < 24 and clock.minute < 60 else None
