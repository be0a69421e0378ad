"""The search for loopholes: short runs of legal orders that bring a sure gain."""
