import gc
import re

import pytest

from chinese.patterns import LazyPattern
from function_calls.catalog import FEATURES
from function_calls.registry import Registry
from function_calls.understanding import utterance
from function_calls.understanding.explaining import explain
from tests.robustness.backtracking import ambiguous_words


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("(?:我的?|的)*卡", {"我的"}),
        ("(?:刚刚?)*卡", {"刚刚"}),
        ("(?:我|的)*卡", set()),
        ("(?:刚刚?)*+卡", set()),
    ],
)
def test_the_check_knows_an_ambiguous_loop(pattern, words):
    assert ambiguous_words(pattern) == words


def test_no_rule_has_a_loop_that_reads_a_word_in_two_ways(bot, monkeypatch):
    registry, patterns = Registry(FEATURES), set()

    def noting(function):
        return lambda pattern, *rest, **options: patterns.add(pattern) or function(pattern, *rest, **options)

    with monkeypatch.context() as patch:
        patch.setattr(utterance, "_compiled", noting(utterance._compiled))
        for name in ("match", "fullmatch", "search"):
            patch.setattr(re, name, noting(getattr(re, name)))
        for function in registry.functions.values():
            for example in function.examples:
                explain(example, bot.now, registry, bot.services.workdays)
    ours = {pattern for pattern in patterns if re.search("[一-鿿]", str(pattern))}
    assert len(ours) > 100
    assert {pattern: words for pattern in ours if (words := ambiguous_words(pattern))} == {}


@pytest.mark.parametrize(
    "text", ["我的" * 55 + "卡嘿", "考勤设置" * 28 + "嘿", "帮我" * 50 + "假嘿", "全都" * 50 + "嘿批"]
)
def test_a_word_said_many_times_is_answered(zhang, text):
    assert not zhang.says(text).ok


def test_every_lazy_pattern_compiles_and_none_has_such_a_loop():
    gc.unfreeze()  # A command that another test ran has hidden the modules from the collector.
    patterns = {item.pattern for item in gc.get_objects() if type(item) is LazyPattern}
    assert len(patterns) > 100
    assert {
        pattern: words for pattern in patterns if (words := ambiguous_words(re.compile(pattern).pattern))
    } == {}
