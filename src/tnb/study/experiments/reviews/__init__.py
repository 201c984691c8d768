"""Simulated reviews: finding, stopping, sorting and counting. Each module is one kind of job."""
