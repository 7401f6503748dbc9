"""Slash commands. Each cog turns options into a command and sends the reply."""
