"""The tables, one module per feature. They hold plain columns and JSON; the owner of a type converts it."""
