"""A WeCom AI bot, over its WebSocket."""
