"""Find the items that nearly duplicate a row of another, unscrubbed, dataset. No database."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from deid.spans import PLACEHOLDER
from items import near

# The other file still has the values, and an email or a hostname is several words.
_WORDS_PER_PLACEHOLDER = 6


def resembling(texts: Sequence[str], others: Iterable[str]) -> set[int]:
    """Return the indexes of the scrubbed texts that are near-duplicates of any of the others."""
    words = [frozenset(near.words(PLACEHOLDER.sub(" ", text))) for text in texts]
    allowances = [_WORDS_PER_PLACEHOLDER * len(PLACEHOLDER.findall(text)) for text in texts]
    frequency = Counter(word for own in words for word in own)
    # A match lacks at most a fifth of a text's words, so it has one of any fifth-plus-one of them: take the rarest.
    postings: dict[str, set[int]] = defaultdict(set)
    for index, own in enumerate(words):
        for word in sorted(own, key=frequency.__getitem__)[: len(own) // 5 + 1]:
            postings[word].add(index)
    found: set[int] = set()
    for other in others:
        theirs = set(near.words(PLACEHOLDER.sub(" ", other)))
        for index in set().union(*(postings.get(word, ()) for word in theirs)) - found:
            shared = len(words[index] & theirs)
            unexplained = max(0, len(theirs) - shared - allowances[index])
            if shared >= near.THRESHOLD * (len(words[index]) + unexplained) - 1e-9:
                found.add(index)
    return found
