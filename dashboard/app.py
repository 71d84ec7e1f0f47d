"""Puts the pages together, and serves them."""

import pkgutil
import secrets
import threading
from datetime import datetime, timedelta
from importlib import import_module

from flask import Flask, Response, render_template
from loguru import logger
from sqlalchemy.exc import OperationalError
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from dashboard import pages
from dashboard.acting import Outcomes
from dashboard.choosing import month_after
from dashboard.forms import Once, back_url
from dashboard.guard import Guard
from dashboard.names import chat_name, member_name
from dashboard.nav import menu, menu_tabs
from dashboard.paging import page_url, url_with
from dashboard.settings import DashboardSettings
from dashboard.site import Problem, Site
from services.feeds import without_keys

MAX_UPLOAD = 51 * 2**20

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
_PROBLEMS = {
    400: "请求有误，请刷新页面再试。",
    403: "表单已过期，请刷新页面再试。",
    404: "没有这个页面，或者这条记录已经清理掉了。",
    405: "这个地址不能直接打开，请从页面上操作。",
    413: "文件太大了，最多 50 MB。",
    503: "数据库暂时不可用，恢复后请再试。",
}


def create_app(site: Site, token: str) -> Flask:
    app = Flask(__name__)
    app.extensions["dingning"] = site
    app.extensions["outcomes"] = outcomes = Outcomes()
    app.config.update(
        SECRET_KEY=secrets.token_bytes(32),  # A restart ends every login.
        SESSION_COOKIE_NAME="dingning",
        SESSION_COOKIE_SAMESITE="Strict",
        PERMANENT_SESSION_LIFETIME=timedelta(hours=12),
        MAX_CONTENT_LENGTH=MAX_UPLOAD,
    )
    Guard(token).install(app)
    Once().install(app)
    for module in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."):
        blueprint = getattr(import_module(module.name), "blueprint", None)
        if blueprint and blueprint.name not in app.blueprints:
            app.register_blueprint(blueprint)

    def local(moment: datetime | None) -> str:
        return f"{moment.astimezone(site.services.settings.timezone):%Y-%m-%d %H:%M:%S}" if moment else "—"

    app.jinja_env.filters.update(
        local=local, chat_name=chat_name, member_name=member_name, without_keys=without_keys
    )
    app.jinja_env.globals.update(
        bot_name=site.services.settings.name,
        page_url=page_url,
        url_with=url_with,
        month_after=month_after,
        menu=menu,
        menu_tabs=menu_tabs,
        back_url=back_url,
        outcome_of=outcomes.shown.get,
    )
    app.after_request(_add_headers)
    app.register_error_handler(HTTPException, lambda error: _problem(error.code))
    app.register_error_handler(Problem, lambda error: _problem(error.status, str(error)))
    app.register_error_handler(OperationalError, lambda error: _problem(503))
    return app


def serve(site: Site, settings: DashboardSettings) -> None:
    """Start listening, or raise `OSError`. The threads end with the process."""
    app = create_app(site, settings.token.get_secret_value())
    try:
        server = create_server(app, listen=settings.listen, max_request_body_size=2 * MAX_UPLOAD, ident="")
    except ValueError as error:
        raise OSError(str(error)) from None
    site.services.feeds.address = settings.address
    threading.Thread(target=server.run, name="dashboard", daemon=True).start()
    logger.info("The dashboard is at http://{}", settings.listen)


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _problem(status: int, text: str = "") -> tuple[str, int]:
    text = text or _PROBLEMS.get(status, "出错了，详情见日志。")
    return render_template("problem.html", problem=text), status
