"""What every game needs between and around its fights: purses, counters, notes, gifts and loot."""
