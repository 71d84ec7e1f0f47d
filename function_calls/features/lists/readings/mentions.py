"""Where a message speaks of the lines that are on the lists."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chinese import NUMBER, fold, parse_number
from function_calls.features.lists.goods import QUANTITY, bare, is_known, known_in, names_of
from function_calls.features.lists.lines import LIST_TOPIC, Kind, Line, kind_of
from function_calls.features.lists.readings.naming import NOUN, just_talked_of
from function_calls.understanding.readings import Heard
from function_calls.understanding.utterance import Utterance

_ORDINAL = (
    rf"第(?P<nth>{NUMBER})[个条项样件]?|前面?(?P<first>{NUMBER})[个条项样件]|(?P<last>最后[一那][个条项样件])"
    r"|(?<![\d.])(?P<bare>\d{1,3})(?:[到至-](?P<to>\d{1,3}))?号?(?=[,、 和跟都也买做好完搞删划打勾不]|$)"
)
_SAYS_DONE = "已经|今天|[我把都也了啦的]|[做弄办干]?[完好]成?|[出回过][去来]|搞定|划掉|打勾|过"


class Mention(NamedTuple):
    start: int
    end: int
    words: str
    """What the handler is to look for: the line's text, or the part of it that was said."""
    line: Line


def mentions(heard: Heard, lines: Sequence[Line]) -> list[Mention]:
    """In the order said. Where two overlap, the closer and longer one counts."""
    u, lines = heard.utterance, [line for line in lines if line.text]
    names = [(part.start, part.end) for part in heard.tagged("n") if re.match(NOUN, u.folded[part.end :])]
    found: list[Mention] = []
    for each in (*_whole(u, lines), *_parts(heard, lines), *_errands(u, lines), *_numbered(u, lines)):
        taken = [*names, *((m.start, m.end) for m in found if not _is_range(m, each, u))]
        if not any(start < each.end and each.start < end for start, end in taken):
            found.append(each)
    return sorted(found, key=lambda each: each.start)


def _is_range(one: Mention, other: Mention, u: Utterance) -> bool:
    """Words such as 前两个 mean several lines."""
    return one[:2] == other[:2] and bool(re.fullmatch(_ORDINAL, u.folded[one.start : one.end]))


def _whole(u: Utterance, lines: Sequence[Line]) -> list[Mention]:
    """The 油 of 酱油 is not the 油 on the list, though the 牛奶 of 纯牛奶 is."""
    known = list(known_in(u.folded))
    found = [
        Mention(*match.span(), line.text, line)
        for line in lines
        for name in dict.fromkeys([fold(line.text), *names_of(line.text)])
        for match in re.finditer(re.escape(name), u.folded)
        if not any(
            (start <= match.start() and match.end() < end) or (len(name) == 1 and start < match.start() < end)
            for start, end in known
        )
    ]
    return sorted(found, key=lambda each: each.start - each.end)


def _parts(heard: Heard, lines: Sequence[Line]) -> Iterator[Mention]:
    u = heard.utterance
    tagged = [(part.start, part.end) for part in heard.parts if part.tag in "crx"]
    unknown = [line for line in lines if not is_known(line.text)]
    for start, said_end in (*known_in(u.folded), *tagged):
        end = said_end
        # The tagger may stop short of the end of a word that it does not know.
        while end < len(u.text) and any(u.text[start : end + 1] in line.text for line in unknown):
            end += 1
        words = u.text[start:end].strip()
        for line in lines if len(words) > 1 or is_known(words) else ():
            # 蛋糕 is no part of 鸡蛋, and 牛肉 none of 牛肉干.
            is_another = is_known(line.text) and not bare(line.text).endswith(bare(words))
            if bare(words) in fold(line.text) and not is_another and not QUANTITY.fullmatch(fold(words)):
                yield Mention(start, end, words, line)


def _errands(u: Utterance, lines: Sequence[Line]) -> Iterator[Mention]:
    """An errand is told in another order once it is done: 取快递 becomes 快递取了."""
    for clause in re.finditer("[^,。;、 和跟]+", u.folded):
        said = set(re.sub(_SAYS_DONE, "", clause[0]))
        for line in lines:
            held = set(re.sub("[给把去的个一下]", "", fold(line.text)))
            fits = len(said & held) > 1 and (said <= held or (held <= said and len(said - held) < 4))
            if fits and kind_of(line.name) is not Kind.SHOPPING and not is_known(line.text):
                places = [at for at in range(*clause.span()) if u.folded[at] in held]
                yield Mention(places[0], places[-1] + 1, line.text, line)


def _numbered(u: Utterance, lines: Sequence[Line]) -> Iterator[Mention]:
    """A number is a line as it was last shown. Without a word for a list, that must be the last thing talked of."""
    if just_talked_of(u) is None and not re.search(f"{NOUN}|买|划|勾", u.folded):
        return
    by_text = {line.text: line for line in reversed(lines)}
    shown = topic.data["shown"] if (topic := u.topic(LIST_TOPIC)) else []
    if not any(text in by_text for text in shown):
        is_one_list = len({line.name for line in lines}) == 1
        shown = [line.text for line in lines if not line.is_done and is_one_list]
    for match in re.finditer(_ORDINAL, u.folded):
        if match["bare"] and re.search(
            r"[^\d,、 和跟到至掉勾单办里把-]$|[^\x00-\x7f]{2}[, ]$", u.folded[: match.start()]
        ):
            continue  # It is a price or an amount.
        low = len(shown) if match["last"] else parse_number(match["nth"] or match["bare"] or "1") or 0
        high = parse_number(match["first"] or match["to"] or str(low)) or 0
        for text in shown[low - 1 : high] if low else ():
            if text in by_text:
                yield Mention(*match.span(), text, by_text[text])
