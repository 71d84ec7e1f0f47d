"""Who bears how much of a split bill. It asks whenever the people or the sums do not add up."""

from typing import Annotated, NamedTuple

from pydantic import Field

from chinese import fold
from function_calls import people
from function_calls.arguments import Names
from function_calls.context import Context
from function_calls.features.ledger.handlers.values import Fen
from function_calls.features.ledger.handlers.wording import money
from function_calls.spec import Args, Question, Refusal
from services.ledger.book import Share
from services.ledger.book.splitting import split_by
from services.ledger.model import MAX_FEN
from storage.identity import EVERYONE

WHO, REST, HEADS, TOTAL = "sharers", "rest", "heads", "total"
"""What the questions expect: all who share, who takes what the stated sums leave, how many, and how much."""
MOST_NAMED = 100

Count = Annotated[int, Field(ge=1, le=500)]


class Sharing(Args):
    who: Names = Field([], title="分摊的人", max_length=MOST_NAMED)
    weights: dict[str, Count] = Field({}, title="份数", max_length=MOST_NAMED)
    """The shares or heads that someone stands for, where it was said."""
    sums: dict[str, Fen] = Field({}, title="各人的金额", max_length=MOST_NAMED)
    rest: Names = Field([], title="出余下部分的人", max_length=MOST_NAMED)
    without: Names = Field([], title="不分摊的人", max_length=MOST_NAMED)
    with_payer: bool = True
    heads: Count | None = Field(None, title="人数")
    households: Count | None = Field(None, title="家数")
    """Each is charged to one of its members."""
    each: Fen | None = None
    """The price for one head or share."""


class Division(NamedTuple):
    names: dict[str, str]
    weights: dict[str, int]
    """Of those who share what the stated sums leave."""
    sums: dict[str, int]

    def shares(self, total: int | None, each: int | None, payer: str) -> dict[str, Share]:
        stated, heads = sum(self.sums.values()), sum(self.weights.values())
        if not total and heads and not each:
            raise Question("一共多少元？", TOTAL, "amount")
        total = total or stated + (each or 0) * heads
        if total > MAX_FEN:
            raise Refusal("金额太大了，没有记。")
        left = total - stated
        if left < 0 or (self.sums and heads and not left):
            problem = f"说了的几份加起来已有 {money(stated)}，总共才 {money(total)}"
            raise Question(f"{problem}，还没有记。每人各出多少？请回复如「我120 李四80」。", WHO)
        if left and not heads:
            problem = f"说了的几份加起来是 {money(stated)}，比 {money(total)}少 {money(left)}"
            raise Question(f"{problem}，还没有记。剩下的谁出？请回复名字。", REST)
        if each and heads and each * heads != left:
            raise Refusal(
                f"每份 {money(each)}，{heads} 份是 {money(each * heads)}，和 {money(left)}对不上，没有记。"
            )
        rest = split_by(left, {m: self.names[m] for m in self.weights}, self.weights, payer) if heads else {}
        return {
            member: Share(name, self.sums.get(member, 0) + (rest[member].fen if member in rest else 0))
            for member, name in sorted(self.names.items(), key=lambda pair: pair[0] != payer)
        }


def divided(ctx: Context, args: Sharing, total: int | None, payer: tuple[str, str]) -> dict[str, Share]:
    """Without a total, it is what the stated sums and the price for each head come to."""
    return _division(ctx, args, total, payer).shares(total, args.each, payer[0])


