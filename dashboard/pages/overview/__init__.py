"""The first page: whether the bot is well, what to do if it is not, and its backup."""
