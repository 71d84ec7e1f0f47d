"""Recognises a message that calls the bot by its name."""

import re

_PAUSE = r"[\s,，:：、!！。~～]"
_COUNT = "[半一二两三四五六七八九十]+个?半?(?:秒|分钟|小时|点|天后)"
_DAY = "[今明后][天早晚]|[上中下]午|[早晚]上|下?(?:周|星期)[一二三四五六日天]"
_REQUEST = (
    rf"[?？]|$|请|帮|麻烦|提醒(?:我|@|大家|所有人)|我的提醒|取消提醒|[启停]用本群|每|\d|{_DAY}|{_COUNT}"
)


def after_name(text: str, bot_name: str) -> str | None:
    """What follows the name. 叮咛，… and 叮咛明天… call the bot; 叮咛咚 is someone else, and 叮咛说的 is talk about it."""
    name = re.escape(bot_name)
    pattern = rf"\s*(?:[@＠]{name}(?![A-Za-z0-9_])|{name}(?={_PAUSE}|{_REQUEST})){_PAUSE}*"
    called = re.match(pattern, text, re.IGNORECASE)
    return text[called.end() :] if called else None


def without_name(text: str, bot_name: str) -> str:
    rest = after_name(text, bot_name)
    return text if rest is None else rest
