"""Replaying a search through labelled rows, to see how much reading it would have saved."""

from tnb.review.simulation.search import Simulation, simulate

__all__ = ["Simulation", "simulate"]
