"""A DingTalk app's bot, in Stream mode."""
