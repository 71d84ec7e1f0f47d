"""Finds the sentences in which a model says that it has stored or changed something."""

import re
from collections.abc import Collection

from chinese import fold

_DEED = (
    "设置|设定|设好|设为|设在|设了|定好|订好|定在|定了|创建|新建|添加|加上|加入|加好|安排|保存|存好|存下|登记|记录|记下|记好|记上|记住|记入|记到|记在"
    "|记了|记账|入账|打卡|打上卡|打好卡|打了卡|签到|补卡|补上|请好假|提交|取消|删除|删掉|删了|撤销|修改|更新|改好|改到|改成|改为|调整|推迟|暂停|恢复"
)
_OWN_DEED = re.compile(
    rf"(?:[帮给为替][你您]|我(?:已|这就|刚))[^,]{{0,20}}?(?:{_DEED})[^,]{{0,30}}了"
    rf"|(?:已经?|成功)[帮给为替][你您][^,]{{0,24}}?(?:{_DEED})"
    rf"|(?:^|[,:]|我|好的)\s*已经?(?:成功|[把将][^,]{{0,24}}?)?(?:{_DEED})"
    r"|(?:设|定|订|记|存|改|删|加|设置|设定|记录|安排|添加|创建|登记)(?:好|下|上|完)[了啦咯]"
    rf"|(?:{_DEED})(?:成功|完成|完毕)|^\W*(?:搞定|安排上了|记住了)"
)
_PROMISE = re.compile(
    r"(?:会|将|到时|到点|准时|届时|一定|我来)[^,]{0,24}?(?:提醒|叫醒|通知|叫|喊)(?:一下)?(?:[你您他她@]|大家)"
    r"|^好[的嘞呀啊]?,[^,]{0,24}提醒[你您]|会[^,]{0,20}提醒[^,]{0,6}的\W*$"
    r"|\bi(?:'ll| will) remind\b|\breminder (?:is|has been|was) (?:set|created)|\bi(?:'ve| have) (?:set|recorded|saved)"
)
_STATE = re.compile(
    rf"(?:提醒|闹钟|账|这笔|日报|打卡|日程)[^,]{{0,16}}?已经?(?:成功|被)?(?:{_DEED})|已经?(?:{_DEED})[^,]{{0,24}}(?:提醒|闹钟)"
)
_NOT_A_CLAIM = re.compile(
    r"[吗?]\W*$|如果|要是|的话|需要我|要不要|可以[帮给为替说对]|我[就才]能|告诉我|跟我说|比如|例如|(?:没有?|未|无法|不能|不会)[^,]{0,8}(?:"
    + _DEED
    + "|提醒)"
)
_EARLIER = re.compile(r"之前|刚才|先前|此前|早先|原来|已有|[你您](?:今天|昨天)?(?:已经|有|设)")
_SENTENCE = re.compile(r"[^。！？!?；;\n~～]+[。！？!?；;\n~～]*")
_OFFER = re.compile(r"[，,](?=如果|要是|还?需要|要不要|还有|有其他|有别的)")


def find_claims(text: str, existing: Collection[str], *, describing: bool) -> list[str]:
    """`existing` holds the contents of the member's reminders.

    `describing` is true when the member asked how things stand, and not for a change. A sentence about
    what is already there is then no claim.
    """
    sentences = (part for sentence in _SENTENCE.findall(text) for part in _OFFER.split(sentence, 1))
    return [sentence for sentence in sentences if _is_claim(fold(sentence).strip(), existing, describing)]


def _is_claim(sentence: str, existing: Collection[str], describing: bool) -> bool:
    if _NOT_A_CLAIM.search(sentence):
        return False
    if not (_OWN_DEED.search(sentence) or _PROMISE.search(sentence) or _STATE.search(sentence)):
        return False
    if re.search("取消|删|撤销|改|推迟|暂停", sentence):
        return True
    named = any(content and fold(content) in sentence for content in existing)
    if describing:
        return not (named or (existing and not _OWN_DEED.search(sentence)))
    return not (named and _EARLIER.search(sentence))
