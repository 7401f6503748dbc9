"""What every game's rules are built on: a scene, commands, and one command in progress."""
