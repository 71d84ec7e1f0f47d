"""What the reader's two models look at. A change here makes the weights stale."""

import re
from collections.abc import Iterator, Sequence

from chinese import parse_amount
from chinese.patterns import lazy_pattern
from function_calls.understanding.spans import TIME_KEYS, Token

_ANY_TIME = str.maketrans(dict.fromkeys("ADHORT", "Z"))
_PIVOT = lazy_pattern("提醒|[叫喊催]|闹[钟铃]|日程|备忘|记得|别忘|通知|[改换挪调]|取消|删")
"""Words around which a request turns. What a word means depends on which side of them it stands."""
_POLITE = lazy_pattern("那个|记得|麻烦|[帮给]我|到时候?|的时候|一定|准时|叮咛|左右|[请就再也都啊嗯呃在要]")
_ASKING = lazy_pattern("(?:提醒|[叫喊催])(?:一?下)?(?:我|大家|M)")
_WORD = lazy_pattern(
    "(?s)(?P<number>(?!一[人起共下半块家])[N一二两三四五六七八九十俩仨][N零一二两三四五六七八九十百千万]*)|."
)
_KINDS = {
    word: kind
    for kind, words in {
        "M": "我俺他她",
        "n": "小老阿大王李张刘陈杨赵黄周吴徐孙胡朱何郭林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢",
        "r": "哥姐弟妹叔婶姨舅爸妈爷奶嫂姑伯婆友",
        "&": "和跟与同、",
        "p": "付垫掏刷买结交订给请",
        "!": "除不没别免莫唔刨",
        "d": "分摊均平W",
        "h": "人位口份个",
        "g": "家户",
        "e": "每各",
    }.items()
    for word in words
}
_MOST_HEADS = 15
_SUM = lazy_pattern(
    "(?:N|[一二两三四五六七八九]?[十百千万][零一二两三四五六七八九十百千万]*|[一二两三四五六七八九](?=[块元毛]))"
    "(?:[块元毛]钱?[N一二两三四五六七八九]?毛?)?"
)


def message_clues(tokens: Sequence[Token]) -> list[str]:
    """For the intent."""
    keys = "^" + "".join(token.key for token in tokens) + "$"
    loose = keys.translate(_ANY_TIME)
    # What follows 提醒我 is the member's own text, whose words say little of the intent.
    asking = _ASKING.search(keys)
    text = range(asking.end() + 1, len(keys) - 3) if asking else range(0)
    clues = {"bias", f"length:{min(len(tokens).bit_length(), 7)}"}
    for at in range(len(keys)):
        side = ">" if at in text else ""
        clues.update(side + words[at : at + size] for words in (keys, loose) for size in (1, 2, 3))
        if not side and at + 2 < len(keys):
            clues.add(f"{loose[at]}_{loose[at + 2]}")
    clues.update(
        f"{token.key}={token.words}" for token in tokens if token.key in "WNVD" and len(token.words) < 9
    )
    clues.update(f"digits:{len(token.words)}" for token in tokens if token.key == "N")
    clues.update(_as_figures(loose) if not asking else ())
    kinds = {key for key in keys + loose if key in TIME_KEYS or key in "ZN"} or {"-"}
    clues.update(f"{kind}&{pivot}" for kind in kinds for pivot in _PIVOT.findall(keys) or ["-"])
    clues.update(f"{kind}&{edge}" for kind in kinds for edge in (loose[:2], loose[-2:]))
    return sorted(clues.union(_around(loose, asking) if asking else ()))


def _as_figures(keys: str) -> Iterator[str]:
    """A spoken sum has the neighbours of a typed one, and a sum with its unit those of a bare one."""
    typed = _SUM.sub("N", keys)
    for at in (at for at, key in enumerate(typed) if key == "N"):
        yield from (
            f"sum:{typed[max(0, at - before) : at + 1 + after]}" for before in range(4) for after in range(3)
        )
    if "N" in typed:
        yield from (f"sum&{key}" for key in typed)
        yield f"sum:{min(len(typed), 12)}:{typed.endswith('N$')}"


def _around(keys: str, asking: re.Match[str]) -> list[str]:
    """Other words before 叫我 tend to be its subject, whoever that is, and then it is a story."""
    clause = re.split("[P \n]", keys[1 : asking.start()])[-1]
    shape = re.sub("[^ZBVL你我]+", "x", _POLITE.sub("", clause))[-4:]
    then = re.sub("[^ZP$]", "x", keys[asking.end()])
    verb = asking[0][0]
    return [
        f"shape:{shape}",
        f"shape:{shape}:{then}",
        f"shape:{shape}:{verb}",
        f"last:{keys[-2]}",
        *(f"subject:{word}" for word in clause),
    ]


