"""请假, 外勤 and 出差, and taking them back."""

import re
from typing import Any

from chinese import NUMBER, Day, DayRange, Instant, parse_number
from function_calls.direct.clock.words import Words, if_said, words_of
from function_calls.normalize import Utterance
from function_calls.rules import Rules
from function_calls.spec import FunctionCall, call

rules = Rules()

_LENGTH = re.compile(rf"(?P<whole>{NUMBER})(?P<point>\.5)?个?(?:(?P<week>周|星期|礼拜)|天(?P<more>半)?)|半天")
_SORT = "(?:[事病年婚产丧]|陪产|调休)"
_LEAVE = rf"(?:请[了个]?一?[下个]?的?{_SORT}?假|休[了个]?{_SORT}?假|{_SORT}假|申请调休|请调休|调休(?=#))"
_PLACE = r"(?:[去到在](?:(?![不没谁哪吗的])\w){2,8}?)"
_AWAY = rf"{_PLACE}?(?:(?P<trip>出个?差){_PLACE}?|(?P<field>[出跑]?外勤(?:打卡|签到)?|外出(?:办事|公干|打卡|见客户|拜访客户)))"
_OPENING = r"(?:[嗯呃额]|那个|我|要|想|得|需要|申请|登记|记一?下|从|起|开始|全天|整天|都|在|补|[给帮替]|#)*"
_WHY = (
    r"(?:家[里中]有[点急]?事|有[点急]?事|身体不适|身体不舒服|不舒服|生病|感冒|发烧|头[疼痛]|肚子[疼痛]"
    r"|去?看病|去?看医生|去医院|去?体检|孩子生病|[去回]老家|出?去?见客户|出?去?拜访客户)了?"
)
_REASON = re.compile(r"[ ,:(]+(?:原因|事由|理由|因为)?[是: ]*(?P<note>[^ ,:()]{2,30})\)?\Z")
_NO_REASON = re.compile(
    r"提醒|[叫喊]|记得|别忘|闹钟|怎么|如何|什么|多少|几|哪|谁|[吗么呢?]|流程|制度|规定|模板|理由|[写订查帮]|取消|算了|不[去请用]"
    r"|要不要|是不是|会不会|有没有|能不能|啥|天气|报销|花了|[\d元块]|记录|统计|名单|假|出差|外勤|[\ue000\ue001]"
)
_ANY = rf"(?:请的?假|{_SORT}假|休假|假|出差|外勤)(?:记录|申请)?"


@rules.add
def cancel(u: Utterance) -> FunctionCall | None:
    words, verb = words_of(u), "(?:取消|撤销|撤回|删除|删掉)"
    if words is None or len(words.times) > 1 or len(words.who) > 1:
        return None
    if not words.match(
        rf"(?:我要?|给|帮)?销个?假|{verb}(?:我|的|刚才)*{_ANY}|把?(?:我|的)*{_ANY}{verb}[了掉]?|我?不(?:请假|出差)了"
    ):
        return None
    times = if_said("time_spec", (time for time in words.times if time.text != "刚才"))
    return call("clock_excuse_cancel", **times, **words.whose)


@rules.add
def excuse(u: Utterance) -> list[FunctionCall] | None:
    words = words_of(u)
    if words is None or u.asks or len(words.who) > 1 or not re.search("假|差|外[勤出]|调休", words.rest):
        return None
    arguments = _read(words, u.shape)
    reason = _REASON.search(u.shape, u.start, u.end)
    if arguments is None and reason and not _NO_REASON.search(reason["note"]):
        before = re.sub(rf"(?:原因|事由|理由|因为)?是?\(?{re.escape(reason['note'])}\)?\Z", "", words.rest)
        arguments = _read(Words(before, words.times, words.who), u.shape)
        arguments = arguments and arguments | {"note": u.said(reason, "note")}
    if arguments is None or not all(isinstance(t.value, Day | DayRange | Instant) for t in words.times):
        return None
    # 李四请假了 is news; only 给李四请假 or a mention asks for it to be written down.
    if words.who and not (words.who[0].startswith("@") or re.match("[给帮替登记]", words.rest)):
        return None
    if len(words.times) > 1:
        arguments.pop("days", None)
    arguments |= words.whose
    spans = [{"time_spec": time.text} for time in words.times] or [{}]
    return [call("clock_excuse", **arguments, **span) for span in spans]


def _read(words: Words, shape: str) -> dict[str, Any] | None:
    arguments: dict[str, Any] = {}
    rest = words.rest.lstrip("和跟") if len(words.times) > 1 else words.rest
    if length := _LENGTH.search(shape):
        whole = (parse_number(length["whole"]) or 0) if length["whole"] else 0
        half = length["point"] or length["more"] or not length["whole"]
        week = 5 if "假" in rest else 7
        arguments["days"] = whole * (week if length["week"] else 1) + (0.5 if half else 0)
        rest = rest.replace(length[0].replace(".", ""), "", 1) + "#"
    match = re.fullmatch(
        rf"{_OPENING}(?P<why>{_WHY})?{_OPENING}(?:{_LEAVE}|{_AWAY})(?:一下|一趟|和|[了起中]|#)*(?P<because>{_WHY})?#?",
        rest,
    )
    if match is None or (not words.times and re.fullmatch(f"我?{_SORT}假", rest)):
        return None
    arguments["excuse"] = "trip" if match["trip"] else "field" if match["field"] else "leave"
    if note := match["why"] or match["because"]:
        arguments["note"] = note
    return arguments | ({"past": True} if re.search("补|[请休]了", rest) else {})
