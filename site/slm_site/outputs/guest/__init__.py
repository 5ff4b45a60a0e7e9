"""The part of the build that runs inside Pyodide, and so imports nothing else of the builder."""
