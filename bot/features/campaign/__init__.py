"""Between fights: the table and its party, checks, time, and prepared encounters."""
