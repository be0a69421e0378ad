"""`audit`: running the checks and the tricks of the bundled mod of that name."""
