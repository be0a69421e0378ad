"""Wars, and the troops that fight them."""
