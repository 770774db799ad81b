"""The mathematics: NumPy and SciPy, no input or output."""

import numpy as np

# Freeing one large block raises glibc's dynamic thresholds (see mallopt), so that it keeps our
# short-lived arrays instead of faulting their pages in again: a third of the run time otherwise.
np.empty(2**21)
