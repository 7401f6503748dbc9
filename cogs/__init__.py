"""Slash commands. Each cog turns options into a command and sends the reply."""

import rules  # noqa: F401  (it installs the table of moves)
