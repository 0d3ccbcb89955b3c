"""Users: logging in, rosters and tokens."""
