"""Money that comes back: a refund, or the reimbursement of a claim. It lowers what was spent, and is no income."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from function_calls.context import Context
from function_calls.features.ledger.handlers.picking import just_handled
from function_calls.features.ledger.handlers.wording import LIST_TOPIC, money, say_entry
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question
from services.ledger.book import Entry, Selection
from services.ledger.book.naming import all_named, best_named, goods
from services.ledger.book.refunds import Purchase, detached, making_up
from services.ledger.classifying.keywords import keyword_category
from services.ledger.model import EntryType, Kind

functions = Functions()

_REACH = timedelta(days=366)
_REACH_WITHOUT_WORDS = timedelta(days=90)
_MOST_CHOICES = 5
_MOST_LINES = 30
_NONE_OF_THEM = 0


def as_refund(ctx: Context, draft: Entry, chosen: int | None) -> list[Entry]:
    """`draft.fen` is 0 for all that is left. `chosen` is the member's answer to which purchase it is."""
    purchases = _purchases(ctx, draft)
    if chosen is not None:
        return _lowering(draft, [purchase for purchase in purchases if purchase.entry.number == chosen])
    own = [purchase for purchase in purchases if purchase.entry.member_id == ctx.sender.id]
    # Another member's purchase is meant only if it is named.
    fitting = best_named(draft.summary, own) or best_named(draft.summary, purchases)
    return _lowering(draft, _only(ctx, draft, fitting or _unnamed(ctx, draft, own)))


def as_reimbursement(ctx: Context, draft: Entry, chosen: int | None) -> list[Entry]:
    """The arguments are those of `as_refund`."""
    if chosen is not None:
        return as_refund(ctx, draft, chosen)
    claims = open_claims(ctx)
    named = all_named(draft.summary, claims)
    if not named and not (draft.fen and making_up(draft.fen, claims)):
        own = [purchase for purchase in _purchases(ctx, draft) if purchase.entry.member_id == ctx.sender.id]
        unmarked = best_named(draft.summary, own) or _insured(draft, own)
        if unmarked := unmarked or ([] if claims else _pointed_at(ctx, draft, own)):
            return _lowering(draft, _only(ctx, draft, unmarked))
    if not draft.fen:
        return _lowering(draft, named or claims)
    if (rest := draft.fen - sum(claim.left for claim in named)) <= 0:
        return _lowering(draft, making_up(draft.fen, named) or named)
    others = [claim for claim in claims if claim not in named]
    return _lowering(draft, [*named, *(making_up(rest, others) or others)])


def open_claims(ctx: Context) -> list[Purchase]:
    """The sender's, oldest first."""
    return _open(ctx, Selection(ctx.chat, member_id=ctx.sender.id, kind=Kind.CLAIM))[::-1]


def _open(ctx: Context, selection: Selection) -> list[Purchase]:
    return [purchase for purchase in ctx.services.ledger.books.purchases(selection) if purchase.left > 0]


def _purchases(ctx: Context, draft: Entry) -> list[Purchase]:
    return _open(ctx, Selection(ctx.chat, draft.day - _REACH))


def _unnamed(ctx: Context, draft: Entry, own: list[Purchase]) -> list[Purchase]:
    words = " ".join(goods(draft.summary))
    category = keyword_category(words, EntryType.EXPENSE)
    lately = [purchase for purchase in own if purchase.entry.day >= draft.day - _REACH_WITHOUT_WORDS]
    # 耳机退了25 is not the lunch that also cost 25.
    alike = [
        purchase
        for purchase in lately
        if purchase.left >= draft.fen
        and (not category or keyword_category(purchase.entry.summary, EntryType.EXPENSE) in (None, category))
    ]
    equal = [purchase for purchase in alike if draft.fen in (purchase.left, purchase.entry.fen)]
    # Other words are as often the reason as the thing, so straight after a purchase they do not rule it out.
    is_the_thing = any(
        re.search(f"{re.escape(word)}[我也给已经]*退", draft.summary) for word in words.split()[:1]
    )
    return equal or _just_handled(ctx, [] if is_the_thing else alike) or ([] if words else alike)


def _insured(draft: Entry, purchases: list[Purchase]) -> list[Purchase]:
    """Health insurance pays back only what was spent on health."""
    is_insurer = re.search("医保|新农合|医疗保?险|医药费", draft.summary)
    return [purchase for purchase in purchases if is_insurer and purchase.entry.category == "医疗"]


