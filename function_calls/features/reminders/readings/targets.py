"""Whom a reminder is for."""

import re
from dataclasses import replace

from chinese import fold
from function_calls.features.reminders.readings.pieces import CONTENT, PERSON, TAKEN_BACK, Piece, words_of
from function_calls.people import PRONOUNS, SELF_WORDS
from function_calls.understanding.utterance import Utterance

_CROWD = "(?:各位|全体|所有).{2}们?|(?:同事|同学|家长|家人|伙伴)们|群里?(?:的人|的?大家)?$|^的人$"
_SUMMONS = "(?:提醒|叫|喊|通知|催)(?:一?下)?$"


def people_in(u: Utterance, pieces: list[Piece], *, is_alone: bool) -> tuple[list[str], list[Piece]]:
    """The names, and the content without them. The reader cannot know a group's nicknames, but the roster does."""
    names = [name for words in words_of(pieces, PERSON) for name in re.split("[、，,和]|(?<=.)(?=@)", words)]
    contents = [piece for piece in pieces if piece.tag == CONTENT]
    for at, piece in enumerate(contents):
        if (typed := re.match(r"(?:@\S+ +)+", piece.words)) and re.search(_SUMMONS, piece.gap):
            names, contents[at] = names + typed[0].split(), replace(piece, words=piece.words[typed.end() :])
        elif not names and (last := re.search(r"(?: @\S+)+$", piece.words)) and "我" not in piece.gap:
            names, contents[at] = last[0].split(), replace(piece, words=piece.words[: last.start()])
        with_me = re.search("[叫喊]我$", piece.gap) and piece.words[0] in "和跟与" and "说" not in piece.words
        if not names and (with_me or re.search(_SUMMONS, piece.gap)):
            words = piece.words[bool(with_me) :]
            known = (name for name in u.known_names() if len(name) > 1 and words.startswith(name))
            if name := max(known, key=len, default=""):
                names, contents[at] = (
                    [*["我"] * bool(with_me), name],
                    replace(piece, words=words.removeprefix(name)),
                )
    if any(piece.tag == PERSON and re.search("[醒叫喊]我[和跟与、]", piece.gap) for piece in pieces):
        names.insert(0, "我")
    tagged = [piece for piece in pieces if piece.tag in (PERSON, CONTENT, TAKEN_BACK)]
    for mention, span in u.mentions if is_alone else ():
        if span is None or not any(piece.start <= span[0] < piece.end for piece in tagged):
            names.append(f"@{mention.name}")
    names = [name for name in names if name not in PRONOUNS] or names
    return list(dict.fromkeys(filter(None, map(_plain, names)))), contents


def _plain(name: str) -> str:
    name = name.strip().removesuffix("都")
    return "我" if fold(name) in SELF_WORDS else "大家" if re.search(_CROWD, name) else name
