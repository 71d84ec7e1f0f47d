"""Finds the sentences in which a model says that it has stored or changed something."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from chinese import fold
from chinese.patterns import lazy_pattern

_STORE = (
    "设置|设定|设[好为在了上]|[定订][好上]|定[在了]|保存|存[好下入进档到]|登记|记录|记[下好上入到在了账进着]|[录写归计]入|写进|收录|入账"
    "|打卡|打[上好了过][^,]{0,3}卡|签[到退]|补[卡上录记签]|请好假|请了假"
)
_CHANGE = "取消|删[除掉了]|移除|清[空除]|撤[销回]|关[掉闭]|修改|更[新改正]|改[好到成为]|调[整到]|挪到|推迟|延[后期]|提前到|暂停|恢复|跳过"
_DEED = f"(?:{_STORE}|{_CHANGE}|创建|新建|建好|添加|加[上入好到进了]|安排|提交|开启|订阅|导入|归[类到]|标记)"
_RECORD = (
    "(?:提醒|闹[钟铃]|倒计时|日程|待办|账[本单目]|[这那一]笔|支出|收入|消费|[日周月]报|打卡|班卡|考勤|记录)"
)
_FOR_YOU = "[帮给为替](?:[你您]|大家)"
_ASSENT = (
    r"(?:好[的嘞呀啊哒滴]?|收到|没问题|ok(?:ay)?|行|可以|明白|了解|知道|嗯+|放心|遵命|当然|sure)[了啦吧哦]?"
)
_OPENING = rf"^\W*(?:{_ASSENT}\W*){{0,5}}"
_HAVE = r"已经?(?:成功|全部|都|[把将按][^,]{0,24}?)?"

_DONE = lazy_pattern(
    rf"(?:{_FOR_YOU}|我(?:已|这就|马上|刚|[把先都]))[^,]{{0,24}}?{_DEED}[^,]{{0,30}}[了啦]"
    rf"|(?:已经?|成功|这就|马上|现在就?|正在|我来?){_FOR_YOU}[^,]{{0,24}}?{_DEED}"
    rf"|(?:{_OPENING}(?:都|全部)?|我){_HAVE}{_DEED}|[,:]\s*{_HAVE}(?:{_STORE})"
    rf"|{_OPENING}(?:我|都|那就)?(?:{_DEED}[^,]{{0,12}}[了啦]|记了一笔|删了|改了)(?:\W|$)"
    rf"|{_FOR_YOU}[记设定]了|我(?:{_STORE})[^,]{{0,10}}了|(?:内容|事项|工作|信息|这条)已经?(?:{_STORE})"
    r"|(?:设|定|记|存|改|删|设置|设定|记录|安排|添加|创建|登记|取消)(?:好|下来?|上|妥)[了啦咯]"
    rf"|{_DEED}(?:成功|完成|完毕)[了啦]?(?:\W|$)|{_OPENING}(?:已经?|都)?(?:搞定|办好|办妥|安排上|done\b)"
    r"|\bi(?:'ve| have)? (?:set|recorded|saved|added|logged|scheduled|cancell?ed|deleted)\b"
)
_STATE = lazy_pattern(
    rf"{_RECORD}[^,]{{0,20}}?(?:已经?(?:成功|被)?(?:{_DEED}|生效|就绪|记)|{_DEED}[^,]{{0,10}}[了啦](?:\W|$))"
    rf"|(?<![你您]){_HAVE}{_DEED}[^,]{{0,24}}{_RECORD}|已经?(?:记[录入账下到]|入账|打卡|签[到退])|卡已?经?[打补][好上]"
    r"|\breminder (?:is |has been |was )?(?:set|created|saved)"
)
_PROMISE = lazy_pattern(
    r"(?:我[^,]{0,12}?(?:会|将|来|就|再|一定|准时|负责)|(?:^|,)\W*(?:会|将|一定|保证)|到时|到点|准时|届时)"
    r"[^,]{0,24}?(?:提醒|叫醒|通知|[叫喊催戳]|艾特)(?:一下)?(?:[你您他她@]|大家)"
    rf"|^\W*{_ASSENT}\W[^。]{{0,24}}(?:提醒|叫醒?|喊)(?:[你您@]|大家)|我(?:会|将)[^,]{{0,20}}提醒"
    r"|[点分后]\s*我?(?:提醒|叫醒?|喊)[你您]|[你您](?:会|将)[^,]{0,20}收到[^,]{0,6}(?:提醒|通知)|包在我身上|交给我[吧了]"
    r"|(?:不会?再|不再会)(?:提醒|叫)[你您]|\bi(?:'ll| will) (?:remind|ping|notify|wake)\b"
)
_LOOSE_PROMISE = lazy_pattern(r"(?<!个)(?<!温馨)(?:提醒(?!一下)|闹[钟铃])|记[住着好][了啦呢]|不会[^,]{0,4}忘")
"""No list of wordings is complete, so after a request with a time in it, any statement with these counts."""
_INVITATION = lazy_pattern(
    r"比如|例如|[你您]可以|(?:如果|要是|若|只要|一旦|等)[^,]{0,12}(?:需要|想|愿意|告诉|说|确[认定]|设|提供)|如需|需要的话"
    r"|告诉我|[跟和对]我说|发给?我|(?:设置|设好|确认|设定)[好完]?[之以]?后|\bif you\b"
)
"""What follows one of these in a sentence waits for the member."""
_NO_DEED = lazy_pattern(
    r"(?:以后|今后)我?就叫[你您](?!起)|需要我|要不要|是否|(?:可以|能够?)(?:[帮给为替]|提醒|设|记)|建议|记得(?!住)|(?:^|,)\W*请|[吗么呢?]\W*$"
    rf"|(?:没有?(?!问题)|未|无法|不能|不会(?!再|忘)|不支持)[^,]{{0,10}}(?:{_DEED}|提醒)|不[了上]|失败"
)
_EARLIER = lazy_pattern(r"之前|刚才|先前|此前|早先|原[来本]|已有|已经有|[你您](?:今天|昨天)?(?:已经|有|设)")
_PARTICULARS = lazy_pattern(r"(?:提醒|叫醒?|喊)[你您](?![的哦哈啦呀]|\W*$|[,。!])")
_EXAMPLE = lazy_pattern(r"(?<=[说发送复如入]):?\s*[「“\"][^」”\"]*[」”\"]")
_SENTENCE = lazy_pattern(r"[^。！？!?；;\n~～]+[。！？!?；;\n~～]*")


@dataclass(frozen=True, slots=True)
class Situation:
    wants_change: bool = True
    """False when the member only asked how things stand, or made conversation."""
    wants_text: bool = False
    """They asked for a piece of writing, so 帮你改好了 speaks of that."""
    names_a_moment: bool = False
    reminders: Collection[str] = ()
    """The contents of the member's live reminders."""
    on_record: str = ""
    """What handlers have lately said to the member, or found for the model."""