def _pointed_at(ctx: Context, draft: Entry, purchases: list[Purchase]) -> list[Purchase]:
    """What the member has just handled, if the words name nothing else."""
    return [] if goods(draft.summary) else [p for p in _just_handled(ctx, purchases) if p.left >= draft.fen]


def _just_handled(ctx: Context, purchases: list[Purchase]) -> list[Purchase]:
    numbers = [entry.parent or entry.number for entry in just_handled(ctx)]
    return [each for each in purchases if each.entry.number in numbers]


def _only(ctx: Context, draft: Entry, fitting: list[Purchase]) -> list[Purchase]:
    """The one that is meant, or none. Between several, the amount decides, and then the member."""
    fitting = [purchase for purchase in fitting if purchase.left >= draft.fen] or fitting
    fitting = [purchase for purchase in fitting if purchase.left == draft.fen] or fitting
    if len(fitting) <= 1:
        return fitting
    shown = [purchase.entry for purchase in fitting[:_MOST_CHOICES]]
    choices = [Choice(words=(str(e.number), e.summary), arguments={"parent": e.number}) for e in shown]
    choices.append(Choice(words=("都不是", "不知道"), arguments={"parent": _NONE_OF_THEM}))
    verb = "退" if draft.kind is Kind.REFUND else "报销"
    lines = [f"{verb}的是哪一笔？请回复编号，或「都不是」：", *(say_entry(e, ctx.today) for e in shown)]
    raise Question("\n".join(lines), "choice", choices=tuple(choices))


def _lowering(draft: Entry, purchases: Sequence[Purchase]) -> list[Entry]:
    """Each purchase in turn takes what is left of it. The rest is neutral."""
    rest, entries = draft.fen or sum(purchase.left for purchase in purchases), []
    if not rest:
        what = "退了" if draft.kind is Kind.REFUND else "报销了"
        raise Question(f"没找到对应的支出。{what}多少元？", "amount", "amount")
    for purchase in purchases:
        if fen := min(rest, purchase.left):
            entries.append(purchase.lowered_by(draft, fen))
            rest -= fen
    return [*entries, detached(replace(draft, fen=rest))] if rest else entries


def say_refunds(ctx: Context, entries: Sequence[Entry]) -> list[str]:
    """What these entries, just stored, mean for their purchases and for the open claims."""
    lines, lowering = [], [entry for entry in entries if entry.parent]
    if len(lowering) == 1 and (purchase := ctx.services.ledger.books.purchase(ctx.chat, lowering[0].parent)):
        lines.append(f"已从原来那笔（#{purchase.entry.number}）里扣掉，那笔现在算 {money(purchase.left)}")
    if any(entry.kind in (Kind.REFUND, Kind.REIMBURSED) and not entry.parent for entry in entries):
        lines.append("多出的部分不计入收支" if lowering else "没找到对应的支出，所以这笔不计入收支")
    is_claim = any(entry.kind is Kind.CLAIM for entry in entries)
    if is_claim or any(entry.kind is Kind.REIMBURSED for entry in lowering):
        lines.append(_say_open(open_claims(ctx)) + ("，到账前算在支出里" if is_claim else ""))
    return lines


def _say_open(claims: list[Purchase]) -> str:
    total = sum(claim.left for claim in claims)
    return f"待报销 {money(total)}（{len(claims)} 笔）" if claims else "没有待报销的账了"


@functions.add(description="看还有哪些没报销", examples=["还有多少没报销"], verbatim=True)
def ledger_claims(ctx: Context, args: Args) -> FunctionResult:
    if not (claims := open_claims(ctx)):
        return FunctionResult.reply("没有待报销的账。记一笔可以说「打车86 可以报销」。")
    shown = claims[:_MOST_LINES]
    ctx.open_topic(LIST_TOPIC, {"numbers": [claim.entry.number for claim in shown]})
    lines = [
        say_entry(claim.entry, ctx.today) + (f"还差 {money(claim.left)}" if claim.refunds else "")
        for claim in shown
    ]
    cut = f"，最早的 {len(shown)} 笔" if len(shown) < len(claims) else ""
    return FunctionResult("\n".join([f"{_say_open(claims)}{cut}：", *lines]), foreign=ctx.chat.is_group)
