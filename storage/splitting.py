"""Cuts a long text into messages."""

_BREAKS = (("\n\n",), ("\n",), ("。", "！", "？", ". "), ("；", "，", "、", " "))


def split_text(text: str, limit: int) -> list[str]:
    """Cut at the strongest break in the later half of each part, and mid-word only where there is none."""
    parts = []
    while len(text) > limit:
        ends = (max(text.rfind(mark, limit // 2, limit) + len(mark) for mark in marks) for marks in _BREAKS)
        end = next((end for end in ends if end > limit // 2), limit)
        parts.append(text[:end].strip())
        text = text[end:]
    return [part for part in (*parts, text.strip()) if part]
