"""自动分类, 星巴克归到咖啡, and a book's own categories."""

import re

from chinese.patterns import lazy_pattern
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()

_BOOK = r"(?:我的|本群的?)?(?:所有|全部)?(?:未分类|没分类)?的?(?:账单|账目|账本|交易|消费|流水|账)"
_KIND = r"(?:记账|账本|账单|自定义|(?P<income>收入)|支出|消费)*(?:分类|类别)"
_ADD = r"(?:添加|新增|新建|增加|创建|加|建)(?:一?个)?新?的?"
_REMOVE = r"(?:删除|删掉|去掉|移除|取消|忘掉|忘记)"
_NAME = r"[「“\"]?(?P<name>[^\s,。?!:「」“”\"\ue001]{1,30}?)[」”\"]?"
_KEYWORD = r"[「“\"]?(?P<keyword>[^\n,。?!「」“”\"\ue001]{1,40}?)[」”\"]?"
_FROM_NOW = r"(?:以后|今后|之后|下次)"
_SUBJECT = (
    rf"(?:记住[,: ]?)?{_FROM_NOW}?,? ?[把将]?(?:所有的?)? ?{_KEYWORD}(?:的(?:消费|账单?|支出|记录|交易))? ?"
)
_FILED_UNDER = r"(?:归类|分类|归|划)(?:到|为|入|成|进)|归类"
# One entry is corrected, not taught; and a question, a denial or a remark teaches nothing.
_NO_KEYWORD = lazy_pattern(
    r"^(?:#|第|编号|账目|记录|[这那它他她我你]|刚|上一?[笔条]|最[后近]|\d{1,4} ?[号笔条]?$)|[这那一][笔条]"
    r"|[不别没][要用再该能有]?[把将]|(?:[不别没][要用再该能有]?|应该|已经|[回终总])$|怎么|为什么|如何|是否|是不是|提醒"
)
_NO_CATEGORY = lazy_pattern(r"哪|什么|啥|还是|一起|^一类|[了的]$|\d[元块]")


@rules.add
def classify(utterance: Utterance) -> FunctionCall | None:
    wanted = utterance.match(
        rf"(?:开始|继续|执行)?(?:[把给对]?{_BOOK})?(?:自动|智能|批量|ai ?)[分归](?:一?下|个)?类(?:一?下)?(?:{_BOOK})?"
        rf"|[把给对]?{_BOOK}[分归](?:一?下|个)?类(?:一?下)?|[分归]类(?:一?下)?{_BOOK}|继续分类|分一?[下个]类"
        r"|把?[未没]分类的(?:账目?)?分(?:一?下|个类)"
    )
    return call("ledger_classify") if wanted else None


@rules.add
def list_categories(utterance: Utterance) -> FunctionCall | None:
    wanted = utterance.match(
        rf"(?:查看|看看|看一?下|列出|显示)?(?:我的|本群的?|所有|全部|(?:记账|我)?都?有(?:哪些|什么))?{_KIND}"
        r"(?:列表|规则|都?有(?:哪些|什么))?\??"
    )
    return call("ledger_categories") if wanted else None


@rules.add
def forget_rule(utterance: Utterance) -> FunctionCall | None:
    found = utterance.match(rf"{_REMOVE}(?:分类|归类)规则[: ]*{_KEYWORD}") or utterance.match(
        rf"{_REMOVE} ?{_KEYWORD} ?的(?:分类|归类)规则"
    )
    return call("ledger_rule_forget", keyword=utterance.said(found, "keyword")) if found else None


@rules.add
def add_category(utterance: Utterance) -> FunctionCall | None:
    found = utterance.match(rf"{_ADD}{_KIND}叫?[:, ]*(?P<name>[^\n。?!]{{1,100}})") or utterance.match(
        rf"{_ADD}(?!分类|类别) ?{_NAME} ?的?{_KIND}"
    )
    if not found or utterance.asks:
        return None
    names = re.findall(r"[^\s,，、「」“”\"]+", utterance.said(found, "name"))
    return call("ledger_category_add", names=names, type="income" if found["income"] else "expense")


@rules.add
def remove_category(utterance: Utterance) -> FunctionCall | None:
    found = utterance.match(rf"{_REMOVE}{_KIND}[: ]*{_NAME}") or utterance.match(
        rf"{_REMOVE} ?{_NAME} ?(?:这个)?{_KIND}"
    )
    if not found or utterance.asks or re.search("提醒|^规则$", found["name"]):
        return None
    return call("ledger_category_remove", name=utterance.said(found, "name"))


@rules.add
def teach(utterance: Utterance) -> FunctionCall | None:
    found = (
        utterance.match(
            rf"{_SUBJECT}{_FROM_NOW}?(?:都|全部?|一律)?(?:{_FILED_UNDER}) ?{_NAME}(?:分?类)?(?:里面?|下面?)?"
        )
        or utterance.match(
            rf"{_SUBJECT}{_FROM_NOW}?都?(?:算作?|记到|记为|放到|属于) ?{_NAME}(?:分类|类别)里?"
        )
        or utterance.match(
            rf"(?=.*{_FROM_NOW}){_SUBJECT}(?:都|{_FROM_NOW}都?)(?:算作?|记到|记为|记成|归) ?(?![我你他她了]){_NAME}类?"
        )
    )
    if (
        not found
        or utterance.asks
        or _NO_KEYWORD.search(found["keyword"])
        or _NO_CATEGORY.search(found["name"])
    ):
        return None
    return call(
        "ledger_teach", keyword=utterance.said(found, "keyword"), category=utterance.said(found, "name")
    )
