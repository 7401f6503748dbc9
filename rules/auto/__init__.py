"""Play without a person: plans at a table, and whole fights in the simulator."""
