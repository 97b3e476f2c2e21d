"""Search items' requests by words, or by likeness to one item."""

import heapq
import math
import re
from collections import defaultdict

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from items import near
from items.index import VECTOR
from items.models import Item

# Words in more items than this say little, and would cost too much to score.
_COMMON = 1500
_MAX_TERMS = 20
_SHORTLIST = 100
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
    """Return the items that share the most rare words with this one: TF-IDF, damped for length."""
    terms = _terms(item.text[:2000])
    terms = [term for term in terms if term in sorted(terms, key=len)[-_MAX_TERMS:]]
    lists = {term: _postings(item.project_id, [term]) for term in terms}
    common = [term for term in terms if len(lists[term]) == _COMMON]
    groups = [ids for ids in lists.values() if len(ids) < _COMMON]
    # Twins often share only everyday words, which are rare together.
    starts = range(0, max(len(common) - 2, bool(common)), 2)
    groups += [_postings(item.project_id, common[start : start + 4]) for start in starts]
    # Past this size, rarity is judged as if the project were no larger.
    size = Item.objects.filter(project=item.project_id)[: 2 * _COMMON].count()
    scores: dict[int, float] = defaultdict(float)
    for ids in groups:
        weight = math.log((size + 1) / (len(ids) + 0.5)) ** 2
        for item_id in ids:
            scores[item_id] += weight
    scores.pop(item.pk, None)
    shortlist = Item.objects.filter(pk__in=heapq.nlargest(_SHORTLIST, scores, key=scores.__getitem__))
    found = [other for other in shortlist.only("uid", "text", "hold", "project") if held or not other.hold]

    def unlikeness(other: Item) -> tuple[float, int]:
        return -scores[other.pk] / (3 + len(other.text) / max(len(item.text), 1)), other.pk

    return sorted(found, key=unlikeness)[:limit]


def near_duplicates(item: Item) -> list[Item]:
    own = set(near.words(item.text))
    return [
        other
        for other in similar(item, 20, held=True)
        if near.overlap(own, set(near.words(other.text))) >= near.THRESHOLD
    ]
