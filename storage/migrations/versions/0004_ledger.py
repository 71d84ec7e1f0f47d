"""Ledger entries and import batches."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "ledger_batches",
        sa.Column("id", BIG, nullable=False),
        sa.Column("book", sa.Text(), nullable=False),
        sa.Column("file_name", sa.Text(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("published", sa.Boolean(), nullable=False),
        sa.Column("report", sa.JSON()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ledger_batches")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_ledger_batches_book"), "ledger_batches", ["book"])
    op.create_table(
        "ledger_entries",
        sa.Column("id", BIG, nullable=False),
        sa.Column("book", sa.Text(), nullable=False),
        sa.Column("number", BIG, nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("fen", BIG, nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("category", sa.Text()),
        sa.Column("category_source", sa.Text()),
        sa.Column("member_id", sa.Text(), nullable=False),
        sa.Column("member_name", sa.Text(), nullable=False),
        sa.Column("shares", sa.JSON()),
        sa.Column("batch_id", BIG),
        sa.Column("import_key", sa.Text()),
        sa.Column("imported", sa.JSON()),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ledger_entries")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_ledger_entries_batch_id"), "ledger_entries", ["batch_id"])
    op.create_index(op.f("ix_ledger_entries_book_day"), "ledger_entries", ["book", "day"])
    op.create_index(op.f("ix_ledger_entries_book_number"), "ledger_entries", ["book", "number"])
