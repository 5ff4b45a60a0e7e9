"""Read the files under `content/` into a validated model of the course."""
