"""Work fragments."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "fragments",
        sa.Column("id", BIG, nullable=False),
        sa.Column("chat", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Text(), nullable=False),
        sa.Column("member_name", sa.Text(), nullable=False),
        sa.Column("number", BIG, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("due_first", sa.Date()),
        sa.Column("due_last", sa.Date()),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_fragments")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_fragments_chat_day"), "fragments", ["chat", "day"])
    op.create_index(
        op.f("ix_fragments_chat_member_id_number"), "fragments", ["chat", "member_id", "number"], unique=True
    )
