"""A picture, or a quoted voice message. Its words are not the member's, so they lead to an offer at most."""

import re
from dataclasses import replace
from functools import partial

from function_calls.context import Context
from function_calls.gate import why_not
from function_calls.senses.echo import excerpt
from function_calls.senses.hearing import listen
from function_calls.senses.sighting import Sighting
from function_calls.understanding.judge import Decision, Verdict
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import hands_over
from platforms.messages import Message, Quote
from services.senses import Imperceptible
from services.senses.page import Page

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".heic")
_SHOWN = 40
_POINTS_AT_IT = "这[个张笔单](?![月星礼周季])|图[片里上中]|总结(?:一?下)?$"
_BOOK_IT = "(?:把|这[个张笔]?|小票|发票|[记入]一?[下个笔]?[账帐]|记一笔|[待要]?报销|一?下|[, ]){1,6}"


def shown_in(message: Message) -> Quote | None:
    """A picture may have been sent as a file, to keep it sharp."""
    own = Quote(text="", kind=message.kind, attachment=message.attachment) if _has_own(message) else None
    shown = own or message.quote
    if shown is None or shown.from_bot:
        return None
    if shown.kind == "file" and shown.attachment and shown.attachment.name.lower().endswith(PICTURE_SUFFIXES):
        return shown.model_copy(update={"kind": "picture"})
    return shown if shown.kind in ("picture", "voice") else None


def _has_own(message: Message) -> bool:
    return message.kind in ("picture", "file") and message.attachment is not None


def stands_alone(utterance: Utterance, verdict: Verdict) -> bool:
    """Whether the words that came with it are a whole request, so that there is no need to look."""
    is_whole = verdict.decision in (Decision.ACT, Decision.FLAG) and utterance.message.kind != "file"
    if not is_whole or hands_over(utterance) or utterance.match(_BOOK_IT):
        return False
    return not (re.search(_POINTS_AT_IT, utterance.folded) and utterance.catalog.query(utterance))


def look(ctx: Context, shown: Quote) -> tuple[Context, Page]:
    """It waits, and raises `Imperceptible` or `FileUnavailable`. The context then holds a quoted voice's words."""
    if shown.kind == "voice" and shown.text:
        return ctx, Page.of_text(shown.text)
    if shown.attachment is None:
        what = "这条语音" if shown.kind == "voice" else "这张图片"
        raise Imperceptible(f"我取不到引用的{what}。请直接发给我，或者打字告诉我。")
    if shown.kind == "voice":
        quote = shown.model_copy(update={"text": listen(ctx, shown.attachment)})
        return replace(ctx, message=ctx.message.model_copy(update={"quote": quote})), Page.of_text(quote.text)
    with ctx.steps.step("look") as step:
        page = ctx.services.pictures.read(partial(ctx.services.fetch_file, ctx.chat, shown.attachment))
        step.output = {"rows": len(page.rows)}
    return ctx, page


def best_sighting(ctx: Context, utterance: Utterance, page: Page) -> Sighting | None:
    """One that the member may not use here comes last, and its refusal then says why."""
    found = filter(None, (feature.sees(utterance, page) for feature in ctx.registry.features if feature.sees))
    functions = ctx.registry.functions
    return max(found, key=lambda s: (not why_not(ctx, functions[s.call.name]), s.evidence), default=None)


def nothing_in(shown: Quote, page: Page) -> str:
    if shown.kind == "voice":
        return "这条语音里我没找到要提醒的日期，什么都没有做。"
    if not page.rows:
        return "这张图片里我没读到文字，什么都没有做。"
    read = excerpt(" ".join(row.text for row in page.rows), _SHOWN)
    return f"这张图片里我没找到还没过的日期，也没找到付款金额，什么都没有做。\n读到：「{read}」"
