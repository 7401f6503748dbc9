"""What every game needs between and around its fights: gifts, awards, counters and loot."""
