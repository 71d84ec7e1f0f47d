"""Mends the tags of a request for a reminder where the shape of the sentence leaves no doubt."""

import re
from dataclasses import replace

from chinese.patterns import lazy_pattern
from chinese.timing import role_of
from function_calls.features.reminders.readings.pieces import (
    CLOCK,
    CONTENT,
    PERSON,
    TAKEN_BACK,
    WHEN,
    Piece,
    pieces_of,
    trimmed,
    words_of,
)
from function_calls.understanding.reader import UNTAGGED, Part
from function_calls.understanding.readings import Heard
from function_calls.understanding.spans import TIME_KEYS
from function_calls.understanding.utterance import Utterance

ASKS = lazy_pattern("提醒|[叫喊催]|闹[钟铃]|通知")
PAUSE = lazy_pattern("[,。;!|\n]| / ")
_ASKS_AT_ONCE = lazy_pattern("(?:的时候|左右|[你就请 ]|记得|准时)*(?:提醒|[叫喊催]|通知|[戳敲滴]一?下?我)")
_FEW = r"[两三四五六七八九十\d]{1,2}"
_ONLY_A_TIME_HERE = lazy_pattern(
    r"[这那]个点儿?|同样的?时间|老时间|长期|到点(?=[再也])|\d{1,2}/\d{1,2}"
    rf"|(?:(?<=[醒叫喊])|(?<=[醒叫喊催]我)){_FEW}[次遍回]|(?<![第前后]){_FEW}天(?=就[行够好可成])"
)
_ENDS_THEN = lazy_pattern(" ?(?:到达|抵|到站|落地|降落|结束|散场)")
_A_LEAD = lazy_pattern("提[前早]|前.{1,4}(?:小时|分钟)")
_A_DAY = lazy_pattern("[今明后][天儿]|(?:周|星期|礼拜)[一二三四五六日天]|\\d[号日]")
_REMARK = lazy_pattern("不然|省得|免得|否则")
_TALLY = lazy_pattern(f"[了过]{_FEW}[次遍回](?![就再以之后])|{_FEW}[次遍回]了(?![就再])")
"""How often something has happened already, which is no limit on the reminder."""
_LISTED = lazy_pattern(r" ?(?:的|(?:提醒|叫|喊)我)?+(\w{2,10}?)(?=也(?:到点)?(?:提醒|[叫喊])|\W|$)")
_NOT_LISTED = lazy_pattern(
    "提[醒我前]|这样|[叫喊催你我不没吗吧啊哈呀了都各再也还和跟就的次遍响是起止]|然后|记得|开始|左右|时候|准时|闹钟|一[下声回]|[出发]发"
)
_ONE_OF_SEVERAL = lazy_pattern("都|各|分别|也|再|还有|然后|[两三四几][个件次]")
_FOR_ME_ALONE = lazy_pattern("提醒我(?!.*[,、])|[叫喊]我(?![和跟与、]|.*,)")
_VERB_AND_PADDING = lazy_pattern(
    "(?:提醒|[叫喊催])(?:一?下)?我(?:一[下声次遍回趟句]儿?子?|[记想][得着]|别忘[了记]|不要忘[了记]{1,2}|那个(?=那个)|我(?:[要得该]|需要)"
    "|[啊哈呀哦吧哇嘛嗯呃噻咯啦呗]|[ ,:。!\\n])*+"
)
_NO_ERRAND = lazy_pattern("提醒|[叫喊催,。;!\\n]|闹[钟铃]|通知|那个|就是")
_SIGN_OFF = lazy_pattern(
    r"[^\w; ]|^[了的]|吧.|[啊哈呀哦啦嘛呗噻哇咯嗷蛤伐忘谢怕你您不没吗提叫喊事哒咧喔捏]|一[下声]|就[行好成可中]|[记晓要]得"
)
"""Untagged words at the end are padding if they hold any of these."""
_MAY_BE_CONTENT = 0.15
_NEAR_CONTENT = 0.3


def tidied(heard: Heard) -> list[Piece]:
    u, pieces = (
        heard.utterance,
        pieces_of(
            heard, _with_listed_errands(heard.utterance, _with_plain_times(heard, _with_whole_words(heard)))
        ),
    )
    for mend in (
        _with_arrivals_as_content,
        _with_companions_as_content,
        _with_events_as_content,
        _with_asides_as_content,
        _bridged,
    ):
        pieces = mend(u, pieces)
    return _with_faint_content(heard, _from_the_verb_on(heard, pieces))


