"""Appointing, removing and listing a group's own admins."""

import re

from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import MENTION, Utterance
from function_calls.understanding.words import LOOK, is_member

rules = Rules()

_ADMIN = "(?:本群|这个群|群)?的?(?:管理员|群管理?)(?:权限|身份|资格)?"
_WHO = rf"(?P<who>(?:{MENTION}|[^?\n]){{1,200}}?)"
_ADD, _REMOVE = (
    "(?:任命|添加|增加|新增|设置|设定|指定|设|加)",
    "(?:取消|撤销|移除|删除|撤掉|撤了|去掉|免去|解除)",
)
_FORMS = (
    ("group_admin_remove", rf"{_REMOVE}{_ADMIN}[ :]*{_WHO}?"),
    ("group_admin_remove", rf"{_REMOVE} ?{_WHO} ?的?{_ADMIN}"),
    ("group_admin_remove", rf"[把将]{_WHO} ?(?:的?{_ADMIN}{_REMOVE}了?|移出{_ADMIN})"),
    ("group_admin_remove", rf"{_WHO} ?不再(?:是|当|做|担任){_ADMIN}了?"),
    ("group_admin_add", rf"{_ADD}{_ADMIN}[ :为]*{_WHO}?"),
    ("group_admin_add", rf"(?:{_ADD}|让) ?{_WHO} ?也?(?:为|成为|来?当|做|担任){_ADMIN}"),
    ("group_admin_add", rf"[把将]?{_WHO} ?也?(?:{_ADD}|升级?|提升)[为成]{_ADMIN}"),
    ("group_admin_add", rf"给{_WHO} ?(?:开|加)?个?(?=.*权限){_ADMIN}"),
)


@rules.add
def admins(u: Utterance) -> FunctionCall | None:
    if not re.search("管理员|群管", u.folded):
        return None
    if u.match(rf"(?:{LOOK})?{_ADMIN}(?:名单|列表|是谁|都?有谁|有哪些)\??|谁是{_ADMIN}\??|查看{_ADMIN}"):
        return call("group_admins")
    if u.asks:
        match = u.match(rf"{_WHO} ?是(?:不是)?{_ADMIN}[吗么]?\??")
        who = u.said(match, "who") if match else ""
        return call("group_admins") if who == "我" or is_member(u, who) else None
    for name, pattern in _FORMS:
        if match := u.match(pattern):
            plain = [
                word for word in re.split(r"[ ,、和]+", re.sub(MENTION, " ", match["who"] or "")) if word
            ]
            if any(re.search("^(?:不|别|怎么|如何|谁)|提醒|记得", word) or len(word) > 12 for word in plain):
                return None
            if u.times_in(*match.span("who")):  # 明天把他设为管理员 is not for now.
                return None
            return call(name, who=[f"@{mention.name}" for mention, span in u.mentions if span] + plain)
    return None
