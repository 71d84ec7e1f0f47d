"""Feishu and Lark, over the long connection."""
