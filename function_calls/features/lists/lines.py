"""What is stored, and which lists and lines some words mean."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum

from pydantic import BaseModel

from chinese import fold
from function_calls.features.lists.goods import bare, names_of

LIST_TOPIC = "list"
"""It holds the `name` of the list last talked of, and the texts that were last `shown` with numbers."""
MOST_LINES = 100
LONGEST_TEXT = 60
LONGEST_NAME = 20


class Line(BaseModel):
    """A list is the lines that bear its name. A line without text keeps a list that has no others."""

    name: str
    text: str = ""
    is_done: bool = False


class Kind(StrEnum):
    """Each stands for all lists of its kind, where the member names none."""

    SHOPPING = "要买的"
    PACKING = "要带的"
    TODO = "要做的"


_USUAL = {Kind.SHOPPING: "购物", Kind.PACKING: "行李", Kind.TODO: "待办"}
_PLAIN = {
    Kind.SHOPPING: "要买的|购物车?|买?菜|买东西|超市|待[买购]|采[购买]",
    Kind.PACKING: "要带的|行李箱?|打包",
    Kind.TODO: "要[做办干]的事?情?|待办(?:事项)?|代办|to ?-?do",
}
_SIGNS = {
    Kind.SHOPPING: "[买购菜货]|超市|食材",
    Kind.PACKING: "行李|打包|带|出[差门游行]|旅",
    Kind.TODO: "[待代]办|do|事|务",
}


def kind_of(name: str) -> Kind | None:
    return next((kind for kind in Kind if re.search(f"{_SIGNS[kind]}|{kind}", fold(name))), None)


def plain_kind(name: str) -> Kind | None:
    """The kind of a name that says no more than its kind, such as 买菜."""
    return next((kind for kind in Kind if re.fullmatch(_PLAIN[kind], fold(name))), None)


def short(name: str) -> str:
    return re.sub(r"^(?:我们?|咱们?)的|的?(?:清单|列表|单子|(?<![名账订])单| ?list|东西)$", "", name.strip())


def title(name: str) -> str:
    kind = plain_kind(name)
    name = _USUAL[kind] if kind and name.startswith("要") else name
    return name + ("单" if name in ("书", "歌") else "" if name.endswith("单") else "清单")


def names_in(lines: Iterable[Line]) -> list[str]:
    return list(dict.fromkeys(line.name for line in lines))


def lists_meant(said: str, names: Sequence[str]) -> list[str]:
    """No name means them all."""
    wanted, kind = fold(short(said)), plain_kind(short(said))
    return (
        [name for name in names if fold(name) == wanted]
        or [name for name in names if wanted in fold(name) or (len(name) > 1 and fold(name) in wanted)]
        or [name for name in names if kind and kind_of(name) is kind]
        or [name for name in names if said in tuple(Kind) and kind_of(name) is None]
    )


def list_to_add_to(said: str, names: Sequence[str]) -> str:
    """A name that no list has yet makes a new one."""
    name = short(said) or Kind.SHOPPING
    if same := [each for each in names if fold(each) == fold(name)]:
        return same[0]
    if kind := plain_kind(name):
        fitting = [each for each in names if plain_kind(each) is kind]
        if fitting or name.startswith("要") or kind is Kind.TODO:
            return next(iter(fitting), _USUAL[kind])
    longer = [each for each in names if fold(name) in fold(each)]
    return longer[0] if len(longer) == 1 else name


def fitting(words: str, texts: Sequence[str]) -> list[str]:
    """The very text, or else the same thing, or else those that hold the words."""
    return list(
        dict.fromkeys(
            [text for text in texts if fold(text) == fold(words)]
            or [text for text in texts if bare(text) in names_of(words)]
            or [text for text in texts if bare(words) in fold(text)]
        )
    )
