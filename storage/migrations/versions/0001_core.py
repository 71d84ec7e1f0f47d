"""The queues, preferences, follow-up topics, token counts and reminders."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "inbox",
        sa.Column("id", BIG, nullable=False),
        sa.Column("chat", sa.Text(), nullable=False),
        sa.Column("message_id", sa.Text(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=False),
        sa.Column("message", sa.JSON(), nullable=False),
        sa.Column("received_at", sa.DateTime(), nullable=False),
        sa.Column("attempts", BIG, nullable=False),
        sa.Column("calls", sa.JSON(), nullable=False),
        sa.Column("finished_at", sa.DateTime()),
        sa.Column("route", sa.Text()),
        sa.Column("reply", sa.Text()),
        sa.Column("steps", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_inbox")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_inbox_chat_message_id"), "inbox", ["chat", "message_id"], unique=True)
    op.create_index(op.f("ix_inbox_chat_sender_id"), "inbox", ["chat", "sender", "id"])
    op.create_index(op.f("ix_inbox_finished_at"), "inbox", ["finished_at"])
    op.create_table(
        "outbox",
        sa.Column("id", BIG, nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("chat", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at_list", sa.Text(), nullable=False),
        sa.Column("addressee", sa.Text(), nullable=False),
        sa.Column("merge", sa.Text()),
        sa.Column("priority", BIG, nullable=False),
        sa.Column("request_id", BIG),
        sa.Column("reminder_id", BIG),
        sa.Column("due_at", sa.DateTime()),
        sa.Column("zone", sa.Text()),
        sa.Column("queued_at", sa.DateTime(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("key", sa.Text()),
        sa.Column("failures", BIG, nullable=False),
        sa.Column("unknowns", BIG, nullable=False),
        sa.Column("settled_at", sa.DateTime()),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_outbox")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_outbox_account_state_priority_id"), "outbox", ["account", "state", "priority", "id"]
    )
    op.create_index(op.f("ix_outbox_chat_state_priority_id"), "outbox", ["chat", "state", "priority", "id"])
    op.create_index(op.f("ix_outbox_reminder_id"), "outbox", ["reminder_id"])
    op.create_index(op.f("ix_outbox_request_id"), "outbox", ["request_id"])
    op.create_table(
        "preferences",
        sa.Column("section", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("section", "owner", name=op.f("pk_preferences")),
    )
    op.create_table(
        "topics",
        sa.Column("chat", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.Column("raised_at", sa.DateTime(), nullable=False),
        sa.Column("open_until", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("chat", "member_id", "kind", name=op.f("pk_topics")),
    )
    op.create_table(
        "token_use",
        sa.Column("chat", sa.Text(), nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("tokens", BIG, nullable=False),
        sa.PrimaryKeyConstraint("chat", "day", name=op.f("pk_token_use")),
    )
    op.create_table(
        "reminders",
        sa.Column("id", BIG, nullable=False),
        sa.Column("chat", sa.Text(), nullable=False),
        sa.Column("number", BIG, nullable=False),
        sa.Column("creator", sa.Text(), nullable=False),
        sa.Column("creator_name", sa.Text(), nullable=False),
        sa.Column("targets", sa.JSON(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.Column("schedule", sa.JSON(), nullable=False),
        sa.Column("zone", sa.Text(), nullable=False),
        sa.Column("insistence", sa.JSON()),
        sa.Column("call", sa.JSON()),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("next_at", sa.DateTime()),
        sa.Column("settled_until", sa.DateTime(), nullable=False),
        sa.Column("fired", BIG, nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_reminders")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_reminders_chat_number"), "reminders", ["chat", "number"])
    op.create_index(op.f("ix_reminders_creator_number"), "reminders", ["creator", "number"])
    op.create_index(op.f("ix_reminders_creator_state"), "reminders", ["creator", "state"])
    op.create_index(op.f("ix_reminders_next_at"), "reminders", ["next_at"])
    op.create_table(
        "nags",
        sa.Column("reminder_id", BIG, autoincrement=False, nullable=False),
        sa.Column("waiting", sa.JSON(), nullable=False),
        sa.Column("repeats", BIG, nullable=False),
        sa.Column("every_s", BIG, nullable=False),
        sa.Column("next_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("reminder_id", name=op.f("pk_nags")),
    )
    op.create_index(op.f("ix_nags_next_at"), "nags", ["next_at"])
