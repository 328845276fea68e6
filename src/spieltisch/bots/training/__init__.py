"""Learning by self-play, in NumPy alone. Each game brings its own `Course`."""
