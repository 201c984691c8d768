"""The review page: a local web server over `tnb.Review`, and the files that a browser loads.

`server` listens, `security` checks each request, and `app` hands it to one of the `routes`. These
work on the `session`, and answer with the JSON that `state` and `entries` build. The page itself
is in static/, where types.js describes that JSON.
"""
