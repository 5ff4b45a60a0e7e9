"""What surrounds a learner's code as it runs: its terminal, its guard and Stop."""
