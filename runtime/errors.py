"""The operator's mistakes."""


class UsageError(Exception):
    """Ends the command with status 2 and this text, without a traceback."""
