"""What differs for a message that was written while the bot was off."""

from chinese import say_moment
from function_calls.context import Context
from function_calls.understanding.utterance import QUESTION_TOPIC
from platforms.messages import Message
from services.reminders import ANSWER_TOPIC
from services.topics import Topic


def can_follow(message: Message, topic: Topic) -> bool:
    """A member can amend their own earlier request, but cannot have answered what the bot had not yet said."""
    if not message.missed or topic.raised_at <= message.at:
        return True
    is_the_bots = topic.kind in (QUESTION_TOPIC, ANSWER_TOPIC) or topic.data.get("pushed")
    return message.to_bot and not is_the_bots


def say_missed(ctx: Context) -> str:
    """A line to go before the reply, whose 今天 and 明天 count from when the message was written."""
    if not ctx.message.missed:
        return ""
    now = ctx.services.clock().astimezone(ctx.zone)
    counted = "，下面的日期按当时算" if now.date() != ctx.today else ""
    return f"（回复你{say_moment(ctx.now, now)} 的消息，我当时不在线{counted}）\n"
