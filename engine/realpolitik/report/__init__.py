"""Chronicles and tables, for people."""
