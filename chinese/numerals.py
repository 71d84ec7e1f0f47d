"""Whole numbers as people write and dictate them."""

from chinese.patterns import lazy_pattern

DIGITS = {
    **{character: value for value, character in enumerate("零一二三四五六七八九")},
    **{str(value): value for value in range(10)},
    "〇": 0,
    "两": 2,
}
_UNITS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_LONGEST = 24

# A number never starts with 百, 千 or 万, which keeps 千万别 and 百度 out.
NUMBER = (
    rf"(?:[0-9零〇一二两三四五六七八九十廿卅][0-9零〇一二两三四五六七八九十百千万亿]{{0,{_LONGEST - 1}}})"
)

_WHOLE = lazy_pattern(NUMBER)
_PIECE = lazy_pattern(r"[0-9]+|.")
_CONTRACTIONS = str.maketrans({"廿": "二十", "卅": "三十", "〇": "零"})


def parse_number(text: str) -> int | None:
    """Reads 25, 二十五, 廿五, 二〇二六, 3千5 or 一百零五. Anything else, such as 两三, gives None."""
    if not _WHOLE.fullmatch(text):
        return None
    if text.isascii():
        return int(text)
    if all(character in DIGITS for character in text):
        if "两" in text and len(text) > 1:
            return None
        return int("".join(str(DIGITS[character]) for character in text))
    return _positional(text.translate(_CONTRACTIONS))


def _positional(text: str) -> int | None:
    terms: list[tuple[int, int]] = []  # (value, unit), units falling
    pending: int | None = None
    scale = 1  # of a closing digit: 一百五 is 150, and 一百零五 is 105
    for piece in _PIECE.findall(text):
        if piece not in _UNITS:
            if pending is not None:
                return None
            if piece == "零":
                scale = 1
                continue
            pending = DIGITS[piece] if piece in DIGITS else int(piece)
            scale = scale if len(piece) == 1 else 1
            continue
        unit = _UNITS[piece]
        count = pending or 0
        while unit >= 10**4 and terms and terms[-1][1] < unit:
            count += terms.pop()[0]
        if (terms and terms[-1][1] <= unit) or (not count and unit != 10):
            return None
        terms.append(((count or 1) * unit, unit))
        pending, scale = None, unit // 10
    return sum(value for value, _ in terms) + (pending or 0) * scale
