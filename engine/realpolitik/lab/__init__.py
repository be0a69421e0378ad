"""Questions that take more than one plain game to answer."""
