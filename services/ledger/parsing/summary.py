"""What a bill was for, in the member's own words."""

import re

from chinese import MEASURE, NUMBER
from chinese.patterns import lazy_pattern
from services.ledger.parsing.dictation import FILLER, SLIP
from services.ledger.parsing.words import BANK_NOTICE

LONGEST_SUMMARY = 60

_SPENDS = r"(?<![鲜棉兰买送订束盆朵枝桂菊葱蹄腰插养卖])(?<!爆米|豆腐|玫瑰)(?<!^[菜豆烟])花"
"""The verb, and not the end of 鲜花."""
_AFTER_ITS_THING = r"(?<=[^\W\d]{2})(?<![成提上转补外小批出])(?:[交缴充发吃扣收买掏刷]了|给了(?=#+\W?找))"
_IDLE = lazy_pattern(
    rf"(?:每[人位个]|一共|总共|共计?|合计|总计|其实|实际?|大概|大约|差不多|又|才|只|就|一{MEASURE}(?=#+\W?[买要点]了)){{0,3}}"
    rf"(?:花[了费掉]了?|{_SPENDS}|{_AFTER_ITS_THING}|用了|用掉了?|(?<![首月垫预代])付款?了?|支付了?|消费了?|支出了?|得了|原价"
    r"|单价|金额|价格|余额|(?:优惠|减|找回?|还?剩)了?|每.|还?是|为|了)?[ :]?#+"
    f"(?:{SLIP})?"
    r"(?:来着|[多来]钱?|左右|了(?=\W|$)|[一每/][^\W\d](?=\W|$)|的)*"
    r"|(?:^|(?<=[\W\0]))(?:我(?![妈爸们的哥姐弟妹老儿女家])|刚才|刚|然后|还有|另外|顺便|又|(?:支出|收入)(?=[ :,])"
    r"|[就只才光](?=[买称要点]了))+"
    r"|(?:本来|原本|本)(?:想|要|打算)买|满[0-9]+(?=减#)"
    rf"|(?:后来|最后|结果)[就只]?[买选挑]了?一?{MEASURE}?(?=#)"
    rf"|(?<=[#,])[买要点]了(?={NUMBER}{MEASURE}(?:\W|$))"
    r"|^[\s;]*[0-9]{1,2}[.、)](?![0-9])"
    r"|\0+的?|(?<=[,。])(?:感觉|希望|还挺|真[是的]|太|开心|心疼)[^,。#]*"
    f"|{FILLER}"
)
_INSIDE_A_PHRASE = lazy_pattern(
    r"(?<=[买卖进称补])了?#++[多来]?钱?的?(?=[^\W\d的多来钱左])(?![买要点找花付])|(?<=[转存提])了?#+(?=[到进给])"
)
"""The sum in 进了800块的货, whose two sides belong together."""
_BARE_VERBS = ("买", "卖", "收", "交")
_MERCHANT = lazy_pattern(
    r"(?:商户|对方|收款方|付款方|摘要|附言|备注)(?:名称|户名)?[为:]+([^,。;)\n]{2,30})"
    r"|[在向]([^,。;#\0]{2,30}?)(?:消费|支付|付款|转账|快捷|完成|发生|使用)|(?:支出|收入|消费)\(([^)]{2,30})\)"
)
_DEALING = lazy_pattern("工资|利息|退款|转账|转入|转出|取款|取现|还款|扣款|公积金|缴费|消费|存入")
_EDGES = " ,.。;:!、~-+=\n\t，；：！?？"


def summarise(text: str, shape: str) -> str:
    """`shape` is `text` folded, with `#` over its amounts and NUL over its dates."""
    if BANK_NOTICE.search(shape):
        if merchant := _MERCHANT.search(shape):
            return text[slice(*merchant.span(merchant.lastindex or 0))]
        return dealing[0] if (dealing := _DEALING.search(shape)) else "银行卡"
    kept = list(text)
    for idle in _IDLE.finditer(shape):
        kept[slice(*idle.span())] = " " * len(idle[0])
    for inside in _INSIDE_A_PHRASE.finditer(shape):
        kept[inside.start() - 1 : inside.end()] = [text[inside.start() - 1], *[""] * len(inside[0])]
    parts = (part.strip(_EDGES) for part in re.split(r"[\s,，。;；]+", "".join(kept)))
    summary = " ".join(part for part in parts if part and part not in _BARE_VERBS)
    return re.sub(r"^把?(\w{2,}?)(?<![外小烧买拍转变甩])卖$", r"卖\1", summary)[:LONGEST_SUMMARY]
