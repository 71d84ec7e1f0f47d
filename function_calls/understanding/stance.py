"""Whether the speaker means a request: negation, hearsay, supposition and questions, for the judge.

The reader has learned these too, and this is the second lock on a write. It looks only at a message's frame, the words
that no part has claimed, so the member's own text may say anything.
"""

from chinese.patterns import lazy_pattern
from function_calls.understanding.utterance import Utterance

_NOT = (
    "(?:(?<![分特])[别甭莫勿]|(?<![要用能])不,?[要用许能必准需]要?,?|不(?=提醒)|无[需须]|用不着|没有?让?)"
    "你?(?:[再在]|给我|帮我|把_?|[为就]_[_的]*)?"
)
_RETRACTED = r"[, ](?:算了(?:不用了)?|就不用了|开玩笑的?|逗你的|当我没说)\W*$"
_KEEPS = lazy_pattern(f"{_NOT}(?:[删改撤动]|取消)")
_DECLINES = lazy_pattern(f"{_NOT}_?(?:提醒|[叫喊]我|[设定建记]|创建|添加)|{_RETRACTED}")
_SUPPOSED = lazy_pattern(
    "(?:如果|要是|假如|假设|比如)(?!可以|方便|我?忘|你?有空)|^(?:怎[么样]|如何|为什么|为啥|谁)[^,]*$"
)
_HEARSAY = lazy_pattern("幸亏|多亏|亏得|^谢谢你?提醒|[他她]们?(?:_|[总老又还也都就会])*(?:提醒|叫|喊|催)我")
_STORY = lazy_pattern("幸亏|多亏|亏得|[说怪嫌怨]我[忘没]|[叫喊](?:起来|醒)了")
_CALLS = lazy_pattern("^(?!.*(?:提醒|闹[钟铃]|[叫喊催]醒?一?下?[我@])).*[叫喊]")
"""叫 and 喊 are everyday words, so without an object they ask for nothing in a story."""
_WHETHER_DONE = lazy_pattern("^[^问看查认]*了[没吗]有?\\W*$")
_EITHER = lazy_pattern("是(?:提醒|[叫喊])我[^,问]{0,12}还是")
_GOOD_MANNERS = lazy_pattern("能|可以|可否|[帮给]我|[好行成中][不吗么嘛]|ok|[见到住道得白]了?[没吗]")


def is_denied(frame: str, *, only_adds: bool) -> bool:
    """不用提醒 declines a new reminder, and asks to cancel an old one."""
    return bool((_DECLINES if only_adds else _KEEPS).search(frame)) and not (only_adds and _asks_too(frame))


def is_not_meant_yet(u: Utterance, frame: str, *, only_adds: bool) -> bool:
    is_question = (
        u.asks
        and (not frame.endswith(("_", "嘛", "呢")) or _WHETHER_DONE.search(u.folded))
        and not _GOOD_MANNERS.search(frame)
    )
    is_mixed = only_adds and (_DECLINES.search(frame) or _HEARSAY.search(frame))
    is_a_story = _STORY.search(u.folded) and _CALLS.search(frame)
    return bool(is_question or _EITHER.search(u.folded) or is_mixed or is_a_story or _SUPPOSED.search(frame))


def _asks_too(frame: str) -> bool:
    return any(verb in _DECLINES.sub("", frame) for verb in ("提醒我", "叫我", "喊我", "催我"))
