"""A file, its password, 撤销导入, and splitting what was merged."""

import re

from chinese import NUMBER, fold, parse_number
from chinese.patterns import lazy_pattern
from function_calls.features.ledger.handlers.importing import PASSWORD
from function_calls.features.ledger.readings.words import LONGEST, call_with, first
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import hands_over

rules = Rules()

_BILL = "(?:微信|支付宝)?(?:支付)?的?(?:账单|帐单|流水)(?:文件)?"
_UNDO = "(?:撤销|撤消|撤回|取消|删除|删掉)"
_LATEST = "(?:刚才|刚刚|刚|上一?次|最近一?次?|这次|本次)?的?"
# Not through `Utterance.match`, which would trim a password's own punctuation.
_NAMED_PASSWORD = lazy_pattern(r".{0,8}?(?:密码|解压码)[是为]?[:, ]*(?P<it>[!-~]{1,64})[^!-~]{0,6}")
_BARE_PASSWORD = lazy_pattern(r"(?:[那就]?是 ?)?(?P<it>[!-~]{3,64})[ 。吧]*")


@rules.add
def file(u: Utterance) -> FunctionCall | None:
    attachment = u.message.attachment if u.message.kind == "file" else None
    return call("ledger_import", file=attachment.model_dump()) if attachment else None


@rules.add
def quoted_file(u: Utterance) -> Reading | None:
    """In a group the gate turns it down, since a bill belongs in its owner's private book."""
    quote = u.message.quote
    if not (quote and quote.kind == "file" and not quote.from_bot):
        return None
    if not (
        hands_over(u)
        or u.match(rf"(?:把|这[个份]?|{_BILL}|文件|导入?|进[来去]|记账|一?下|到?账本里?){{1,6}}")
    ):
        return None
    return Reading(
        [call("ledger_import", file=quote.attachment and quote.attachment.model_dump())], is_grounded=True
    )


@rules.add
def password(u: Utterance) -> FunctionCall | None:
    named = _NAMED_PASSWORD.fullmatch(u.folded)
    if u.question and u.question.expects == PASSWORD:
        match = named or _BARE_PASSWORD.fullmatch(u.folded)
        return u.question.answered(u.said(match, "it")) if match else None
    # Too early or too late, it opens nothing, but it is still masked and kept from the model.
    if named and re.match("(?:账单|压缩包|解压)+的?密?码", u.folded):
        return call("ledger_import", password=u.said(named, "it"))
    return None


@rules.add
def undo(u: Utterance) -> FunctionCall | None:
    named = u.match(
        rf"{_UNDO}(?:一下)?{_LATEST}(?:{_BILL})?导入(?:的?(?:{_BILL}|账|记录))?"
        rf"|把?{_LATEST}导入(?:的?(?:{_BILL}|账|记录))?{_UNDO}[了掉]?"
    )
    return call("ledger_import_undo") if named else None


@rules.add
def unmerge_as_taught(u: Utterance) -> FunctionCall | None:
    """An import's reply teaches this sentence."""
    found = u.match(r"#(\d{1,9}) ?不是同一笔[, ]*拆开") or u.match(r"拆开 ?#(\d{1,9})")
    return call("ledger_unmerge", number=int(found[1])) if found else None


@rules.hears("books.unmerge")
def unmerge(u: Utterance, heard: Heard) -> Reading | None:
    if len(u.text) > LONGEST or u.message.chat.is_group:
        return None
    numbers = [parse_number(said) for said in re.findall(NUMBER, fold(" ".join(heard.words("r"))))]
    name = first(heard, "c")
    calls = [call("ledger_unmerge", number=number) for number in numbers if number]
    which = "、".join(f"#{number}" for number in numbers if number) or name
    return Reading(
        calls or [call_with("ledger_unmerge", keyword=name)], lambda: f"拆开合并的账{which}", heard.parts
    )


@rules.add
def how(u: Utterance) -> FunctionCall | None:
    asked = u.match(
        rf"(?:我[想要]|怎么|怎样|如何)?(?:导入(?:一下)?{_BILL}|把?{_BILL}(?:怎么|如何)?导(?:入|进[来去]))[吗呢]?\??"
    )
    return call("ledger_import") if asked else None
