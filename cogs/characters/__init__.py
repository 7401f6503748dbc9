"""Characters, and what they own."""
