"""Users' own tables and folders: read as people save them, and written back whole."""