def token_clues(tokens: Sequence[Token], intent: str) -> list[list[str]]:
    """For the part that each token plays."""
    keys = "".join(token.key for token in tokens)
    padded = f"^^^{keys.translate(_ANY_TIME)}$$$"
    pivot = _ASKING.search(keys) or _PIVOT.search(keys)
    has_a_lead = bool(re.search("提[前早]|前L", keys))
    found = []
    for at, token in enumerate(tokens):
        here, key = at + 3, token.key
        side = "-" if pivot is None else "<" if at < pivot.start() else ">" if at >= pivot.end() else "="
        gap = min(max(pivot.start() - at, at - pivot.end() + 1), 6) if pivot else 0
        clues = [intent, f"key:{key}", f"{side}{key}", f"{side}{gap}", f"{intent}{side}"]
        clues += [f"{first}:{padded[here + first : here + last]}" for first, last in _WINDOWS]
        clues += [f"{side}0:{padded[here : here + 2]}", f"end:{min(len(keys) - at, 5)}"]
        if key in TIME_KEYS:
            before, after = (
                "".join(k for k in part if k in TIME_KEYS) for part in (keys[:at], keys[at + 1 :])
            )
            traits = (
                f"first:{token.words[0]}",
                f"last:{token.words[-1]}",
                f"{intent}{side}",
                f"{side}{gap}",
                f"{side}{has_a_lead}{bool(before)}{bool(after)}",
                f"{side}after:{before[-1:]}",
                f"{side}before:{after[:1]}",
                f"next:{padded[here + 1]}",
                f"previous:{padded[here - 1]}",
            )
            clues += [f"{kind}|{trait}" for kind in (key, "Z") for trait in traits]
        elif key in "WN":
            clues.append(f"words:{token.words[:9]}")
        found.append(clues)
    if intent.startswith("split."):
        return [own + further for own, further in zip(found, _clause_clues(tokens), strict=True)]
    return found


def _clause_clues(tokens: Sequence[Token]) -> list[list[str]]:
    """For people and their sums, whose parts hang on words further off. A spoken number counts as one word."""
    keys = "".join(token.key for token in tokens)
    words = [(match.span(), "N" if match["number"] else match[0]) for match in _WORD.finditer(keys)]
    plain = "^^^" + "".join(word for _, word in words) + "$$$"
    kinds = "".join(
        _KINDS.get(word, "x" if word.isalpha() and not word.isascii() else word) for word in plain
    )
    sizes = [
        _size("".join(t.words for t in tokens[slice(*span)])) if word == "N" else 0 for span, word in words
    ]
    found = []
    for here, (((start, end), word), size) in enumerate(zip(words, sizes, strict=True), 3):
        before, after = re.split("[P^]", plain[:here])[-1], re.split("[P$]", plain[here + 1 :])[0]
        clues = [f"w{first}:{plain[here + first : here + last]}" for first, last in _WINDOWS]
        clues += [f"k{first}:{kinds[here + first : here + last]}" for first, last in (*_WINDOWS, (0, 1))]
        kind = kinds[here]
        clues += [f"{kind}<{near}" for near in before[-5:]] + [f"{kind}>{near}" for near in after[:6]]
        clues += [f"<<{kind}{near}" for near in set(kinds[here - len(before) : here])]
        clues += [f">>{kind}{near}" for near in set(kinds[here + 1 : here + 1 + len(after)])]
        clues.append(f"clause:{kind}{min(len(before), 4)}")
        if word == "N":
            sums = [other for other in sizes if other > _MOST_HEADS * 100]
            clues += [f"size:{len(str(size))}", f"largest:{size == max(sizes)}:{min(len(sums), 3)}"]
        found += [[*clues, f"in:{word == 'N'}{at > start}"] for at in range(start, end)]
    return found


def _size(number: str) -> int:
    return parse_amount(number) or 0


_WINDOWS = (
    (-2, -1),
    (-1, 0),
    (1, 2),
    (2, 3),
    (-2, 0),
    (-1, 1),
    (0, 2),
    (1, 3),
    (-2, 1),
    (-1, 2),
    (0, 3),
    (-3, 0),
    (1, 4),
)
