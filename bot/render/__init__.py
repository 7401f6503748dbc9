"""Cards as pages for one reader."""
