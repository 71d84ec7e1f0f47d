"""Ordinary WeChat, through the HTTP API of an agent-wechat server that the operator runs."""