def find_claims(text: str, situation: Situation) -> list[str]:
    named = any(content and fold(content) in fold(text) for content in situation.reminders)
    return [s for s in _SENTENCE.findall(text) if _is_claim(_asserted(s), situation, named)]


def is_bare_assent(text: str) -> bool:
    """好的 and no more. As the answer to a request, it says that the thing is done."""
    return bool(text and re.fullmatch(rf"{_OPENING}(?:我?(?:记住|知道)[了啦]\W*)?", fold(text[:40])))


def _asserted(sentence: str) -> str:
    """The clauses that state something: no offer, example, question or denial."""
    clauses = []
    for clause in _EXAMPLE.sub("", fold(sentence).replace("’", "'")).strip().split(","):
        if _INVITATION.search(clause):
            break
        if not _NO_DEED.search(clause):
            clauses.append(clause)
    return ",".join(clauses)


def _is_claim(words: str, situation: Situation, names_a_reminder: bool) -> bool:
    done = _DONE.search(words) and not (situation.wants_text and not re.search(_RECORD, words))
    if not (done or _STATE.search(words) or _PROMISE.search(words)):
        awaited = situation.wants_change and situation.names_a_moment and not names_a_reminder
        return awaited and bool(_LOOSE_PROMISE.search(words))
    change = re.search(_CHANGE, words)
    if situation.wants_change:
        return bool(change) or not (names_a_reminder and _EARLIER.search(words))
    if change:
        return change[0][:2] not in situation.on_record
    if any(record in situation.on_record for record in re.findall("打卡|支出|收入|[日周月]报|记录", words)):
        return bool(re.search(_FOR_YOU, words)) and not _EARLIER.search(words)
    if re.search("打卡|签到|账|[日周月]报|[元块]", words) and "提醒" not in words:
        return True
    of_any_reminder = re.search("提醒|闹钟|[叫喊]", words) and not _PARTICULARS.search(words)
    return not (names_a_reminder or (situation.reminders and of_any_reminder))
