"""Completes a call with the time that the bot had asked for."""

import re

from chinese import NUMBER, Day, Instant, Unclear, fold, parse_time
from function_calls.spec import FunctionCall
from function_calls.understanding.utterance import Utterance


def time_answer(u: Utterance, words: str) -> FunctionCall | None:
    """None unless such a question is open."""
    question = u.question
    if question is None or question.expects != "time":
        return None
    said = u.parse(words)
    if said == Unclear("vague") and not u.message.to_bot:
        return None
    if isinstance(said, Day):
        words += _clock_said(u, str(question.call.arguments.get(question.argument) or ""))
    stands_alone = isinstance(said, Instant) and said.is_offset
    # 下周 and then 周三 make 下周三; a whole new date replaces what was said before.
    joined = [question.about + words, question.about + words.removeprefix("周")]
    words = next((text for text in joined if not stands_alone and parse_time(text, u.now)), words)
    return question.answered(words).model_copy(update={"said_at": None})


def _clock_said(u: Utterance, earlier: str) -> str:
    """The 早上8点 of 今天早上8点, which still holds when the answer only gives another day."""
    for start in range(len(earlier)):
        if start and re.fullmatch(rf"{NUMBER}|:\d", fold(earlier[start - 1 : start + 1])):
            continue  # The 5点 of 25点 was never said.
        clock = parse_time(earlier[start:], u.now)
        if isinstance(clock, Instant) and not clock.day_said and not clock.is_offset:
            return earlier[start:]
    return ""
