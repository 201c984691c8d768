"""What the Snakefile and its scripts call: the config, the jobs, the report."""
