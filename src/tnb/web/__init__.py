"""The review page: routes over `tnb.Review`, and the files that a browser loads."""
