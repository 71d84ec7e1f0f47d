"""Clock-in."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "attendance_days",
        sa.Column("chat", sa.Text(), nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Text(), nullable=False),
        sa.Column("zone", sa.Text(), nullable=False),
        sa.Column("in_at", BIG),
        sa.Column("out_at", BIG),
        sa.Column("in_mark", sa.Text(), nullable=False),
        sa.Column("out_mark", sa.Text(), nullable=False),
        sa.Column("morning", sa.Text(), nullable=False),
        sa.Column("afternoon", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("earlier", sa.JSON(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("chat", "day", "member_id", name=op.f("pk_attendance_days")),
    )
    op.create_index(
        op.f("ix_attendance_days_chat_member_id_day"), "attendance_days", ["chat", "member_id", "day"]
    )
    op.create_table(
        "attendance_members",
        sa.Column("chat", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("since", sa.Text(), nullable=False),
        sa.Column("listed", sa.Boolean()),
        sa.PrimaryKeyConstraint("chat", "member_id", name=op.f("pk_attendance_members")),
    )
