"""The questions that find a note again."""

import re

from chinese.patterns import lazy_pattern
from function_calls.features.notes.finding import read_query
from function_calls.features.notes.handlers.asking import MAX_QUERY
from function_calls.features.notes.note import Kind
from function_calls.features.notes.readings.common import QUESTION, fits_a_reminder, notes_in
from function_calls.features.notes.words import (
    BELONGINGS,
    NOTEBOOK,
    PERSON,
    PUT,
    UPKEEP,
)
from function_calls.spec import FunctionCall, call
from function_calls.understanding.reader import NO_INTENT
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()

_LOST = f".{{0,6}}(?:{BELONGINGS})(?<!车)(?:在|(?:{PUT})在?)哪[里儿]?[了呢]?\\??"
_FOR_A_FACT = lazy_pattern("(?:啥|什么|哪|谁|几|多少)[^,。都也]{0,5}\\W*$|来着")
_FOR_A_VIEW = lazy_pattern(
    "[你您]|怎么|[为凭干][啥什]|哪有|哪[能怕]|谁[知说让懂]|意思|区别|好\\W*$|[没好十]几|没[啥什]"
)
_SURELY_ANOTHERS = 0.9
_OWN = lazy_pattern(
    f"我|俺|咱|家里|店里|来着|记|{NOTEBOOK}|{PERSON}|(?:{PUT})[在到]?(?:哪|什么|啥)|找不[到着]|上一?[次回]|密码|师傅|物业|房东|取件码"
)
"""Without any of these, a question that no note answers may be about the world."""


@rules.hears("note.where", "note.ask", "note.when", "habit.ask")
def ask(u: Utterance, heard: Heard) -> Reading | None:
    words = u.text[u.start : u.end]
    if len(words) > MAX_QUERY or (heard.intent == "habit.ask" and fits_a_reminder(u, words)):
        return None
    query, _ = read_query(words, u.message.sender, u.now)
    found = query.answers(notes_in(u))
    is_own = _OWN.search(u.folded) or re.search(
        UPKEEP if query.kind is Kind.DEED else f"(?:{BELONGINGS})[在呢哪]", u.folded
    )
    is_asking = QUESTION.search(u.folded) or re.search(
        "[查搜找]|告诉|[给发]我|忘了|(?:密码|电话|位置)$", u.folded
    )
    if not (found or (is_own and is_asking and not query.asks_for_advice)):
        return None
    return Reading([call("note_find", query=words)], is_grounded=bool(found or u.match(_LOST)))


@rules.hears(NO_INTENT)
def asked_in_passing(u: Utterance, heard: Heard) -> Reading | None:
    """To the reader, which cannot see the notes, a question about an unknown name is talk."""
    words = u.text[u.start : u.end]
    if len(words) > MAX_QUERY or not _FOR_A_FACT.search(u.folded) or _FOR_A_VIEW.search(u.folded):
        return None
    query, days = read_query(words, u.message.sender, u.now)
    found = [] if days or query.asks_for_advice else query.best(notes_in(u))
    is_answered = len(found) == 1 and query.is_held_by(found[0])
    return Reading([call("note_find", query=words)], stands_alone=False) if is_answered else None


@rules.add
def answered(u: Utterance) -> FunctionCall | None:
    """The reader knows few of the things that people keep, so a note that holds the whole question outranks it."""
    words = u.text[u.start : u.end]
    if len(words) > MAX_QUERY or not QUESTION.search(u.folded) or not (notes := notes_in(u)):
        return None
    query, _ = read_query(words, u.message.sender, u.now)
    if not (found := query.best(notes)) or not query.is_settled_by(found[0]):
        return None
    others = (odds for intent, odds in u.intents.items() if not intent.startswith((NO_INTENT, "note.")))
    is_anothers = next(others) > _SURELY_ANOTHERS or (query.kind is Kind.DEED and fits_a_reminder(u, words))
    return None if is_anothers else call("note_find", query=words)
