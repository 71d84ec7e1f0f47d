"""Settling up, for the whole group or for one project."""

import re

from chinese import parse_amount
from function_calls.features.ledger.readings.projects import project_in
from function_calls.features.ledger.readings.sharers import AA, ALL, person_pattern
from function_calls.features.ledger.readings.words import AMOUNT, LONGEST, call_with
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from services.ledger.model import yuan

rules = Rules()

_CLEARED = rf"(?:{ALL})?(?:{AA}|账)?的?[账钱]?(?:都|已经?|全部?)*(?:结清|两清|清账)了?|{AA}(?:都|已经?)*(?:清零|[转还结]完了)"
_NO_NAME = (
    f"{AA}|{ALL}|[我咱你这那本该再先来请帮给都全总群账帐钱算结谁各每了吧]"
    "|[可所]以|所有|重新|开始|现在|最[后终]|麻烦|赶紧|一起|费用"
)


@rules.add
def settled(u: Utterance) -> FunctionCall | None:
    if u.match(_CLEARED):
        return call("ledger_settle_all")
    return call("ledger_settle") if u.match(AA) else None


@rules.add
def of_a_project(u: Utterance) -> FunctionCall | None:
    """The reader cannot know the names of this chat's projects."""
    if not (u.message.chat.is_group and re.search("[结清还转给欠算]|aa", u.folded)):
        return None
    name, rest = project_in(u)
    if rest is None:
        return None
    if rest.match(rf"(?:{AA})? ?(?:结算|结账|算账|结一?下|算一下账?)(?:一下)?|谁欠谁|{AA}"):
        return call("ledger_settle", project=name)
    found = settled(rest) or _handed_over(rest)
    return found.given(project=name) if isinstance(found, FunctionCall) else None


@rules.hears("ledger.settle")
def settle(u: Utterance, heard: Heard) -> FunctionCall:
    """A settlement knows only members, and whom one owes oneself may be anybody."""
    project = project_in(u)[0] or _unknown_project(u)
    is_own = re.search("欠我(?!们)|我还?欠", u.folded) and not re.search(AA, u.folded)
    if not project and (is_own or (not u.message.chat.is_group and "欠" in u.folded)):
        return call("ledger_debts")
    return call_with("ledger_settle", project=project)


def _unknown_project(u: Utterance) -> str | None:
    """A name that stands where a project's would. The handler says which ones there are."""
    match = u.match(r"把?(?P<name>[^\W\d]{2,8}?)(?:项目)?(?:的[账帐钱]?)?(?:结算(?:一?下)?|[结算]一?下)吧?")
    if not match or u.times or re.search(_NO_NAME, match["name"]):
        return None
    return u.said(match, "name")


@rules.add
def repay(u: Utterance) -> FunctionCall | None:
    """A member's own repayment of a stated sum is booked as any other is, and so makes no debt where none was."""
    found = _handed_over(u)
    if found is None or "还" not in u.folded or "amount" not in found.arguments:
        return found
    payer, receiver = (found.arguments.get(side, "我") for side in ("payer", "receiver"))
    if (payer == "我") == (receiver == "我"):
        return found
    type, party = ("repay", receiver) if payer == "我" else ("collect", payer)
    amount = str(yuan(parse_amount(found.arguments["amount"]) or 0))
    return call("ledger_add", type=type, party=party, amount=amount, text=f"{amount}元")


def _handed_over(u: Utterance) -> FunctionCall | None:
    """The reader cannot know who is a member, and would take 我转给李四120 for spending."""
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
