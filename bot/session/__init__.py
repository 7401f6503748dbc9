"""One transaction at a table: who may do what, giving commands, concluding and saving."""
