"""What a GM prepares."""
