"""What the bot says when it has not understood a message, or a part of one."""

from collections.abc import Sequence

from chinese import fold
from function_calls.context import Context
from function_calls.gate import usable
from function_calls.setting_up import SETUP
from function_calls.spec import Function
from function_calls.understanding.reader import NO_INTENT
from function_calls.understanding.utterance import Utterance

_COURTESIES = {
    "thanks": "不客气。",
    "greeting": "你好，在的。发「帮助」可以看我能做什么。",
    "farewell": "好，回头见。",
    "assent": "好的。",
}
_MAY_BE_COURTESY = 0.25
_MAY_BE_MEANT = 0.05
_LONGEST_QUOTE = 30
_READ_FOR_HINTS = 200
_intents_of_examples: dict[str, str] = {}


def not_understood(ctx: Context, utterance: Utterance) -> str:
    """The last resort, so that a model, if there is one, answers a greeting first."""
    if utterance.question and utterance.question.expects == SETUP:
        return "这句话我没听懂，什么都没有做。可以照上面的例子再答一次，或者说「跳过」。"
    courtesy = max(_COURTESIES, key=utterance.intents.__getitem__)
    if utterance.intents[courtesy] > _MAY_BE_COURTESY:
        return _COURTESIES[courtesy]
    return f"这句话我没听懂，什么都没有做。\n可以这样说：{_nearest_example(ctx, utterance)}\n发「帮助」可看全部用法"


def without_model(reason: str) -> str:
    return f"{reason}，这句话没能处理。常用的说法不受影响，发「帮助」可以看到。"


def say_unread(unread: Sequence[str]) -> str:
    quotes = "".join(f"「{words[:_LONGEST_QUOTE]}」" for words in dict.fromkeys(unread))
    return f"\n注意：{quotes}我没用上" if quotes else ""


def teachable(ctx: Context) -> list[Function]:
    """The functions with examples that would work for this member here."""
    idle = [
        f.functions for f in ctx.registry.features if f.is_configured and not f.is_configured(ctx.services)
    ]
    return [function for function in usable(ctx) if function.examples and function.feature not in idle]


def _nearest_example(ctx: Context, utterance: Utterance) -> str:
    """By the intent that was half heard, and by shared pairs of characters. With neither, it sets a reminder."""
    said = _pairs(utterance.shape[:_READ_FOR_HINTS].replace("一下", ""))
    intent, odds = next((name, odds) for name, odds in utterance.intents.items() if name != NO_INTENT)
    hearing = {
        feature.functions.name
        for feature in ctx.registry.features
        if odds >= _MAY_BE_MEANT and any(intent in rule.intents for rule in feature.rules.items)
    }

    def nearness(function: Function, example: str) -> float:
        own = _pairs(fold(example))
        is_alike = function.feature.name in hearing and _intent_of(example, utterance) == intent
        return len(said & own) / (len(own) + 4) + odds * is_alike

    functions = [ctx.registry.functions["reminder_set"], *teachable(ctx)]
    examples = [(f, example) for f in functions for example in f.examples if "\n" not in example]
    return max(examples, key=lambda pair: nearness(*pair))[1]


def _intent_of(example: str, beside: Utterance) -> str:
    if example not in _intents_of_examples:
        _intents_of_examples[example] = next(iter(beside.alone(example).intents))
    return _intents_of_examples[example]


def _pairs(words: str) -> set[str]:
    return {words[at : at + 2] for at in range(len(words) - 1)}
