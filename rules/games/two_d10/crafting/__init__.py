"""Making and enchanting things."""
