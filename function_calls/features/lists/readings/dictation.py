"""The items that a message names. The tagger finds them; separators, quantities and known goods set their edges."""

import re
from collections.abc import Collection
from itertools import pairwise

from chinese import MEASURE, fold
from chinese.patterns import lazy_pattern
from function_calls.features.lists.goods import QUANTITY, bare, is_known, known_in
from function_calls.features.lists.readings.naming import NOUN
from function_calls.understanding.readings import Heard

Span = tuple[int, int]

HEAD = lazy_pattern(
    rf"(?:{NOUN}|要[做办]的事情?(?=[: \n]))(?:事项|清单|列表| list)?(?:[里上中][面头]?)?[ ,]?(?:再|[帮给]我)*"
    r"(?:(?:添加|新增|增加|追加|[加添][上入]?|[写记补放]上|记(?=一下))(?:一下|了|[一两几]?[条项样]|一?个|一[本部])?[: \n,]*|[: \n]+)"
)
"""The items follow it, as they follow 购物清单加上."""
_PIECE = lazy_pattern(r"(?:[^,、;。:!?~\n +/🛒①-⑳•·\"“”「」]|(?<=[a-z]) (?=[a-z])|(?<=\d)[:/](?=\d))+")
_BULLET = r"\(?\d{1,2}(?:[.)](?!\d)|$)|[-·•*]"
_TALK = lazy_pattern(
    f"{NOUN}|[加添记写列买要都也还再就先别没冇了吧啊呀哈嗯哦呢吗啦的我你这那和跟与同只又该得不给帮谢]|麻烦|另外|然后|以及|顺便|一下|东西"
    "|放[进到在上]?|里[面头]|补[上一]|差不多|快|[用吃喝][完光没]|见底|空瓶|已经|好像|回[来家去]|到|落|[对好完]$"
)
"""Words that go around an item, and are no part of one."""
_OPENING = lazy_pattern(
    rf"(?:{_BULLET}|包括|包含|还有|以及|那个|这些$|得(?=..)|[还也]?要有?|再(?:[加来买]上?个?)|[嗯呃]|和(?=...))*"
)
_BARE_MEASURE = lazy_pattern(f"{MEASURE}|[点些]")
_CLOSING = lazy_pattern("(?<=.)(?:[和跟都也吧啊呀哈哦]|还有|这几[个样]|这些|啥的|之类的?|等等|谢谢)+$")
_JOINT = lazy_pattern("(?<=.)(?:还有(?:那个)?|以及|同埋|[和跟])(?=.)")
_GAP = lazy_pattern(
    r"(?<![^\0\W和跟加上添个])([^\W和跟与同再还也然另以及嗯那加添买要是有个点些了啊]{1,4})(?=\0)"
)
_ONE_MORE = lazy_pattern(r"(?:还有|再加上?)个?([^\W啥什没几哪谁吗我你]{1,6})(?:\W|$)")
_LONGEST_NAME = 7


def items_in(heard: Heard, *, are_errands: bool = False) -> list[str]:
    u = heard.utterance
    parts = [part for part in heard.parts if part.tag in "cr"]
    tagged = {at for part in parts for at in range(part.start, part.end)}
    marked = _marked(heard, set(tagged), are_errands=are_errands)
    runs = list(_PIECE.finditer("".join(char if at in marked else "\n" for at, char in enumerate(u.folded))))
    is_set_apart = sum(bool(re.match("[,、 \n]", u.folded[run.end() :])) for run in runs[:-1]) > 1
    items: list[str] = []
    for run in runs:
        opening = _OPENING.match(run[0])
        start = run.start() + (opening.end() if opening else 0)
        words = _CLOSING.sub("", u.text[start : run.end()])
        if (measure := _BARE_MEASURE.match(words)) and is_known(words[1:]) and not is_known(words):
            words, start = words[measure.end() :], start + measure.end()
        edges = set() if is_set_apart else {part.start - start for part in parts}
        if items and QUANTITY.fullmatch(run[0]):
            items[-1] += words
        elif are_errands:
            # 给爸和妈打电话 is one errand, so only the tagger may part two.
            joints = [j.span() for j in _JOINT.finditer(words) if start + j.start() not in tagged]
            items += _between(words, joints)
        else:
            for piece in _between(words, [joint.span() for joint in _JOINT.finditer(words) if _joins(joint)]):
                items += _goods(piece, {edge - words.find(piece) for edge in edges})
    return [item for item in items if item]


