"""Playing many games at once."""
