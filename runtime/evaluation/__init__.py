"""Measures a configured model on labelled requests."""
