"""Puts the pages together, in the dashboard's style and with its form macros."""

from flask import Flask, Response, render_template
from werkzeug.exceptions import HTTPException

from runtime.logs import hide
from runtime.setup import pages
from runtime.setup.door import Door
from runtime.setup.wizard import Wizard

MAX_FORM = 64 * 2**10
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self'; "
    "img-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
_PROBLEMS = {
    401: "设置链接只能用一次。请回到第一次打开它的浏览器；或者在运行叮咛的窗口按 Ctrl-C，重新运行 setup，得到一个新链接。",
    403: "这个页面已经过期，请回到开头再试。",
    404: "没有这个页面。",
    405: "这个地址不能直接打开，请从页面上操作。",
    413: "填的内容太长了。",
}


def create_app(wizard: Wizard, door: Door) -> Flask:
    app = Flask("dashboard")  # By this name Flask finds the dashboard's templates and style sheet.
    app.config["MAX_CONTENT_LENGTH"] = MAX_FORM
    app.extensions["wizard"] = wizard
    app.jinja_env.filters["without_secrets"] = lambda text: hide(wizard.answers.secrets, text)
    door.install(app)
    app.register_blueprint(pages.blueprint)
    app.after_request(_add_headers)
    app.register_error_handler(HTTPException, _problem)
    return app


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _problem(error: HTTPException) -> tuple[str, int]:
    status = error.code or 500
    text = _PROBLEMS.get(status, "出错了，详情在运行叮咛的窗口里。")
    return render_template("setup/problem.html", text=text, status=status), status
