"""WeChat's official bot, over Tencent's iLink API."""
