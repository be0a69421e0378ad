"""A reader for each format of map. Each fills a draft."""
