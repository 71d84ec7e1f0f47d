"""The buttons under an action's result: 撤销, the answers to a question, and its file."""

from io import BytesIO

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue

from dashboard.acting import Outcome, act, outcomes
from dashboard.forms import back
from dashboard.site import Problem
from function_calls.spec import call

blueprint = Blueprint("outcomes", __name__, url_prefix="/outcomes")

_GONE = "这一步隔得太久，或者已经处理过了，什么都没有改。"


@blueprint.post("/<key>/undo")
def undo(key: str) -> ResponseReturnValue:
    done = _shown(key)
    act(done.chat, call("undo", request_id=done.request_id, confirmed=True), done.sender, tell=done.tell)
    return back()


@blueprint.post("/<key>/answer")
def answer(key: str) -> ResponseReturnValue:
    asked, place = _shown(key), request.form.get("answer", -1, type=int)
    if not 0 <= place < len(asked.answers):
        raise Problem("没有这个选项。")
    outcomes().shown.forget(key)
    act(asked.chat, asked.answers[place][1], asked.sender, tell=asked.tell, notice=asked.notice)
    return back()


@blueprint.get("/<key>/file")
def file(key: str) -> ResponseReturnValue:
    if (found := outcomes().files.get(key)) is None:
        raise Problem("这个文件已经清理掉了，请再导出一次。", 404)
    return send_file(BytesIO(found.content), as_attachment=True, download_name=found.name)


def _shown(key: str) -> Outcome:
    if (outcome := outcomes().shown.get(key)) is None:
        raise Problem(_GONE, 404)
    return outcome
