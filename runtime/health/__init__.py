"""Watching a running daemon, and telling the operator what is wrong with one."""
