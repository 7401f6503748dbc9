"""Play-by-post: prose, plans and deadlines."""
