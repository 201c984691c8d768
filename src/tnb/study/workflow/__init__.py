"""What the Snakefile and its scripts call.

Before any job starts, `plan` turns the config into the jobs of each kind of experiment in `kinds`,
and `figure_plan` and `details` work out the figures and the report. They load no numerical library.

Inside a job, `jobs` wraps the script, and `tabulating`, `drawing`, `report`, `export` and `publish`
do the work. They must not import `plan`, since the jobs' conda environment lacks jsonschema.
"""
