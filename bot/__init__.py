"""The application: client, command line, tables, storage and replies."""
