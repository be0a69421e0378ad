"""Other people's maps, and generated ones, as scenarios."""
