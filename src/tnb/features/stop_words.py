"""Stop lists. The English one holds function words only.

Common lists also drop content words such as "interest" and "mine", which name Reuters topics.
"""

_ENGLISH = """
about above across after again against all along also although am among an and another any anyone
anything are aren around as at be because been before behind being below beside between beyond both
but by can cannot could couldn did didn do does doesn doing don down during each either else even
ever every few for from further had hadn has hasn have haven having he her here hers herself him
himself his how however if in into is isn it its itself just less ll many may me might more most
much must my myself neither no nor not now of off on once only onto or other others our ours
ourselves out over per re same several shall she should shouldn since so some someone something
still such than that the their theirs them themselves then there therefore these they this those
though through throughout thus to too toward towards under unless until up upon us ve very via was
wasn we were weren what whatever when where whereas whether which while who whom whose why will
with within without would wouldn yet you your yours yourself yourselves
"""


def stop_list(language: str) -> frozenset[str]:
    """Return the set of a language's stop words, which is empty if no list is known for it."""
    if language == "english":
        return frozenset(_ENGLISH.split())
    import stop_words

    if language not in stop_words.AVAILABLE_LANGUAGES:
        return frozenset()
    return frozenset(stop_words.get_stop_words(language))
