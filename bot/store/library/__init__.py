"""What GMs save, and share with their co-GMs."""
