"""What lands offer, demand and promise each other."""
