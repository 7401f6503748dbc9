"""Play-by-post."""
