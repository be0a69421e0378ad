"""`why`: one turn, or why never."""
