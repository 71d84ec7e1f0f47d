"""Shows which statements reach a database."""

from sqlalchemy import event


def statements_of(database):
    """A list that grows with each one. SQLite is asked itself, since prepared ones pass SQLAlchemy by."""
    seen = []
    if database.is_sqlite:
        database.close()
        event.listen(database.engine, "connect", lambda driver, _: driver.set_trace_callback(seen.append))
    else:
        event.listen(database.engine, "before_cursor_execute", lambda *call: seen.append(call[2]))
    return seen
