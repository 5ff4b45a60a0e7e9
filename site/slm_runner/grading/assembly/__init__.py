"""Programs put together from several files: a solution to show, and the script to download."""
