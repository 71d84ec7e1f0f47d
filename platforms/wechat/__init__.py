"""WeChat, through a WeChatFerry server."""
