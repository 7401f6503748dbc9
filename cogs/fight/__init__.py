"""Running an encounter."""
