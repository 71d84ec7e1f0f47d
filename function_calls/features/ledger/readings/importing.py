"""A file, its password, and 撤销导入."""

import re

from chinese.patterns import lazy_pattern
from function_calls.features.ledger.handlers.importing import PASSWORD
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()

_BILL = "(?:微信|支付宝)?(?:支付)?的?(?:账单|帐单|流水)(?:文件)?"
_UNDO = "(?:撤销|撤消|撤回|取消|删除|删掉)"
_LATEST = "(?:刚才|刚刚|刚|上一?次|最近一?次?|这次|本次)?的?"
# Not through `Utterance.match`, which would trim a password's own punctuation.
_NAMED_PASSWORD = lazy_pattern(r".{0,8}?(?:密码|解压码)[是为]?[:, ]*(?P<it>[!-~]{1,64})[^!-~]{0,6}")
_BARE_PASSWORD = lazy_pattern(r"(?:[那就]?是 ?)?(?P<it>[!-~]{3,64})[ 。吧]*")


@rules.add
def file(u: Utterance) -> FunctionCall | None:
    attachment = u.message.attachment
    return call("ledger_import", file=attachment.model_dump()) if attachment else None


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
def how(u: Utterance) -> FunctionCall | None:
    asked = u.match(
        rf"(?:我[想要]|怎么|怎样|如何)?(?:导入(?:一下)?{_BILL}|把?{_BILL}(?:怎么|如何)?导(?:入|进[来去]))[吗呢]?\??"
    )
    return call("ledger_import") if asked else None
