"""The daemon: settings, workers, senders, the alarm clock, and the commands."""
