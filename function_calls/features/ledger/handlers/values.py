"""Amounts and categories, from a member's words."""

from typing import Annotated

from pydantic import PlainValidator

from chinese.amounts import parse_amount
from function_calls.context import Context
from function_calls.spec import Refusal
from services.ledger.model import MAX_FEN, CategorySource, EntryType


def _fen(raw: object) -> int:
    fen = parse_amount(str(raw)[:50]) if isinstance(raw, str | int | float) else None
    if not fen or not 0 < fen <= MAX_FEN:
        raise ValueError("金额要写成 38 或 38.5 这样的数，大于 0，小于一百亿")
    return fen


Fen = Annotated[int, PlainValidator(_fen, json_schema_input_type=str)]
"""Given in yuan, as figures or as spoken."""


def category_named(ctx: Context, word: str, kind: EntryType) -> str:
    categories = ctx.services.ledger.categories
    if category := categories.resolve(ctx.chat, word):
        return category
    if wider := guessed(ctx, word, kind)[0]:
        raise Refusal(
            f"「{word}」现在算在「{wider}」里，没有改动。可以改说「{wider}」，或先说「{word}归到{word}」把它单独分出来。"
        )
    known = "、".join(categories.names(ctx.chat, kind)) or "无"
    raise Refusal(
        f"没有「{word}」这个分类，没有改动。现有：{known}。" + ctx.hint(f"可以先说「添加分类 {word}」。")
    )


def guessed(ctx: Context, summary: str, kind: EntryType) -> tuple[str | None, CategorySource | None]:
    return ctx.services.ledger.categories.guess(ctx.chat, summary, kind) or (None, None)
