"""Takes a member's name off a group's ledger, and leaves every total and balance as it was."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count

from sqlalchemy import Text, cast, select

from services.erasure.rows import in_account
from services.ledger.book import Books
from services.ledger.book.splitting import split_all
from storage.database import Database
from storage.identity import Chat, Member
from storage.tables.ledger import EntryRow


def books_naming(database: Database, member: Member, names: set[str], groups: set[Chat]) -> set[Chat]:
    """By id, or in their own groups by one of their names."""
    by_name = select(EntryRow.book).where(EntryRow.book.in_(groups), EntryRow.party.in_(names))
    query = select(EntryRow.book, EntryRow.member_id, EntryRow.shares).where(
        in_account(EntryRow.book, member.account),
        (EntryRow.member_id == member.id) | cast(EntryRow.shares, Text).contains(member.id, autoescape=True),
        EntryRow.book != member.private_chat,
    )
    by_id = {book for book, payer, shares in database.rows(query) if member.id in (payer, *(shares or ()))}
    return by_id | {book for (book,) in database.rows(by_name)}


def take_name_off(
    database: Database,
    books: Books,
    book: Chat,
    member_id: str,
    names: Collection[str],
    present: Mapping[str, str],
) -> None:
    """In one transaction, or one member's balance could end up in two halves. `present` share what is unsplit."""
    with database.write() as session:
        # The nameless payer would count as one more head, so the assumed shares are written down first.
        unsplit = [entry for entry in books.shared(book) if not entry.shares]
        rows = session.scalars(select(EntryRow).filter_by(book=book)).all()
        by_id = {row.id: row for row in rows}
        for entry in split_all(unsplit, {e.member_id: e.member_name for e in unsplit} | dict(present)):
            by_id[entry.id].shares = {key: share._asdict() for key, share in entry.shares.items()}
        taken = {key for row in rows for key in (row.member_id, *(row.shares or ()))}
        taken |= {row.party for row in rows if row.party}
        number = next(n for n in count(1) if not taken & {f"erased-{n}", f"匿名成员{n}"})
        _hide_parties([row for row in rows if row.member_id == member_id])
        for row in rows:
            if row.party in names:
                _rename_party(row, f"匿名成员{number}")
            _rename(row, member_id, f"erased-{number}", f"匿名成员{number}")


def _hide_parties(rows: Sequence[EntryRow]) -> None:
    """Whom the member lent to, or who paid for them, is as much theirs as their name."""
    stand_ins: dict[str, str] = {}
    for row in rows:
        if row.party:
            _rename_party(row, stand_ins.setdefault(row.party, f"某人{len(stand_ins) + 1}"))


def _rename_party(row: EntryRow, new_name: str) -> None:
    assert row.party
    row.summary, row.party = row.summary.replace(row.party, new_name), new_name


def _rename(row: EntryRow, old_id: str, new_id: str, new_name: str) -> None:
    old_names = set()
    if row.member_id == old_id:
        old_names.add(row.member_name)
        row.member_id, row.member_name = new_id, new_name
    if row.shares and old_id in row.shares:
        old_names.add(row.shares[old_id]["name"])
        renamed = {new_id: row.shares[old_id] | {"name": new_name}}
        row.shares = {key: share for key, share in row.shares.items() if key != old_id} | renamed
    for name in filter(None, old_names):  # A repayment's summary names both sides.
        row.summary = row.summary.replace(name, new_name)
