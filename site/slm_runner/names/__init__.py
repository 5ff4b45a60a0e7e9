"""Which names code reads and binds, and so which cells depend on which."""
