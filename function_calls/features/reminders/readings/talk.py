"""Which reminders a member and the bot were just talking about."""

import re
from typing import Any

from function_calls.understanding.utterance import Utterance
from services.reminders import ANSWER_TOPIC, REMINDER_TOPIC

Arguments = dict[str, Any]


def just_discussed(u: Utterance, *, however_long_ago: bool = False) -> Arguments:
    """The reminders last confirmed or pushed. Words that do not point back only reach a fresh topic."""
    topic = u.topic(REMINDER_TOPIC) if however_long_ago or _came_up_last(u) else None
    if topic is None or not topic.data["ids"]:
        return {}
    return {"ids": topic.data["ids"]} if however_long_ago or u.message.at <= topic.open_until else {}


def just_listed(u: Utterance) -> list[tuple[int, int]]:
    """The id and the number of each line of the last list."""
    topic = u.topic(REMINDER_TOPIC)
    return topic.data.get("listed", []) if topic else []


def quoted(u: Utterance) -> Arguments:
    quote = u.message.quote
    is_ours = quote and quote.from_bot and re.search(r"⏰|提醒 \d+」", quote.text)
    return {"quoted": quote.text} if quote and is_ours else {}


def follows_a_push(u: Utterance) -> bool:
    if quote := quoted(u):
        return "⏰" in quote["quoted"]
    topic = u.topic(REMINDER_TOPIC)
    return bool(topic and topic.data.get("pushed"))


def is_in_talk(u: Utterance) -> bool:
    return _came_up_last(u) or bool(quoted(u))


def _came_up_last(u: Utterance) -> bool:
    return bool(u.latest_topic(REMINDER_TOPIC) or u.latest_topic(ANSWER_TOPIC))
