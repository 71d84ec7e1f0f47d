"""Reads the words that say what to push as the query they would be by themselves."""

from datetime import datetime

from chinese import Workdays
from chinese.patterns import lazy_pattern
from function_calls.normalize import normalize_input
from function_calls.registry import Registry
from function_calls.rules import first_calls
from function_calls.spec import FunctionCall
from platforms.messages import Message

_SUMMARY = lazy_pattern(
    r"(?P<when>.{0,8}?)的?(?:群聊|聊天|群消息|群)(?:记录|内容)?的?(?:总结|摘要|小结|汇总)"
)


def read_query(
    words: str, message: Message, now: datetime, registry: Registry, workdays: Workdays
) -> FunctionCall | None:
    """None unless the words make exactly one call, which changes nothing."""
    summary = _SUMMARY.fullmatch(words)
    for text in [words, *([f"总结一下{summary['when']}"] if summary else [])]:
        alone = message.model_copy(update={"text": text, "quote": None, "to_bot": True})
        calls = first_calls(registry.rules, normalize_input(alone, now, registry.intents, workdays))
        if len(calls) == 1 and (function := registry.functions.get(calls[0].name)) and not function.writes:
            return calls[0]
    return None
