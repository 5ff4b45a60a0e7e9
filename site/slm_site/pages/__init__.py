"""Turn the model of the course into HTML."""
