"""Search items' requests by words, or by likeness to one item."""

import math
import re
from collections import Counter
from difflib import SequenceMatcher

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from items import near
from items.index import VECTOR
from items.models import Item

# Words in more items than this say little, and would cost too much to score.
_COMMON = 1500
_MAX_TERMS = 20
_SHORTLIST = 150
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]")


def _terms(text: str) -> list[str]:
    """Only letters and digits reach the index, so a query has no syntax."""
    return list(dict.fromkeys(word[:100] for word in re.findall(r"[^\W_]+", text.lower())))


def _query(terms: list[str], prefix: bool) -> tuple[str, str]:
    """Return SQL for the ids of items with all of the terms, and its parameter."""
    if connection.vendor == "sqlite":
        match = " ".join(f'"{term}"' for term in terms) + "*" * prefix
        return "SELECT rowid FROM items_search WHERE items_search MATCH %s", match
    match = " & ".join(f"'{term}'" for term in terms) + ":*" * prefix
    return f"SELECT id FROM items_item WHERE {VECTOR} @@ to_tsquery('simple', %s)", match  # noqa: S608


def matching(items: QuerySet[Item], query: str) -> QuerySet[Item]:
    """Narrow to the items that hold every word of the query. The last may be unfinished."""
    terms = _terms(query)[:_MAX_TERMS]
    # The index can't cut scripts without spaces into words, so those are scanned for.
    for term in filter(_UNSPACED.search, terms):
        items = items.filter(text__icontains=term)
    if indexed := [term for term in terms if not _UNSPACED.search(term)]:
        sql, match = _query(indexed, prefix=len(indexed[-1]) > 1)
        return items.filter(pk__in=RawSQL(sql, [match]))  # noqa: S611
    return items if terms else items.filter(text__contains=query.strip())


def _postings(project_id: int, terms: list[str]) -> list[int]:
    sql, match = _query(terms, prefix=False)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            sql = sql.replace(
                "rowid FROM items_search", "i.id FROM items_search CROSS JOIN items_item i ON i.id = items_search.rowid"
            )
        cursor.execute(f"{sql} AND project_id = %s LIMIT {_COMMON}", [match, project_id])
        return [item_id for (item_id,) in cursor.fetchall()]


def similar(item: Item, limit: int = 5, held: bool = False) -> list[Item]:
    """Return the items that read most like this one. Rare words make a shortlist, and word order ranks it."""
    wording = near.words(item.text[:2000])
    terms = _terms(item.text[:2000])
    terms = [term for term in terms if term in sorted(terms, key=len)[-_MAX_TERMS:]]
    lists = {term: _postings(item.project_id, [term]) for term in terms}
    common = [term for term in terms if len(lists[term]) == _COMMON]
    groups = [ids for ids in lists.values() if len(ids) < _COMMON]
    # Twins often share only everyday words, which are rare together.
    groups += [
        _postings(item.project_id, common[start : start + 4])
        for start in range(0, max(len(common) - 2, bool(common)), 2)
    ]
    scores = Counter[int]()
    for ids in groups:
        weight = math.log(1 + 2 * _COMMON / (1 + len(ids)))
        for item_id in ids:
            scores[item_id] += weight  # type: ignore[assignment]
    del scores[item.pk]
    shortlist = Item.objects.filter(pk__in=[pk for pk, _ in scores.most_common(_SHORTLIST)])
    found = [other for other in shortlist.only("uid", "text", "hold", "project") if held or not other.hold]
    weights = {term: math.log(1 + 2 * _COMMON / (1 + len(ids))) for term, ids in lists.items()}

    def likeness(other: Item) -> tuple[float, int]:
        theirs = near.words(other.text[:2000])
        shared = sum(weights.get(word, 0) for word in set(theirs)) / (sum(weights.values()) or 1)
        return -(shared + SequenceMatcher(None, wording[:60], theirs[:60], autojunk=False).ratio()), other.pk

    return sorted(found, key=likeness)[:limit]


def near_duplicates(item: Item) -> list[Item]:
    own = set(near.words(item.text))
    return [
        other
        for other in similar(item, 20, held=True)
        if near.overlap(own, set(near.words(other.text))) >= near.THRESHOLD
    ]
