"""What a sheet has in every game, and the stats line that writes it."""
