"""`/help`: one game's pages, and finding the paragraph that answers a question."""
