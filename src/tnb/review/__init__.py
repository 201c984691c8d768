"""Reading a collection in a useful order: what comes next, what was decided, when to stop."""
