"""Building the bundled maps from Natural Earth."""
