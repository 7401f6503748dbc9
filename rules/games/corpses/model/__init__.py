"""What there is: the state, a sheet, commands and events."""
