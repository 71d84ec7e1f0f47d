"""What the bot says when it has not understood a message, or a part of one."""

from collections.abc import Sequence

from chinese import fold
from function_calls.context import Context
from function_calls.gate import usable
from function_calls.spec import Function
from function_calls.understanding.utterance import Utterance

_COURTESIES = {
    "thanks": "不客气。",
    "greeting": "你好，在的。发「帮助」可以看我能做什么。",
    "farewell": "好，回头见。",
    "assent": "好的。",
}
_MAY_BE_COURTESY = 0.25
_LONGEST_QUOTE = 30
_READ_FOR_HINTS = 200


def not_understood(ctx: Context, utterance: Utterance) -> str:
    """The last resort, so that a model, if there is one, answers a greeting first."""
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
    """By shared pairs of characters. Without any, it is the first way to set a reminder."""
    said = _pairs(utterance.folded[:_READ_FOR_HINTS])
    examples = [
        *ctx.registry.functions["reminder_set"].examples,
        *(example for function in teachable(ctx) for example in function.examples if "\n" not in example),
    ]
    return max(examples, key=lambda example: len(said & (own := _pairs(fold(example)))) / (len(own) + 4))


def _pairs(words: str) -> set[str]:
    return {words[at : at + 2] for at in range(len(words) - 1)}
