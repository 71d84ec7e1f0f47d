"""Reads the words that say what to push as the query they would be by themselves."""

from chinese.patterns import lazy_pattern
from function_calls.spec import FunctionCall
from function_calls.understanding.utterance import Utterance

_SUMMARY = lazy_pattern(
    r"(?P<when>.{0,8}?)的?(?:群聊|聊天|群消息|群)(?:记录|内容)?的?(?:总结|摘要|小结|汇总)"
)


def read_query(u: Utterance, words: str) -> FunctionCall | None:
    summary = _SUMMARY.fullmatch(words)
    texts = [words, *([f"总结一下{summary['when']}"] if summary else [])]
    return next(filter(None, (u.catalog.query(u.alone(text)) for text in texts)), None)
