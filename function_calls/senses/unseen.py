"""A member can answer ahead for words that they typed, but not for what the bot makes of a picture or a voice."""

from datetime import timedelta

from function_calls.context import Context
from function_calls.senses.looking import shown_in
from function_calls.understanding.utterance import QUESTION_TOPIC, Utterance
from platforms.messages import Message

TOO_EARLY = "这句话是在我问你之前发的，所以还没有办。请看一下上面的内容，再回复一次。"
_TICK = timedelta(milliseconds=1)
"""Topics that are raised at one instant are set microseconds apart."""


def is_perceived(message: Message) -> bool:
    return message.kind == "voice" or shown_in(message) is not None


def came_too_early(ctx: Context, utterance: Utterance) -> bool:
    """Both times are by our own clock, since a platform's may be minutes off."""
    topic = utterance.topic(QUESTION_TOPIC)
    if not (topic and topic.data.get("perceived")):
        return False
    request = ctx.services.inbox.get(ctx.request_id)
    return request is not None and request.received_at + _TICK < topic.raised_at
