"""What `python build.py` does in a checkout: set up, build, serve, test and benchmark."""
