"""Pictures of the table. Each loads its drawing library late and runs off the event loop."""
