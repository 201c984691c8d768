"""From the results of trials to tables, claims and verdicts."""
