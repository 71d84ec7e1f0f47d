"""An outgoing message may be a file."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("file_name", sa.Text(), nullable=True))
    op.add_column("outbox", sa.Column("file_optional", sa.Boolean(), nullable=True))
    op.add_column("outbox", sa.Column("file_content", sa.LargeBinary(), nullable=True))
