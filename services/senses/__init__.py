"""Turns pictures and voice into text."""


class Imperceptible(Exception):
    """No text could be had. The message tells the member why."""
