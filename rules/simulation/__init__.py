"""Playing an encounter out many times, with the `apply` and the autopilot that real tables use."""