def _marked(heard: Heard, marked: set[int], *, are_errands: bool) -> set[int]:
    """The tagged places, with what the tagger left of a word, a quantity or an enumeration."""
    folded = heard.utterance.folded
    names = {at for part in heard.tagged("n") for at in range(part.start, part.end)}
    head = HEAD.search(folded) or re.search(":", folded)
    body = head.end() if head else len(folded)
    first = min([*marked, body])
    for piece in _PIECE.finditer(folded, first):
        places = set(range(max(piece.start(), body), piece.end()))
        is_plain = not _TALK.search(piece[0])
        # Between two of an enumeration's own marks, even 我的袜子 is an item.
        is_enumerated = all(mark in ":、\n" for mark in folded[piece.start() - 1] + folded[piece.end() :][:1])
        if places and (
            is_plain
            or (is_enumerated and _TALK.sub("", piece[0]))
            or (are_errands and (places & marked or piece.start() <= body))
        ):
            marked |= places
        elif is_plain and not names.intersection(range(*piece.span())):
            marked.update(range(*piece.span()))
    for more in _ONE_MORE.finditer(folded, first):
        if marked.isdisjoint(places := set(range(*more.span(1)))):
            marked |= places
    for start, end in known_in(folded):
        places = set(range(start, end))
        if places & marked or (end - start > 1 and not places & names and (start > first or not marked)):
            marked |= places
    for amount in QUANTITY.finditer(folded, body if head and are_errands else 0):
        places = set(range(*amount.span()))
        is_beside = amount.start() - 1 in marked or (amount.end() in marked and amount[0][:2] != "一个")
        if places & marked or (is_beside and not re.search("[样项]$", amount[0])):
            marked |= places
    talk = {at for words in _TALK.finditer(folded) for at in range(*words.span())} | names
    for at in range(1, len(folded)):
        if at - 1 in marked and at not in talk and folded[at].isalnum():
            marked.add(at)
    # After the head, only a joint parts one item from the next, so 不辣的 stays with its 火锅底料.
    unmarked = "".join("\0" if at in marked else char for at, char in enumerate(folded))
    for gap in _GAP.finditer(unmarked, body):
        marked.update(range(*gap.span(1)))
    return {at for at in marked if at < heard.utterance.end}


def _joins(joint: re.Match[str]) -> bool:
    """The 和 of 调和油 does not."""
    sides = joint.string[: joint.start()], joint.string[joint.end() :]
    return all(len(side) > 1 or is_known(side) for side in sides) and not re.search("[调高鞋脚]$", sides[0])


def _between(words: str, gaps: Collection[Span]) -> list[str]:
    edges = [0, *(edge for gap in gaps for edge in gap), len(words)]
    return [words[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _goods(words: str, tagged: set[int]) -> list[str]:
    """Two known words in a row may be one thing, as 草莓酸奶 is, so there the tagger decides."""
    folded = fold(words)
    amounts = [amount.span() for amount in QUANTITY.finditer(folded)]
    counted = {at for span in amounts for at in range(*span)}
    known = [span for span in known_in(folded) if span[0] not in counted]
    starts, ends = {start for start, _ in known}, {end for _, end in known}
    is_all_known = sum(end - start for start, end in known) + len(counted) == len(folded)
    # A make or a flavour stands before a name, so an item can only be seen to end where a known word does.
    cuts = tagged & {end for start, end in known if end - start > 1 or start in {0, *ends}}
    if is_all_known and (len(known) > 2 or re.fullmatch("[葱姜蒜盐醋]+", folded)):
        cuts |= starts & ends
    elif len(bare(words)) > _LONGEST_NAME:
        cuts |= {end for start, end in known if end - start > 1 and (end in starts or len(folded) - end > 2)}
    cuts -= {edge for span in amounts for edge in span}
    is_amount_first = 0 in counted
    for start, end in amounts:
        if len(amounts) > 1 or end in starts:
            cuts.add(start if is_amount_first else end)
    return _cut(words, cuts)


def _cut(words: str, cuts: Collection[int]) -> list[str]:
    """No cut leaves a scrap that is no word."""
    edges = [0]
    for cut in sorted(cut for cut in cuts if 0 < cut < len(words)):
        sides = words[edges[-1] : cut], words[cut:]
        if words[cut] != "的" and all(len(side) > 1 or is_known(side) for side in sides):
            edges.append(cut)
    return [words[start:end] for start, end in pairwise([*edges, len(words)])]
