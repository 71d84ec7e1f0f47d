"""A model's own words, set apart so that they cannot pass for the bot's."""

import re

from function_calls.understanding.utterance import Utterance
from services.models import Completion, strip_markdown

MARK = "💬 "
"""It opens whatever a model wrote, and no confirmation has it."""
NOTHING_STORED = "⚠️ 这次没有保存，也没有改动任何东西。"
_MOST_QUOTES = 5


def own_words(completion: Completion) -> str:
    """Without the mark and the warning, which a model copies from its history."""
    text = strip_markdown(completion.text).replace(MARK.strip(), "")
    text = re.sub(f"{re.escape(NOTHING_STORED)}.*", "", text).strip()
    return f"{text}……（太长，没说完）" if text and completion.cut_off else text


def quoted_requests(text: str, u: Utterance) -> list[Utterance]:
    """A real confirmation ends by quoting the command that takes it back, and so does an imitation."""
    return [u.alone(words) for words in re.findall("「([^「」]{2,30})」", text)[-_MOST_QUOTES:]]