def _with_arrivals_as_content(u: Utterance, pieces: list[Piece]) -> list[Piece]:
    """A lead counts from the start, and never from the end."""
    hours = [time.span[0] for time in u.times if CLOCK.search(time.text)]
    if not (hours and _A_LEAD.search(u.folded)):
        return pieces
    ends = [p for p in pieces if p.times and p.start > hours[0] and _ENDS_THEN.match(u.folded, p.end)]
    return [replace(piece, tag=CONTENT) if piece in ends else piece for piece in pieces]


def _with_whole_words(heard: Heard) -> list[Part]:
    """A word too many harms a push less than a word too few, so content takes in its doubtful neighbours."""
    likely = [token for token, odds in heard.odds(CONTENT) if odds > _NEAR_CONTENT and token.key not in "P "]
    back, ahead = {token.end: token.start for token in likely}, {token.start: token.end for token in likely}
    parts = list(heard.parts)
    for at in range(1, len(parts)):
        left, right = parts[at - 1 : at + 1]
        edge = right.start
        while (left.tag, right.tag) == (UNTAGGED, CONTENT) and edge > left.start and edge in back:
            edge = back[edge]
        while (left.tag, right.tag) == (CONTENT, UNTAGGED) and edge < right.end and edge in ahead:
            edge = ahead[edge]
        parts[at - 1 : at + 1] = replace(left, end=edge), replace(right, start=edge)
    return parts


def _with_plain_times(heard: Heard, tagged: list[Part]) -> list[Part]:
    """A time that is in no part is the schedule if the verb follows it, or if there is no other."""
    u, parts = heard.utterance, list[Part]()
    for part in tagged:
        spans = [
            time.span
            for time in u.times_in(part.start, part.end)
            if _ASKS_AT_ONCE.match(u.folded, time.span[1]) or not heard.tagged(WHEN)
        ] or [match.span() for match in _ONLY_A_TIME_HERE.finditer(u.folded, part.start, part.end)]
        for start, end in spans if part.tag == UNTAGGED else ():
            parts += [replace(part, end=start), Part(WHEN, start, end)]
            part = replace(part, start=end)
        parts.append(part)
    return parts


def _with_listed_errands(u: Utterance, tagged: list[Part]) -> list[Part]:
    """In a list of times, the few plain words that follow one are its errand."""
    if sum(part.tag == WHEN and bool(u.times_in(part.start, part.end)) for part in tagged) < 2:
        return tagged
    parts = tagged[:1]
    for part in tagged[1:]:
        is_after_a_time = (parts[-1].tag, part.tag) == (WHEN, UNTAGGED)
        errand = _LISTED.match(u.folded, part.start) if is_after_a_time else None
        if errand and errand.end(1) <= part.end and not _NOT_LISTED.search(errand[1]):
            parts += [replace(part, end=errand.start(1)), Part(CONTENT, *errand.span(1))]
            part = replace(part, start=errand.end(1))
        parts.append(part)
    return parts


def _with_companions_as_content(u: Utterance, pieces: list[Piece]) -> list[Piece]:
    """After 提醒我, a person is part of the errand, unless they are mentioned or 都 takes them in."""
    for at, piece in enumerate(pieces):
        is_taken_in = piece.words.startswith("@") or "都" in u.folded[piece.end - 1 : piece.end + 1]
        if piece.tag == PERSON and not is_taken_in and (verb := _FOR_ME_ALONE.search(piece.gap)):
            start = piece.start - len(piece.gap) + verb.end()
            pieces[at] = _as_content(u, start, piece.end, piece.gap[: verb.end()])
    return pieces


