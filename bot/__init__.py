"""The application: client, command line, tables, storage and replies."""

import rules  # noqa: F401  (it installs the table of moves)
