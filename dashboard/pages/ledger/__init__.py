"""The ledger's pages. Each but the list of books has its book in its address, and a browser is never given one unasked."""

from flask import g, render_template, url_for

from dashboard.forms import back_url
from dashboard.pages.ledger import entries, exports, imports
from dashboard.pages.ledger.viewing import blueprint
from dashboard.site import Problem

for _part in (entries, exports, imports):
    blueprint.register_blueprint(_part.blueprint)


@blueprint.errorhandler(Problem)
def _problem(error: Problem) -> tuple[str, int]:
    book = g.get("book")
    back = back_url(book.url() if book else url_for("ledger.show"))
    return render_template("ledger/problem.html", problem=str(error), book=book, back=back), error.status
