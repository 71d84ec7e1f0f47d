"""AA: split bills, repayments and settling up."""

import re

from chinese import parse_number
from chinese.amounts import parse_amount
from function_calls.features.ledger.readings.correcting import target
from function_calls.features.ledger.readings.words import (
    AMOUNT,
    LONGEST,
    LOOK,
    Remainder,
    call_with,
    is_name,
    person_pattern,
)
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from services.ledger.model import Bill, EntryType, yuan
from services.ledger.parsing import read_bills

rules = Rules()

_AA = r"(?:(?<![a-z])aa(?![a-z])制?|[平均分]摊|平分|均分|一人一半)"
_ALL = "我们|咱们|大家|所有人|全员|全群|群里"
_PAID = "(?:先|已经?)?(?:垫付|支付|付款|付的?钱|买的?单|结的?账|垫|付|出|掏)[了的]?"
_BEFORE = rf"记一?[笔下]|记账|发起|一共|总共|共|花了|一起|{_ALL}|[和跟与由给]|还有|以及|我|的|要|来|按"
_AFTER = r"一共|总共|共计?|花了|用了|消费|一起|一下|[和跟与]|的钱|的|了|来|要|是|我"


@rules.add
def settle(u: Utterance) -> FunctionCall | None:
    if u.match(
        rf"(?:{_ALL})?(?:{_AA}|账)?的?[账钱]?(?:都|已经?|全部?)*(?:结清|两清|清账)了?|{_AA}(?:都|已经?)*(?:清零|[转还结]完了)"
    ):
        return call("ledger_settle_all")
    lead = rf"(?:{LOOK}|{_ALL}|现在|来|[, ]){{0,4}}"
    reckon = "(?:结算|算账|算一?下账|算算账|结一?下账|分账)"
    person = person_pattern(u)
    owing = (
        f"{person} ?还?欠 ?{person} ?(?=多少)|"
        "谁(?:还|该|应该|要)?(?:欠|给|转给?)(?:谁|我)"
        "|我(?:还|该|应该|要|需要)*(?:欠(?:谁|别人|大家)?|[给转还付]给?谁)"
        "|(?:每个?人|各自)(?:该|要|应该?)[出付给摊]|我(?:该|要|应该?)[出付给摊](?=多少)"
    )
    asked = u.match(
        rf"{lead}(?:(?:怎么)?{_AA} ?的?(?:{reckon}|账单?|结果|情况|明细|怎么[算分转]|算一?下|算算)?|{reckon} ?{_AA}?)(?:一下)?\??"
    ) or u.match(rf"{lead}(?:(?:{_AA}|{reckon})(?:一下)?[, ]?)?(?:{owing})转?(?:多少)?钱?呢?\??")
    return call("ledger_settle") if asked else None


@rules.add
def repay(u: Utterance) -> FunctionCall | None:
    if len(u.text) > LONGEST or not u.message.chat.is_group or not re.search("[还转给]", u.folded):
        return None
    who, amount = person_pattern(u), rf" ?(?P<amount>{AMOUNT})? ?"
    payer, done = (
        rf"(?:记账|记一?[笔下])?[ ,:]?(?P<payer>{who})? ?(?:已经?|刚刚?|刚才|今天)?",
        "(?:的?钱)?了?",
    )
    match = (
        u.match(rf"{payer}(?:还钱?|还款|转账?|给)了?给?了? ?(?P<receiver>{who}){amount}{done}")
        or u.match(rf"{payer}[给向] ?(?P<receiver>{who}) ?(?:转账?|还款?)了?{amount}{done}")
        or u.match(rf"{payer}(?:还|转)了?{amount}给 ?(?P<receiver>{who}) ?了?")
        or u.match(rf"(?P<receiver>我)?收到了? ?(?P<payer>{who}) ?(?:[还转]的|的还款|还款){amount}")
    )
    if match is None or (match["amount"] and not parse_amount(match["amount"])):
        return None
    if not match["amount"] and not re.search("了|已", match[0]):
        return None
    return call_with(
        "ledger_repay",
        payer=u.said(match, "payer"),
        receiver=u.said(match, "receiver"),
        amount=match["amount"],
    )


@rules.add
def split(u: Utterance) -> FunctionCall | list[FunctionCall] | None:
    if len(u.text) > LONGEST or u.asks or not re.search(rf"{_AA}|人分", u.folded):
        return None
    if own := u.match(rf"(?P<what>.*?)[, ]?不(?:用|要|参与|算)?{_AA}了?"):
        found = target(u, own["what"])
        return None if found is None else call("ledger_split", **found, heads=1)
    rest, person = Remainder(u), person_pattern(u)
    payer = rest.take(rf"(?P<who>{person}) ?{_PAID}")
    without_payer = rest.take("不(?:含|算|包括)我")
    count = rest.take(
        rf"(?<![\d.])(?P<n>\d{{1,2}}|[两二三四五六七八九十]) ?(?:个?人(?:分(?!摊))?|个(?= ?{_AA})|(?<=们.)个)|(?:[我咱]们?)[俩仨]"
    )
    heads = count and (parse_number(count["n"]) if count["n"] else "俩仨".index(count[0][-1]) + 2)
    mark = rest.take(rf"{_AA}(?:一下)?")
    heads = 2 if mark and "一半" in mark[0] else heads
    everyone = rest.take(_ALL)
    who = []
    while named := rest.take(rf"(?!我){person}"):
        who.append(u.said(named))
    # A name that nobody has is asked about, and must not turn the bill into the whole group's.
    stranger = rf"[和跟与](?!我)(?P<name>[^\W\d]{{1,8}}?)(?:一起)?(?= {{{len(mark[0])}}})" if mark else None
    if stranger and (named := rest.take(stranger)):
        who += re.split("[和跟与]", u.said(named, "name"))
    if who and re.search(r"我(?!们)", rest.text):
        who.append("我")
    sharing = {"who": [*who, "大家"] if everyone and not who else who, "heads": heads}
    pointer = rest.text.strip(" ,和跟与把我")
    if re.search("笔|#|刚", pointer) and (found := target(u, pointer)) is not None and not payer:
        return call_with("ledger_split", **found, **sharing)
    times = rest.take_times()
    bills = read_bills(" ".join(rest.words(_BEFORE, _AFTER)), u.now, u.workdays).bills
    if (
        len(times) > 1
        or re.search("每人|人均|各|电池|怎么|多少", u.folded)
        or not all(map(_can_be_split, bills))
    ):
        return None
    if not (u.message.chat.is_group or (heads and not payer)):
        return None
    # 我和李四 after another payer's name lists everyone who shares.
    listed_in_full = without_payer or (payer and payer["who"] != "我" and "我" in who and len(who) > 1)
    return [
        call_with(
            "ledger_split",
            amount=str(yuan(bill.fen)),
            summary=bill.summary,
            date=times[0] if times else None,
            payer=payer and u.said(payer, "who"),
            with_payer=False if listed_in_full else None,
            **sharing,
        )
        for bill in bills
    ]


def _can_be_split(bill: Bill) -> bool:
    return bool(bill.fen) and bill.type is EntryType.EXPENSE and (not bill.summary or is_name(bill.summary))
