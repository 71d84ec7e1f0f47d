"""`eval`: measures the configured model on loosely worded requests."""

import json
import math
from argparse import Namespace
from collections.abc import Sequence

from runtime.errors import UsageError
from runtime.evaluation.casebook import load_cases
from runtime.evaluation.trial import Outcome, play
from runtime.settings import Settings

_GIVE_UP_AFTER = 3
"""Requests in a row that no model answered."""


def run(options: Namespace, settings: Settings) -> None:
    if not settings.models:
        raise UsageError("no model is configured; add one under `models` in the settings file")
    outcomes: list[Outcome] = []
    for case in load_cases():
        outcomes.append(outcome := play(case, settings))
        if not outcome.right_arguments:
            _show_miss(outcome)
        if len(outcomes) >= _GIVE_UP_AFTER and not any(o.tokens for o in outcomes[-_GIVE_UP_AFTER:]):
            raise UsageError(f"no model answered {_GIVE_UP_AFTER} requests in a row; the log above says why")
    print(f"\n{'feature':<12}{'requests':>9}{'right functions':>17}{'right arguments':>17}")
    for feature in dict.fromkeys(outcome.case.feature for outcome in outcomes):
        _show_shares(feature, [outcome for outcome in outcomes if outcome.case.feature == feature])
    _show_shares("all", outcomes)
    tokens, seconds = sum(o.tokens for o in outcomes), sorted(o.seconds for o in outcomes)
    median, p95 = (seconds[math.ceil(share * len(seconds)) - 1] for share in (0.5, 0.95))
    print(f"tokens: {tokens} in all, {tokens / len(outcomes):.0f} a request")
    print(f"latency: median {median:.2f} s, 95th percentile {p95:.2f} s")


def _show_miss(outcome: Outcome) -> None:
    wanted = [{call.name: call.args} for call in outcome.case.calls]
    made = [{call.name: call.arguments} for call in outcome.calls]
    print(f"miss: {outcome.case.text}")
    for label, value in (("wanted", wanted), ("called", made), ("reply", outcome.reply)):
        print(f"  {label}: {json.dumps(value, ensure_ascii=False)}", flush=True)


def _show_shares(name: str, outcomes: Sequence[Outcome]) -> None:
    functions = sum(outcome.right_functions for outcome in outcomes) / len(outcomes)
    arguments = sum(outcome.right_arguments for outcome in outcomes) / len(outcomes)
    print(f"{name:<12}{len(outcomes):>9}{functions:>17.1%}{arguments:>17.1%}")
