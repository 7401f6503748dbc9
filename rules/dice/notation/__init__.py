"""Reading dice from text."""
