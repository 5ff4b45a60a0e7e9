"""From a file to its sentences."""
