"""The chances of a roll, and how lucky recorded dice were."""
