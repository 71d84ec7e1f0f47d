"""Repeats that take turns."""
