"""From `conditions.csv` to tables. The `fit_*` jobs add PyMC posteriors."""
