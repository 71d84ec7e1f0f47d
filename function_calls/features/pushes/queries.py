"""Reads the words that say what to push as the query they would be by themselves."""

from function_calls.spec import FunctionCall
from function_calls.understanding.utterance import Utterance


def read_query(u: Utterance, words: str) -> FunctionCall | None:
    """A push of a push is none, which also keeps the reading from going round."""
    return None if "推送" in words.removeprefix("我的推送") else u.catalog.query(u.alone(words))
