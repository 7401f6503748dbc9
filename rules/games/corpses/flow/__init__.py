"""How it runs: commands in, questions and offers out."""
