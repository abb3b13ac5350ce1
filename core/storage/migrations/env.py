"""Alembic's entry point, run on the connection that `core.storage.database` hands over."""

from alembic import context

context.configure(**context.config.attributes, render_as_batch=True)
context.run_migrations()
