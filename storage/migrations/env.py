"""Runs migrations inside the transaction that `storage.migrate` has opened, so they apply whole or not at all."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
