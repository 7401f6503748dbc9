"""What the bot says, as plain data: text, cards and controls."""
