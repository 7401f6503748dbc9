"""What a GM prepares: templates, packs and random tables."""
