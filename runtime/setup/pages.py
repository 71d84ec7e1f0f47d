"""One page for each step."""

from collections.abc import Callable
from typing import Any

import segno
from flask import Blueprint, Response, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from platforms.ilink import login
from runtime.setup.answers import SHORTEST_PASSWORD
from runtime.setup.fields import Setback, boxes, shown
from runtime.setup.guides import GUIDES
from runtime.setup.providers import PROVIDERS
from runtime.setup.wizard import Run, Wizard

blueprint = Blueprint(
    "setup", __name__, template_folder="templates", static_folder="static", static_url_path="/own"
)
_WHILE_RUNNING = ("progress", "code", "number", "take_back")
_WITHOUT_ACCOUNT = ("choose", "account")


def _wizard() -> Wizard:
    wizard: Wizard = current_app.extensions["wizard"]
    return wizard


def _redirect_to(page: str, **values: Any) -> ResponseReturnValue:
    return redirect(url_for(f"setup.{page}", **values), 303)


@blueprint.before_request
def _keep_in_step() -> ResponseReturnValue | None:
    wizard, page = _wizard(), str(request.endpoint).removeprefix("setup.")
    if page == "static":
        return None
    if wizard.run:
        return None if page in _WHILE_RUNNING else _redirect_to("progress")
    if page not in _WITHOUT_ACCOUNT and not wizard.answers.guide:
        return _redirect_to("choose")
    return _redirect_to("review") if page in _WHILE_RUNNING else None


def _step(page: str, act: Callable[[], None], then: str, **context: Any) -> ResponseReturnValue:
    setback = None
    if request.method == "POST":
        try:
            act()
            return _redirect_to(then)
        except Setback as error:
            setback = error
    wizard = _wizard()
    context |= {"wizard": wizard, "answers": wizard.answers, "setback": setback}
    return render_template(f"setup/{page}.html", **context), 422 if setback else 200


@blueprint.get("/")
def choose() -> ResponseReturnValue:
    return render_template("setup/choose.html", guides=GUIDES.values(), answers=_wizard().answers)


@blueprint.route("/account/<platform>", methods=["GET", "POST"])
def account(platform: str) -> ResponseReturnValue:
    answers, guide = _wizard().answers, GUIDES.get(platform) or abort(404)
    known = answers.known_account(guide)
    values = {
        box.name: "" if box.is_secret else request.form.get(box.name, shown(known, box.name))
        for box in boxes(guide.model, guide.labels)
    }
    return _step(
        "account",
        lambda: answers.take_account(guide, request.form),
        "model",
        guide=guide,
        known=known,
        values=values,
        asks=boxes(guide.model, guide.asks),
        advanced=boxes(guide.model, guide.advanced),
    )


@blueprint.route("/model", methods=["GET", "POST"])
def model() -> ResponseReturnValue:
    answers = _wizard().answers

    def act() -> None:
        if "skip" in request.form:
            answers.model = None
        else:
            answers.take_model(request.form)

    return _step("model", act, "dashboard", providers={key: each.title for key, each in PROVIDERS.items()})


@blueprint.route("/dashboard", methods=["GET", "POST"])
def dashboard() -> ResponseReturnValue:
    answers = _wizard().answers

    def act() -> None:
        if "skip" in request.form:
            answers.dashboard = None
        else:
            answers.take_dashboard(request.form)

    return _step("dashboard", act, "review", shortest=SHORTEST_PASSWORD)


@blueprint.route("/review", methods=["GET", "POST"])
def review() -> ResponseReturnValue:
    wizard = _wizard()
    chosen = wizard.answers.account or abort(404)
    return _step("review", lambda: wizard.start(chosen.id), "progress")


@blueprint.get("/progress")
def progress() -> ResponseReturnValue:
    wizard = _wizard()
    wizard.tend()
    with wizard.lock:
        if (run := wizard.run) is None:
            return _redirect_to("review")
        return render_template(
            "setup/progress.html", wizard=wizard, guide=wizard.answers.guide, **_facts(run)
        )


def _facts(run: Run) -> dict[str, Any]:
    services, settings = run.daemon.bot.services, run.daemon.bot.settings
    reminder, prompt = run.first_reminder.look(), login.prompts.get(run.account)
    roster = services.directory.roster(reminder.chat) if reminder else None
    return {
        "run": run,
        "settings": settings,
        "link": run.link,
        "prompt": prompt,
        "prompt_stamp": hash(
            prompt
        ),  # A new code needs a new address, or the browser would keep the old one.
        "is_bound": bool(services.access.admins(run.account)),
        "code": run.codes.get(run.account) if services.access.awaits_binding(run.account) else None,
        "has_group": any(
            chat.account == run.account and services.access.allows(chat)
            for chat in services.directory.groups()
        ),
        "reminder": reminder,
        "group_title": roster.title if roster else "",
    }


@blueprint.get("/code.svg")
def code() -> ResponseReturnValue:
    run = _wizard().run or abort(404)
    prompt = login.prompts.get(run.account) or abort(404)
    picture = segno.make_qr(prompt.link).svg_inline(light="#fff", omitsize=True)
    return Response(
        picture.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"'), mimetype="image/svg+xml"
    )


@blueprint.post("/number")
def number() -> ResponseReturnValue:
    if run := _wizard().run:
        login.give_number(run.account, request.form.get("number", "").strip())
    return _redirect_to("progress")


@blueprint.post("/take-back")
def take_back() -> ResponseReturnValue:
    wizard = _wizard()
    wizard.take_back()
    return _redirect_to("account", platform=(wizard.answers.guide or abort(404)).platform)
