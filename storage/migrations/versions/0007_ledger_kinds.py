"""Loans, refunds, reimbursements and projects. An earlier entry has none of them, and keeps its meaning."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for name in ("kind", "party", "project"):
        op.add_column("ledger_entries", sa.Column(name, sa.Text()))
    op.add_column("ledger_entries", sa.Column("parent", BIG))
