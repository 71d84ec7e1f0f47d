"""Puts the pages together, and serves them."""

import secrets
import threading
from datetime import datetime
from typing import Any

from flask import Flask, Response
from loguru import logger
from waitress.server import BaseWSGIServer, create_server

from chinese.wording import WEEKDAY_NAMES
from dashboard.acting import Outcomes
from dashboard.choosing import month_after
from dashboard.forms import Once, back_url
from dashboard.guard import Guard
from dashboard.names import chat_name, member_name
from dashboard.nav import menu, menu_tabs
from dashboard.pages import attendance, calendar_feed, health, ledger, outcomes, reports
from dashboard.pages.chats import listing as chats
from dashboard.pages.chats import settings as chat_settings
from dashboard.pages.overview import backup, status
from dashboard.pages.planning import agenda, lists, reminders, tasks
from dashboard.pages.traffic import deliveries, requests, trial
from dashboard.paging import page_url, url_with
from dashboard.problems import channel_for, install_problems
from dashboard.settings import DashboardSettings
from dashboard.site import Site
from dashboard.titles import Titles
from services.feeds import without_keys

MAX_UPLOAD = 51 * 2**20

_PAGES = (
    status,
    backup,
    reminders,
    tasks,
    lists,
    agenda,
    chats,
    chat_settings,
    attendance,
    reports,
    ledger,
    deliveries,
    requests,
    trial,
    outcomes,
    calendar_feed,
    health,
)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def create_app(site: Site, token: str) -> Flask:
    app = Flask(__name__)
    app.extensions["dingning"] = site
    app.extensions["outcomes"] = kept = Outcomes()
    app.config.update(
        SECRET_KEY=secrets.token_bytes(32),  # A restart ends every login.
        SESSION_COOKIE_NAME="dingning",
        SESSION_COOKIE_SAMESITE="Strict",
        MAX_CONTENT_LENGTH=MAX_UPLOAD,
    )
    Guard(token).install(app)
    Once().install(app)
    for page in _PAGES:
        app.register_blueprint(page.blueprint)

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
        weekday_names=WEEKDAY_NAMES,
        menu=menu,
        menu_tabs=menu_tabs,
        back_url=back_url,
        outcome_of=kept.shown.get,
    )
    app.after_request(_add_headers)
    install_problems(app)
    return app


def serve(site: Site, settings: DashboardSettings) -> None:
    """Start listening, or raise `OSError`. The threads end with the process."""
    app = create_app(site, settings.token.get_secret_value())
    listeners: dict[int, Any] = {}
    try:
        server = create_server(
            app, listeners, listen=settings.listen, max_request_body_size=2 * MAX_UPLOAD, ident=""
        )
    except ValueError as error:
        raise OSError(str(error)) from None
    for listener in listeners.values():
        if isinstance(listener, BaseWSGIServer):
            listener.channel_class = channel_for(app, _HEADERS)
    site.services.feeds.address = settings.address
    threading.Thread(target=server.run, name="dashboard", daemon=True).start()
    threading.Thread(target=Titles(site.services.directory).run, name="titles", daemon=True).start()
    logger.info("The dashboard is at http://{}", settings.listen)


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
