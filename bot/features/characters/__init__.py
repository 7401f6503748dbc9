"""Making, editing and seating characters."""
