"""Everything that only the workflow uses."""

# The topic under which the tables give the mean of all topics.
AVERAGE = "(average)"
