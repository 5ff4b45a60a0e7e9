"""The fast tables behind `NgramModel`."""
