"""A Chinese page for every error, also for those that the server meets before Flask does."""

from typing import Any

from flask import Flask, render_template
from sqlalchemy.exc import OperationalError
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask
from werkzeug.exceptions import HTTPException

from dashboard.site import Problem

_TEXTS = {
    400: "请求有误，请返回再试。",
    403: "这个页面放得太久，过期了，刚才那一步没有做。请返回再试。",
    404: "没有这个页面，或者这条记录已经清理掉了。",
    405: "这个地址不能直接打开，请从页面上操作。",
    413: "文件或内容太大了，没有收下。文件最多 50 MB。",
    431: "网址太长了，请返回再试。",
    503: "数据库暂时不可用，恢复后请再试。原因可以在「概览」里看到。",
}
_UNFORESEEN = "抱歉，这边出错了。请返回，看看刚才那一步办成了没有。原因已经记在日志里。"


def install_problems(app: Flask) -> None:
    app.register_error_handler(HTTPException, lambda error: _page(error.code))
    app.register_error_handler(Problem, lambda error: _page(error.status, str(error)))
    app.register_error_handler(OperationalError, lambda error: _page(503))


def channel_for(app: Flask, headers: dict[str, str]) -> type[HTTPChannel]:
    """Waitress answers a huge or malformed request by itself, in English."""

    class Refusal(ErrorTask):
        def execute(self) -> None:
            refused: Any = self.request  # Its stubs mistake it for its error.
            error, sent = refused.error, refused.headers
            # What is too big to read is told by its length, so that the page leads back as Flask's own does.
            seen = {"CONTENT_LENGTH": str(2**40), "CONTENT_TYPE": "multipart/form-data; boundary=x"}
            seen |= {f"HTTP_{name}": sent[name] for name in ("HOST", "REFERER") if name in sent}
            with app.test_request_context(method="POST", environ_overrides=seen):
                body = _page(error.code, bare=True)[0].encode()
            self.status = f"{error.code} {error.reason}"
            self.response_headers = [("Content-Type", "text/html; charset=utf-8"), *headers.items()]
            self.set_close_on_finish()
            self.content_length = len(body)
            self.write(body)

    class Channel(HTTPChannel):
        error_task_class = Refusal

    return Channel


def _page(status: int, text: str = "", *, bare: bool = False) -> tuple[str, int]:
    text = text or _TEXTS.get(status, _UNFORESEEN)
    return render_template("problem.html", problem=text, bare=bare), status
