"""Dated shifts and rosters, leave by kind and in hours, overtime, and the log of corrections."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def upgrade() -> None:
    for name in ("morning_kind", "afternoon_kind"):
        op.add_column("attendance_days", sa.Column(name, sa.Text(), nullable=False, server_default=""))
    op.create_table(
        "attendance_terms",
        *_texts("chat", "topic", "since", "member_id", "value"),
        sa.PrimaryKeyConstraint("chat", "topic", "since", "member_id", name=op.f("pk_attendance_terms")),
    )
    op.create_table(
        "attendance_stretches",
        sa.Column("id", BIG, nullable=False),
        *_texts("chat", "day", "member_id", "purpose", "kind", "note"),
        sa.Column("start", BIG),
        sa.Column("minutes", BIG, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_attendance_stretches")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_attendance_stretches_chat_day"), "attendance_stretches", ["chat", "day"])
    op.create_table(
        "attendance_log",
        sa.Column("id", BIG, nullable=False),
        *_texts("chat", "day", "member_id", "action", "detail", "by_id", "by_name"),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_attendance_log")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_attendance_log_chat_day"), "attendance_log", ["chat", "day"])
    op.create_table(
        "attendance_presence",
        *_texts("chat", "member_id", "seen"),
        sa.Column("gaps", sa.JSON(none_as_null=True)),
        sa.PrimaryKeyConstraint("chat", "member_id", name=op.f("pk_attendance_presence")),
    )
