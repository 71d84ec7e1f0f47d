"""The other side of a loan, or the payer of an expense: a member of the group, or only a name."""

from collections.abc import Iterable

from chinese import fold
from chinese.patterns import lazy_pattern
from function_calls import people
from function_calls.context import Context
from function_calls.spec import Refusal

SOMEBODY = "某人"
"""What the other side of a loan is called if it was never named."""
LONGEST_NAME = 50

_NO_NAMES = (*people.PRONOUNS, *people.OTHERS_WORDS, *people.SELF_WORDS, *people.EVERYONE_WORDS, "对方", "人")
_RELATION = lazy_pattern("同事|同学|朋友|邻居|室友|老乡|闺蜜|[表堂][哥姐弟妹]")
_POLITE_ENDING = lazy_pattern("[头儿总]|师傅|老师|阿姨")
_SOMEONES = lazy_pattern("老[婆公板师]|[儿孙侄]子|女儿|媳妇儿?|对象|[男女]朋友")


def name_in(said: str | None) -> str | None:
    """None for a word that names nobody, such as 他."""
    name = " ".join((said or "").removeprefix("@").split())
    return name if name and fold(name) not in _NO_NAMES else None


def member_named(ctx: Context, name: str | None) -> tuple[str, str] | None:
    """The id and name of the member of this group who is plainly meant. It never asks."""
    if not (name and ctx.chat.is_group):
        return None
    try:
        return people.one(ctx, name, Refusal())
    except Refusal:
        return None


def alike(name: str, known: Iterable[str]) -> list[str]:
    """The known names that may be this person: 我弟 is 弟弟, and 小李 is 同事小李."""
    keys = {other: people.alias_key(other) for other in known}
    key = people.alias_key(name)
    same = [other for other in keys if keys[other] == key]
    return same[:1] or [other for other in keys if _describes(*sorted((key, keys[other]), key=len))]


def _describes(short: str, long: str) -> bool:
    """小王妈妈 is not 小王, and 小王老婆 is not 老婆."""
    if _RELATION.fullmatch(short):
        return long.startswith(short)
    if _POLITE_ENDING.fullmatch(long.removeprefix(short)) and len(short) > 1:
        return True
    return len(short) > 1 and long.endswith(short) and not _SOMEONES.fullmatch(short)
