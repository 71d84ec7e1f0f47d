"""Finds the loops in a pattern that can read one text in many ways, and so take exponential time to fail."""

import re
from re import _compiler, _parser
from re import _constants as op

_LOOPS = (op.MAX_REPEAT, op.MIN_REPEAT)
_MOST = 300


def _texts(items):
    """A text for each way through the items. Inner loops go round at most twice."""
    texts = [""]
    for code, value in items:
        if code is op.LITERAL:
            options = [chr(value)]
        elif code is op.IN:
            options = [chr(v) for c, v in value if c is op.LITERAL] + [" "] * (
                (op.CATEGORY, op.CATEGORY_SPACE) in value
            )
            options = [] if value[0][0] is op.NEGATE else list(dict.fromkeys(options))
        elif code is op.BRANCH:
            options = [text for branch in value[1] for text in _texts(branch)]
        elif code is op.SUBPATTERN:
            options = _texts(value[3])
        elif code in _LOOPS:
            once = _texts(value[2])
            options = [""] * (value[0] == 0) + once + [text * 2 for text in once if value[1] > 1]
        else:
            options = [""] if code in (op.ASSERT, op.ASSERT_NOT) else []
        texts = [text + option for text in texts for option in options][:_MOST]
    return texts


def _loops(items):
    for code, value in items:
        if code in _LOOPS:
            if value[1] > 20:
                yield value[2]
            yield from _loops(value[2])
        elif code is op.BRANCH:
            for branch in value[1]:
                yield from _loops(branch)
        elif code is op.SUBPATTERN:
            yield from _loops(value[3])


def ambiguous_words(pattern):
    """What one turn of a loop reads in two ways, or what several turns can read as well."""
    found = set()
    for body in _loops(_parser.parse(pattern, re.DOTALL)):
        texts = [text for text in _texts(body) if text]
        if len(texts) < 2:
            continue
        turns = _parser.SubPattern(body.state, [(op.MAX_REPEAT, (2, op.MAXREPEAT, body))])
        several = _compiler.compile(turns)
        found.update(text for text in texts if texts.count(text) > 1 or several.fullmatch(text))
    return found
