"""Birthdays and anniversaries, with their advance notices."""
