from flask import Blueprint

blueprint = Blueprint("attendance", __name__, url_prefix="/attendance")


@blueprint.get("")
def show() -> str:
    return ""
