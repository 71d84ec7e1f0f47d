"""Entries that are booked automatically, again and again."""
