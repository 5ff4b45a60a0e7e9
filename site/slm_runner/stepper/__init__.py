"""Records a run line by line, for Step through."""
