"""`colt list`, `colt show` and `colt registry check`."""
