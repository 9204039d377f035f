"""Built assets: the file format, the store that loads them, and what they become."""
