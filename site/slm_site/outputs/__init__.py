"""Run the course's Python in Pyodide at build time, and remember what it gave."""
