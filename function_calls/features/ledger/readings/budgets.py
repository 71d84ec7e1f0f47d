"""Setting, asking about and removing budgets."""

import re

from function_calls.features.ledger.readings.words import (
    AMOUNT,
    LONGEST,
    LOOK,
    OURS,
    Remainder,
    call_with,
    is_name,
)
from function_calls.spec import FunctionCall
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()

_MONTHLY = "每个?月|这个?月|下个?月起|本月|当月|一个月|月度|月(?=预算|总)|/月"
_SET = "设置|设定|设立|调整|修改|提高|降低|增加到|[设定改调加降提]"
_BEFORE = rf"{LOOK}|(?:{_SET})(?:一?[个下])?|[为成到在是]|以后|{OURS}|我|本群|把|将|给|的|总共?|整体|全部|所有|支出|消费|想|要|争取|尽量"
_AFTER = (
    rf"(?:{_SET})(?:[为成到在]|一?[个下])?|的|总|了|是|为|就|上|方面|类|情况|吗|呢|控制在|以内|都|支出|消费"
)
_ASK = (
    r"还?(?:剩余?下?|有|够|[能可]以?[花用])(?:多少|几)钱?|(?:用|花)了?多少钱?|是?多少钱?"
    r"|[超够用][了支完]*(?:吗|没有?)|超没超|还够[吗不]|剩余|余额|进度|使用情况|执行情况|怎么样"
)


@rules.add
def budget(u: Utterance) -> FunctionCall | None:
    if len(u.text) > LONGEST:
        return None
    rest = Remainder(u)
    if re.search(rf"[上下]个?月(?!起)|[花用]了{AMOUNT}", u.folded):
        return None  # A budget is for every month, and 预算五百花了六百 is a bill.
    monthly = rest.take(_MONTHLY)
    limit = monthly and rest.take(
        r"(?:最多只?|只)能?花(?!了)|(?:花费|消费|支出)?(?:(?:不能?|不要|别)超过|上限|限额)"
    )
    left = not limit and rest.take(r"还(?:能|可以)花多少钱?|超支了?(?:吗|没有?)|超没超支|有没有超支")
    if not (rest.take("超?预算") or limit or left):
        return None
    periods = rest.take_times()
    if any(period != f"{u.now.month}月" and period != f"{u.now.month}月份" for period in periods):
        return None
    removing = rest.take("取消|删除|删掉|删了|清除|清空|去掉|关闭|关掉|撤销|不要了?|不设了?")
    asking = left or rest.take(_ASK + "|有没有")
    step = rest.take(rf"再?(?:(?P<more>[增追]?加|提高|上调|调高|涨)|减少?|降低?|下调|调低) ?(?={AMOUNT})")
    amount = rest.take(rf"(?<![\d.]){AMOUNT}(?=\s*(?:以内|的?\s*$|的?\s{{2}}))")
    words = rest.words(_BEFORE, _AFTER)
    if len(words) > 1 or not all(is_name(word) and len(word) <= 6 for word in words):
        return None
    category = "".join(words)
    if amount:
        if removing or asking or u.asks:
            return None
        change = step and ("raise" if step["more"] else "lower")
        return call_with("ledger_budget_set", category=category, amount=amount[0], change=change)
    if removing:
        every = bool(re.search("所有|全部|清空|都", u.folded)) or None
        return None if asking or u.asks else call_with("ledger_budget_delete", category=category, every=every)
    return call_with("ledger_budget_query", category=category) if asking or len(category) <= 2 else None
