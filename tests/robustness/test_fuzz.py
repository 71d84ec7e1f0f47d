from math import inf

import pytest

from benchmarks.fuzz import TARGETS, fuzz


@pytest.mark.parametrize("target", TARGETS)
def test_a_short_run_finds_nothing(bot, target):
    assert fuzz(target, bot, seed=1, seconds=inf, most=30, slow_s=inf) == (30, {})
