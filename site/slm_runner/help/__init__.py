"""Turns an error into a learner's own lines and a true sentence of help."""
