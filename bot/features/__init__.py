"""What people do with the bot, by feature."""