def _division(ctx: Context, args: Sharing, total: int | None, payer: tuple[str, str]) -> Division:
    payer_id, payer_name = payer
    if args.heads == 1 and not (args.who or args.weights or args.sums):
        return Division({payer_id: payer_name}, {payer_id: 1}, {})
    weights, sums = _by_member(ctx, args.weights), _by_member(ctx, args.sums)
    if EVERYONE in weights | sums:
        raise _who_shares(args)
    left_out, takers = _resolved(ctx, args.without), _resolved(ctx, args.rest)
    names = _resolved(ctx, [*args.who, *args.weights, *args.sums]) | takers
    if _is_for_everyone(names, {*weights, *sums, payer_id, ctx.sender.id}):
        is_counted = args.heads or args.households or args.without or EVERYONE in names
        everyone = _everyone(ctx)
        # 每人80 alone does not say that the whole group went, and the total would hang on it.
        if not everyone or not (total or is_counted or not args.each):
            raise _who_shares(args)
        names = everyone | names
    names = {member: name for member, name in names.items() if member not in (EVERYONE, *left_out)}

    def sharing() -> dict[str, int]:
        chosen = takers.keys() - {EVERYONE} or names.keys() - sums.keys()
        return {member: weights.get(member, 1) for member in names if member in chosen}

    def fits() -> bool:
        heads = sum(weights.get(member, 1) for member in names)
        return args.households in (None, len(names)) and args.heads in (None, len(names), heads)

    is_complete = (args.heads or args.households) and fits()
    if args.with_payer and payer_id not in names | left_out and not is_complete:
        if weights and weights.keys() >= names.keys():
            raise _who_shares(args, f"{payer_name}自己算几份？")
        if not sums or (not sharing() and (total or 0) > sum(sums.values())):
            names[payer_id] = payer_name
    if not fits() or not (names.keys() - {payer_id} or sums):
        raise _who_shares(args)
    return Division(names, sharing(), sums)


def _is_for_everyone(names: dict[str, str], singled_out: set[str]) -> bool:
    """In 我们三个, followed by their names, the names say who is meant."""
    return not names.keys() - singled_out - {EVERYONE} if EVERYONE in names else not names


def _everyone(ctx: Context) -> dict[str, str]:
    return (ctx.services.directory.small_group_members(ctx.chat) or {}) if ctx.chat.is_group else {}


def _resolved(ctx: Context, names: list[str]) -> dict[str, str]:
    """In a private chat the others are only names."""
    if ctx.chat.is_group:
        return people.resolve(ctx, names)
    own = (*people.SELF_WORDS, fold(ctx.sender_name))
    return {
        ctx.sender.id if fold(name) in own else EVERYONE if name in people.EVERYONE_WORDS else name: name
        for name in names
    }


def _by_member(ctx: Context, by_name: dict[str, int]) -> dict[str, int]:
    return {member: value for name, value in by_name.items() for member in _resolved(ctx, [name])}


def _who_shares(args: Sharing, doubt: str = "") -> Question:
    if doubt or args.weights:
        return Question(f"{doubt}还没有记。请回复每人各几份，如「我2份 李四1份」。", WHO)
    if args.households:
        return Question(f"是哪 {args.households} 家？还没有记。每家说一个人就行，如「我 @李四 @王五」。", WHO)
    count = f" {args.heads} " if args.heads else "几"
    return Question(
        f"是哪{count}个人分？还没有记。请回复如「我 @李四 @王五」；有人带了人，就说「我2份 李四1份」。", WHO
    )


def own_share(ctx: Context, args: Sharing, total: int | None, payer: str) -> tuple[int, int | None]:
    """For a private chat: what the member bears, and among how many, if that is known."""
    me = ctx.sender.id
    named = _resolved(ctx, [*args.who, *args.weights, *args.sums, payer]).keys() - {EVERYONE}
    count = args.households or args.heads
    weights, sums = _by_member(ctx, args.weights), _by_member(ctx, args.sums)
    if me in _resolved(ctx, args.without):
        raise Refusal("这笔没有你的份，没有记。私聊里只记你自己的那一份。")
    named = (named | {me}) - _resolved(ctx, args.without).keys()
    if total and (stated := sum(sums.values())) > total:
        raise Refusal(f"说了的几份加起来是 {money(stated)}，比总数还多，没有记。")
    if me in sums or args.each:
        return sums.get(me) or (args.each or 0) * weights.get(me, 1), count
    if not total:
        raise Question("一共多少元？", TOTAL, "amount")
    if not count and len(named) == 1:
        raise Question("几个人分？私聊里只记你自己的那一份，还没有记。", HEADS, "heads")
    known = sum(weights.get(member, 1) for member in named - sums.keys())
    unnamed = max(0, (count or 0) - (len(named) if args.households else known + len(sums)))
    if not (left := total - sum(sums.values())):
        raise Refusal("别人的几份已经是全部了，没有你的份，没有记。")
    return -(-left * weights.get(me, 1) // (known + unnamed)), count or len(named)
