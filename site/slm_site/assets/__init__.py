"""All that pages share: scripts, Python, the books and their licences."""
