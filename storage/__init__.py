"""Tables, migrations, and the inbox and outbox queues."""
