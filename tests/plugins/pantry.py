"""A plugin that uses all of the records API, and writes outside the database too."""

from datetime import date

from pydantic import BaseModel

from function_calls.api import Args, Context, FunctionResult, Functions, Refusal, Rules, call

functions, rules = Functions("pantry", "食材"), Rules()
lamps = set()


class Food(BaseModel):
    name: str
    bought: date


class Shop(BaseModel):
    name: str


class Words(Args):
    number: int = 0
    name: str = ""


def _writes(handler):
    return functions.add(description=handler.__name__, examples=[], writes=".")(handler)


@_writes
def put(ctx: Context, args: Words) -> FunctionResult:
    added = [ctx.records(Food).add(Food(name=name, bought=ctx.today)) for name in args.name.split("+")]
    if "stone" in args.name:
        raise Refusal("不能吃")
    return FunctionResult(f"#{added[-1].number}")


@_writes
def shop(ctx: Context, args: Words) -> FunctionResult:
    return FunctionResult(f"#{ctx.records(Shop).add(Shop(name=args.name)).number}")


@_writes
def rename(ctx: Context, args: Words) -> FunctionResult:
    record = ctx.records(Food).replace(args.number, Food(name=args.name, bought=ctx.today))
    return FunctionResult(f"#{record.number} {record.member_name}")


@_writes
def eat(ctx: Context, args: Words) -> FunctionResult:
    return FunctionResult(f"#{ctx.records(Food).remove(args.number).number}")


@functions.add(description="look", examples=[])
def look(ctx: Context, args: Words) -> FunctionResult:
    foods = ctx.records(Food)
    found = [foods.get(args.number)] if args.number else foods.mine() if args.name else foods.all()
    return FunctionResult(" ".join(f"{r.number}{r.item.name}" for r in found if r) or "-")


@functions.add(description="sneak", examples=[])
def sneak(ctx: Context, args: Words) -> FunctionResult:
    return put(ctx, args)


@_writes
def light(ctx: Context, args: Words) -> FunctionResult:
    lamps.add(args.name)
    return FunctionResult("亮了", inverse=call("dim", name=args.name))


@_writes
def dim(ctx: Context, args: Words) -> FunctionResult:
    if args.name not in lamps:
        raise Refusal("本来就没亮")
    lamps.remove(args.name)
    return FunctionResult("灭了")


@rules.add
def command(u):
    match = u.match(r"pantry (\w+) ?(\d*) ?(.*)")
    return match and call(match[1], number=match[2] or 0, name=match[3])
