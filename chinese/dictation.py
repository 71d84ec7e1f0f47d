"""Puts right the homophones that speech input makes of a request's few fixed words."""

from chinese.patterns import lazy_pattern

_DIGIT = r"[\d一二两三四五六七八九十]"
_HOUR = rf"{_DIGIT}{{1,3}}[点:：]"
_CALL = "提醒|叫|喊"
_A_TIME = rf"{_DIGIT}|[今明后每]|大后|[早晚][上晨]|[上中下]午|[下这]个?[周礼星月]|周|星期|礼拜|半个?[小钟]"

_HOMOPHONES = {
    "(?:提[心形型行省星腥]|(?<![问话难身])[题体]醒)(?=我|大家|一下)|tixing|remind ?(?=我)": "提醒",
    "(?<=提醒)(?:窝(?!窝)|wo(?![a-z]))": "我",
    "教(?=我起床)": "叫",
    "闹[中种终](?!取)": "闹钟",
    "取销": "取消",
    f"(?:名天|明[填添田])(?={_A_TIME}|{_CALL})": "明天",
    f"(?<={_DIGIT})[电店典](?=[半钟]?(?:{_CALL}))": "点",
    f"(?<=[天日][上中下])五(?={_HOUR})": "午",
    f"(?<=点)[办伴](?={_CALL})": "半",
    f"(?<={_DIGIT}分)[种中](?=[后候]|[以之]后|{_CALL})": "钟",
    r"(?<=[\d个半]小)[事是](?=后|[以之]后)": "时",
    f"(?<=分钟|小时)候(?={_CALL})": "后",
    rf"((?:[天日号]|周.)[012]?\d)[.;；]?([0-5]\d)(?={_CALL})": r"\1:\2",
}
_REPLACEMENTS = [(lazy_pattern(pattern), replacement) for pattern, replacement in _HOMOPHONES.items()]


def as_typed(text: str) -> str:
    for pattern, replacement in _REPLACEMENTS:
        text = pattern.sub(replacement, text)
    return text
