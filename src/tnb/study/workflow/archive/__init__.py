"""The archive of a build: one zip, from which a stranger can rebuild its tables.

`planning` decides what goes in, and `writing` is the job that packs it. The README and the script
that rebuilds are in workflow/archive/.
"""

ARCHIVE_FILE = "archive.zip"

# The folders at the top of the zip.
RESULTS = "results"
SOFTWARE = "software"
STUDY = "study"
