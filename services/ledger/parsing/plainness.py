"""Whether a line that nobody called a bill plainly is one."""

import re

from services.ledger.parsing.figures import Role
from services.ledger.parsing.reading import Reading
from services.ledger.parsing.words import BANK_NOTICE, MONEY_NOUN, MONEY_VERB

_LONGEST_LABEL = 14
_QUESTION = re.compile(
    "|".join(
        (
            r"[?吗]|[么呢嘛]$|多少|几[个块点号天]|什么|怎[么样]|为[啥何]|哪|谁|如何|是否|(?P<verb>[^\W\d])[不没](?P=verb)|划算|够不?够?$",
            r"如果|假如|要是|万一|听说|据说|提醒|翻译|等于|改[成为]|删|撤销|[没别不]有?[花付赚给收]了",
            # What nearly happened, and what the neighbours spent
            r"(?:差一?点儿?|险些|梦[见到])[^,]{0,6}[花付赚买交转给丢亏中]"
            r"|^(?:隔壁(?:老|小(?![卖店吃区])|家|邻居)|邻居|人家|别人)[^我,]{0,8}[花赚挣卖亏中]了[^我]*$",
            # Memories, hearsay, what might have been, and what somebody earns
            r"^(?:我们?|记得)?(?:小时候|以前|从前|当年|那时候?|那会儿|那年)(?![的借欠买])|幸[亏好]|不然|早知道"
            r"|(?:医生|老师|老板|店员|师傅|人家|[他她])说|说[他她]|^[他她]们?[^我,]{0,5}[挣赚]",
        )
    )
)
_NOT_A_RECORD = re.compile(
    "|".join(
        (
            # Plans, wishes and what did not happen
            r"明[天早晚年]|后天|下个?(?:周|星期|礼拜|月)|打算|准备|计划|想|希望|预[计算]|估计|可能|应该|建议|以后|将于"
            r"|[需还我得]要|要[买交付还给转花去]|待会|等会|一会|记得|别忘|不要"
            r"|别[买花给记]|不用|没有?[买花付交给收发到还]|未[付支到]|失败|取消|欠[我他她了]",
            # Requests for something else
            r"闹钟|日[程历]|播放|[放来换唱点听].{0,3}[首曲]|音量|亮度|温度|频道|电台|导航|搜|查|推荐|告诉|介绍|解释|打开|关闭|关掉"
            r"|调[到成高低至]|设[置为成定]|改到|邮件|短信|推特|列表|清单|写[一个篇]|讲[一个]|画[一个]|验证码"
            r"|^(?:给我(?![们的爸妈儿女老弟妹哥姐家])|帮我|请(?!.{0,6}[客吃喝看])"
            r"|来[一两个份杯点0-9]|[订点叫找买][一个份张]{1,2}(?!.*[0-9块元]$))",
            # Sums, and prices that are only talked of
            r"[乘除]以|^[^满]{0,9}[0-9] ?[加减乘除+/÷] ?[0-9]|平方|换算|兑换"
            r"|汇率|百分之|%|股价|市值|以[内下上]|不[到超]|超过|[涨降跌][到至价]|售价|报价"
            r"|[均房油金票物]价|起步价|号称|平均|一般|通常|每[天月年周]|要[0-9]|^你?(?:先"
            r"|再|快)?[借转给发还v]我|只要|仅需|值[0-9]|最[多少低高]|至少|不值|限额",
        )
    )
)
_DESCRIBING = re.compile(
    r"[是有比像叫]|[到在住] ?$|[太很真好挺]贵|排队|排名|得分|评分|号码|密码|热量|库存|电量"
    r"|车厢|还剩|编号|人数|体重|限速|^(?:iphone|ipad) ?[0-9]{1,2}$"
)
_ANOTHER_NUMBER = re.compile("(?:坐|(?:宝宝|娃|孩子)[喝吃]了?奶(?:粉|了)?|奶粉?[喝吃]了) ?[0-9]+$")
"""A bus route, or a baby's millilitres."""
_DONE = re.compile(
    r"(?:[花付赚挣卖交缴充转给还借退扣捐赔亏输赢罚随收领发]了我?|花费|消费|支出|收入|支付|实付|收到|到账|入账)[ :]?$"
)
_HAPPENED = re.compile("[花付赚挣卖买交缴充转给还借退扣捐赔亏随收吃喝]了|花费|消费|到账|收到")


def is_plainly_a_bill(folded: str, reading: Reading) -> bool:
    sums = [f for f in reading.figures if f.role not in (Role.COUNT, Role.ASIDE, Role.OFF)]
    if not sums or not reading.is_settled:
        return False
    is_money = any(figure.amount.is_money and figure.role is not Role.LOOSE for figure in sums)
    if BANK_NOTICE.search(folded):
        moved = re.search(
            "消费|支[出付取]|收入|[转存汇][入出账]|[到入]账|扣[款费除]|代[发扣]|退款|取[款现]|[还付]款|交易",
            folded,
        )
        return bool(moved) and not re.search("验证码|失败|将于|应还|请于|[吗?]$", folded)
    firm = [figure for figure in sums if figure.role is not Role.LOOSE]
    if _QUESTION.search(folded):
        return False
    if any(_DONE.search(folded, max(0, f.amount.span[0] - 5), f.amount.span[0]) for f in firm):
        return not re.fullmatch(r"收到 ?\d", folded)
    if _NOT_A_RECORD.search(folded) or _ANOTHER_NUMBER.search(folded):
        return False
    if all(
        figure.role is Role.EACH and figure.amount.fen in {b.fen for b in reading.bills} for figure in sums
    ):
        # 苹果五块一斤 quotes a price, and 咖啡一杯 15 is a purchase.
        quoted = all(re.match(" ?[一每/]", folded[f.amount.span[1] :]) for f in sums)
        if quoted and not _HAPPENED.search(folded):
            return False
    verb, noun = MONEY_VERB.search(folded), MONEY_NOUN.search(folded)
    labels = [bill.summary for bill in reading.bills]
    terse = all(0 < len(label) <= _LONGEST_LABEL for label in labels) and not any(
        map(_DESCRIBING.search, [folded, *labels])
    )
    if is_money:
        return bool(verb or (noun and not re.search("[是有]", folded)) or terse)
    if all(figure.role is Role.LOOSE for figure in sums):
        start, end = sums[0].amount.span
        return bool(terse and (verb or noun) and re.fullmatch("[0-9.]{2,}|..+[百千万].?", folded[start:end]))
    if any(figure.role in (Role.PAID, Role.TOTAL) for figure in sums) and (verb or noun):
        return True
    signed = any(figure.amount.sign for figure in sums)
    return bool((verb and (noun or _HAPPENED.search(folded))) or (terse and (verb or noun or signed)))
