"""The tagged words of a message, once the speaker's second thoughts are settled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from chinese import TimeExpression, amended, fold
from chinese.patterns import lazy_pattern
from function_calls.understanding.reader import UNTAGGED, Part
from function_calls.understanding.readings import Heard
from function_calls.understanding.spans import TIME_KEYS, Token
from function_calls.understanding.utterance import Utterance

WHEN, CONTENT, PERSON, GROUP, INSISTING, TAKEN_BACK, REFERENCE = "wcpgixr"
PUNCTUATION = " ,.。;:!~、\n，；：！～"

CLOCK = lazy_pattern("[点點:：]")

_SLIP = lazy_pattern("不对|错了|[哦噢啊哎呃]不|不不|不是,|我是说|更正|口误|应该是|也就是|即是|^[, ]*不[, ]")
_ROLE_WORD = lazy_pattern("(?:每[逢到个]?|一到|除了)$")
"""It changes the meaning of the time after it, so it must not be left untagged."""
_HENCEFORTH = lazy_pattern("(?<![^, ])(?:以后|今后|往后)$")
_MAY_BE_A_DATE = 0.2
_ONLY_SCHEDULE = lazy_pattern(
    r"(?:一?共)?[两三四五六七八九十\d]{1,3}[次遍回](?:就[行够好]了?)?|次日|第二天|当[天日]|前一天"
)
_UP_TO = lazy_pattern("(?<![改挪推调换延迟前后放定])[至到]$")
_AND_NO_MORE = lazy_pattern(r"(?:\(.{1,4}\))?(?:结束|为止|止|即可)")
_COUNTS_TOO = lazy_pattern(r"也[要算]的?\W*$")
_LONGEST_PIECE = 60
_NEEDS = {
    INSISTING: lazy_pattern("[没不未无唔]|直到|为止|一直|多|反复|再|催|连"),
    TAKEN_BACK: lazy_pattern(
        "[不唔错别改换挪调推延从呃哦啊呸太成]|提[前早到]|算了|还是|更正|口误|记[混岔反]"
    ),
}
"""Without one of these words there is no insisting and no second thought, and what is so tagged is the schedule."""


@dataclass(frozen=True, slots=True)
class Piece:
    tag: str
    words: str
    start: int
    end: int
    gap: str
    """The untagged words before it, folded."""
    times: tuple[TimeExpression, ...]


def pieces_of(heard: Heard, parts: Sequence[Part] = ()) -> list[Piece]:
    u, pieces, gap = heard.utterance, list[Piece](), ""
    for part in parts or heard.parts:
        words = trimmed(u.text[part.start : part.end])
        if part.tag == UNTAGGED or not words:
            gap += u.folded[part.start : part.end]
            continue
        tag = _checked(u, part.tag, words)
        role = _ROLE_WORD.search(gap) or (not pieces and _HENCEFORTH.search(gap)) if tag == WHEN else None
        if tag == WHEN and _UP_TO.search(gap) and _AND_NO_MORE.match(u.folded, part.end):
            words = f"到{words}为止"
        elif tag == WHEN and _COUNTS_TOO.match(u.folded, part.end):
            words += "也算"
        times = tuple(u.times_in(part.start, part.end))
        pieces.append(Piece(tag, (role[0] if role else "") + words, part.start, part.end, gap, times))
        gap = ""
    return _settled(u, pieces)


def _checked(u: Utterance, tag: str, words: str) -> str:
    if tag in _NEEDS and not _NEEDS[tag].search(fold(words) if tag == INSISTING else u.folded):
        tag = WHEN
    if tag == CONTENT and _ONLY_SCHEDULE.fullmatch(words):
        return WHEN
    return CONTENT if len(words) > _LONGEST_PIECE else tag


def _settled(u: Utterance, said: list[Piece]) -> list[Piece]:
    """A time that is taken back lends the next one whatever that leaves out, and stays out if it is said again."""
    pieces, retracted = list[Piece](), ""
    for piece in said:
        is_a_time = bool(piece.times) and piece.tag in (WHEN, TAKEN_BACK)
        timed = [earlier for earlier in pieces if earlier.tag == WHEN and earlier.times]
        if is_a_time and timed and not retracted and _is_second_thought(u, piece):
            wrong = [earlier for earlier in timed if earlier.words.endswith(timed[-1].words)]
            pieces = [replace(each, tag=TAKEN_BACK) if each in wrong else each for each in pieces]
            retracted = wrong[0].words
        if is_a_time and _is_said_again(piece, timed):
            pieces.append(replace(piece, tag=TAKEN_BACK))
            continue
        if is_a_time and retracted:
            piece, retracted = replace(piece, words=amended(retracted, piece.words, u.now)), ""
        elif is_a_time and any(old.endswith(piece.words) for old in words_of(pieces, TAKEN_BACK)):
            pieces.append(replace(piece, tag=TAKEN_BACK))
            continue
        if is_a_time and piece.tag == TAKEN_BACK:
            retracted = piece.words
        pieces.append(piece)
    return pieces


def _is_said_again(piece: Piece, earlier: list[Piece]) -> bool:
    """A day that has already bounded a daily repeat must not then become its only day, or its first."""
    said = "".join(each.words for each in earlier)
    if piece.words not in said:
        return False
    return piece.gap.endswith(("含", "包括")) or bool(
        re.fullmatch("(?:周|星期|礼拜).", piece.words) and re.search("每[天晚日]|天天", said)
    )


def _is_second_thought(u: Utterance, piece: Piece) -> bool:
    is_chosen = re.match("(?:吧|好了)\\W*$", u.folded[piece.end :]) and re.search(
        "(?:还是|, ?那?就?)$", piece.gap
    )
    is_an_hour = CLOCK.search(piece.words) and CLOCK.search(u.folded, 0, piece.start)
    is_preferred = piece.gap.endswith("还是") and (
        "算了" in piece.gap or u.folded.startswith("吧", piece.end)
    )
    is_restated = piece.gap.strip(", ") == "就是"
    return bool(((is_chosen or is_restated) and is_an_hour) or is_preferred or _SLIP.search(piece.gap))


def stray_times(heard: Heard, pieces: list[Piece], doubt: float) -> list[Token]:
    """The times and lengths that no piece uses, though they have more than this `doubt` of being the schedule."""
    used = [piece for piece in pieces if piece.tag != CONTENT or heard.intent.startswith("followup")]
    return [
        token
        for token, odds in heard.odds(WHEN)
        if (token.key in TIME_KEYS and odds > doubt) or (token.key == "N" and odds > _MAY_BE_A_DATE)
        if not any(
            piece.start <= token.start < piece.end or token.words in fold(piece.words) for piece in used
        )
    ]


def trimmed(words: str) -> str:
    """The semicolon of an HTML entity is no pause."""
    return words.lstrip(PUNCTUATION) if re.search(r"&#?\w+;$", words) else words.strip(PUNCTUATION)


def words_of(pieces: list[Piece], tag: str) -> list[str]:
    return [piece.words for piece in pieces if piece.tag == tag]
