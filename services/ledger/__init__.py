"""Ledgers: keeping, parsing, importing and classifying entries."""
