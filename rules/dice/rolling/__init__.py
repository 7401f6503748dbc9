"""Rolling a command or a formula, and telling the result."""
