"""QQ and others, through a OneBot v11 implementation that dials the bot."""