def _with_events_as_content(u: Utterance, pieces: list[Piece]) -> list[Piece]:
    """Where the request has an hour of its own, an earlier one that nothing asks about is the event's."""
    rings = (p for p in pieces[2:] if p.tag == WHEN and _ASKS_AT_ONCE.match(u.folded, p.end))
    ring = next((piece for piece in rings if role_of(piece.words, u.now) == "hour"), None)
    if ring is None:
        return pieces
    before = pieces[: pieces.index(ring)]
    while before and before[-1].tag == WHEN:
        before.pop()
    gaps = "".join(piece.gap for piece in pieces if piece.start <= ring.start) + u.folded[ring.end :][:3]
    if not before or ASKS.search(u.folded, 0, ring.start) or _ONE_OF_SEVERAL.search(gaps):
        return pieces
    events = [
        p for p in before if p.tag == WHEN and p.times and not re.search("每|天天|第一|开始|为止", p.words)
    ]
    has_its_own_day = re.search("[天日号周期拜]|[今明][早晚儿]", u.folded[before[-1].end : ring.end])
    if not (has_its_own_day or any(CLOCK.search(piece.words) for piece in events)):
        return pieces
    return [replace(piece, tag=CONTENT) if piece in events else piece for piece in pieces]


def _with_asides_as_content(u: Utterance, pieces: list[Piece]) -> list[Piece]:
    """Beside a full time, a day that names the errand sets nothing, nor does a tally or a closing remark."""
    if not any(piece.tag == WHEN and CLOCK.search(piece.words) for piece in pieces):
        return pieces
    for at, piece in enumerate(pieces):
        later = "".join(other.words for other in pieces[at + 1 :] if other.tag == WHEN)
        names_it = (
            _A_DAY.search(piece.words) and u.folded.startswith("的", piece.end) and _A_DAY.search(later)
        )
        is_a_remark = piece is pieces[-1] and _REMARK.search(piece.gap) and not CLOCK.search(piece.words)
        is_a_tally = _TALLY.search(u.folded, piece.start - 1, piece.end + 2) and not CLOCK.search(piece.words)
        if piece.tag == WHEN and (is_a_remark or is_a_tally):
            pieces[at] = replace(piece, tag=TAKEN_BACK)
        elif piece.tag == WHEN and names_it and not re.search("[点:每]", piece.words):
            pieces[at] = replace(piece, tag=CONTENT)
    return pieces


def _bridged(u: Utterance, pieces: list[Piece]) -> list[Piece]:
    """The words between two stretches of content are content too, unless they do the asking."""
    joined = pieces[:1]
    for piece in pieces[1:]:
        last = joined[-1]
        is_apart = ASKS.search(piece.gap) or PAUSE.search(piece.gap)
        if last.tag == piece.tag == CONTENT and not is_apart:
            joined[-1] = _as_content(u, last.start, piece.end, last.gap)
        else:
            joined.append(piece)
    return joined


def _from_the_verb_on(heard: Heard, pieces: list[Piece]) -> list[Piece]:
    """What follows 提醒我 is the member's own text, to the end of its clause, but for plain padding."""
    u = heard.utterance
    for at, piece in enumerate(pieces):
        opens, start, end = piece.start - len(piece.gap), piece.start, piece.end
        if piece.tag != CONTENT or not (verb := _VERB_AND_PADDING.search(u.folded, opens, start + 2)):
            continue
        if verb.end() < end and not _NO_ERRAND.search(u.folded, verb.end(), start):
            start = verb.end()
        if piece is pieces[-1] and end < u.end and not _SIGN_OFF.search(u.folded, end, u.end):
            end = u.end
        pieces[at] = _as_content(u, start, end, u.folded[opens:start])
    return pieces


def _as_content(u: Utterance, start: int, end: int, gap: str) -> Piece:
    return Piece(CONTENT, trimmed(u.text[start:end]), start, end, gap, tuple(u.times_in(start, end)))


def _with_faint_content(heard: Heard, pieces: list[Piece]) -> list[Piece]:
    """A push without its errand is of little use, so where there is none, any words that might be it will do."""
    if words_of(pieces, CONTENT):
        return pieces
    free = [
        token
        for token, odds in heard.odds(CONTENT)
        if odds > _MAY_BE_CONTENT and token.key not in TIME_KEYS
        if not any(piece.tag != WHEN and piece.start <= token.start < piece.end for piece in pieces)
    ]
    words = trimmed("".join(heard.utterance.text[token.start : token.end] for token in free))
    return [*pieces, Piece(CONTENT, words, free[0].start, free[-1].end, "", ())] if words else pieces
