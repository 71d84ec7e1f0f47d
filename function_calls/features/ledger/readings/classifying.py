"""Classifying, teaching a merchant's category, and a book's own categories."""

import re

from function_calls.features.ledger.readings.words import LONGEST, first
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from services.ledger.classifying.keywords import BUILT_IN

rules = Rules()

_KIND = r"(?:记账|账本|账单|自定义|(?P<income>收入)|支出|消费)*(?:分类|类别)"
_ADD = r"(?:添加|新增|新建|增加|创建|加|建)(?:一?个)?新?的?"
_REMOVE = r"(?:删除|删掉|去掉|移除|取消|忘掉|忘记)"
_NAME = r"[「“\"]?(?P<name>[^\s,。?!:「」“”\"\ue001]{1,30}?)[」”\"]?"
_KEYWORD = r"[「“\"]?(?P<keyword>[^\n,。?!「」“”\"\ue001]{1,40}?)[」”\"]?"
_BUILT_IN = "|".join(name for names in BUILT_IN.values() for name in names)
_MORE_THAN_A_NAME = r"[\d\s笔条个#把将别不没都也的和跟、我你他她它这那刚要该]|以后|提醒|[回全就]$"


@rules.hears("ledger.classify", "ledger.categories")
def whole_book(u: Utterance, heard: Heard) -> FunctionCall:
    return call(heard.intent.replace(".", "_"))


@rules.hears("books.teach")
def teach(u: Utterance, heard: Heard) -> Reading | None:
    if len(u.text) > LONGEST or len(heard.words("c")) != 1 or len(heard.words("k")) != 1:
        return None
    keyword, category = first(heard, "c"), first(heard, "k")
    if u.asks or re.search("[别不][要用]?[把将]|哪|什么", u.folded):
        return None
    taught = call("ledger_teach", keyword=keyword, category=category)
    return Reading([taught], lambda: f"以后把「{keyword}」归到「{category}」", heard.parts)


@rules.add
def teach_as_taught(u: Utterance) -> FunctionCall | None:
    """Classification's reply teaches this sentence, with a merchant's name that the reader may never have seen."""
    found = u.match(rf"{_KEYWORD} ?归到 ?(?P<category>{_BUILT_IN})")
    if not found or u.asks or u.times or re.search(_MORE_THAN_A_NAME, found["keyword"]):
        return None
    return call("ledger_teach", keyword=u.said(found, "keyword"), category=found["category"])


@rules.add
def forget_rule(u: Utterance) -> FunctionCall | None:
    found = u.match(rf"{_REMOVE}(?:分类|归类)规则[: ]*{_KEYWORD}") or u.match(
        rf"{_REMOVE} ?{_KEYWORD} ?的(?:分类|归类)规则"
    )
    return call("ledger_rule_forget", keyword=u.said(found, "keyword")) if found else None


@rules.add
def add_category(u: Utterance) -> FunctionCall | None:
    found = u.match(rf"{_ADD}{_KIND}叫?[:, ]*(?P<name>[^\n。?!]{{1,100}})") or u.match(
        rf"{_ADD}(?!分类|类别) ?{_NAME} ?的?{_KIND}"
    )
    if not found or u.asks:
        return None
    names = re.findall(r"[^\s,，、「」“”\"]+", u.said(found, "name"))
    return call("ledger_category_add", names=names, type="income" if found["income"] else "expense")


@rules.add
def remove_category(u: Utterance) -> FunctionCall | None:
    found = u.match(rf"{_REMOVE}{_KIND}[: ]*{_NAME}") or u.match(rf"{_REMOVE} ?{_NAME} ?(?:这个)?{_KIND}")
    if not found or u.asks or re.search("提醒|^规则$", found["name"]):
        return None
    return call("ledger_category_remove", name=u.said(found, "name"))
