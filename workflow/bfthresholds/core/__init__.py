"""The mathematics: NumPy and SciPy, no input or output."""
