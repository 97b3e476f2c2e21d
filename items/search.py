"""Search items' requests by words, or by likeness to one item."""

import heapq
import math
import re
from collections import Counter, defaultdict
from functools import lru_cache
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.functions import Left

from deid.spans import PLACEHOLDER
from items import index, near
from items.models import Item
from projects import rows

# Words in more items than this say little, and would cost too much to score.
_COMMON = 750
_ENOUGH_RARE = 5
_SAMPLE, _SURE_IN_SAMPLE = 10_000, 10
_MAX_TERMS = 20
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]")


def _terms(text: str) -> list[str]:
    """Only letters and digits reach the index, so a query has no syntax."""
    return list(dict.fromkeys(word[:100] for word in re.findall(r"[^\W_]+", text.lower())))


def matching(items: QuerySet[Item], project_id: int, query: str) -> QuerySet[Item]:
    """Narrow to the items that hold every word of the query. The last may be unfinished."""
    terms = _terms(query)[:_MAX_TERMS]
    # The index can't cut scripts without spaces into words, so those are scanned for.
    for term in filter(_UNSPACED.search, terms):
        items = items.filter(text__icontains=term)
    if indexed := [term for term in terms if not _UNSPACED.search(term)]:
        sql, params = index.holding(project_id, indexed, prefix=len(indexed[-1]) > 1)
        return items.filter(pk__in=RawSQL(sql, params))  # noqa: S611
    return items if terms else items.filter(text__contains=query.strip())


@lru_cache(maxsize=64)
def _common_words(project_id: int, canary: UUID) -> set[str]:
    """The words known to be common in a project, at first from a sample. Looking one up costs more than all others."""
    stride = (rows.values("SELECT MAX(id) FROM items_item", [])[0][0] or 0) // _SAMPLE
    if stride < 2:
        return set()
    sample = Item.objects.filter(pk__in=range(1, stride * _SAMPLE, stride)).values_list("project", Left("text", 2000))
    counts = Counter(term for project, text in sample if project == project_id for term in _terms(text))
    return {term for term, count in counts.items() if count >= max(_SURE_IN_SAMPLE, 1.5 * _COMMON / stride)}


def similar(item: Item, limit: int = 5, held: bool = False) -> list[Item]:
    """Return the items that share the most rare words with this one: TF-IDF, damped for length."""
    terms, known = _terms(PLACEHOLDER.sub(" ", item.text[:2000])), _common_words(item.project_id, item.project.canary)
    rare = sorted((term for term in terms if term not in known), key=len)[-_MAX_TERMS:]
    lists = index.postings(item.project_id, [[term] for term in rare], _COMMON)
    known.update(term for term, ids in zip(rare, lists, strict=True) if len(ids) == _COMMON)
    lists = [ids for ids in lists if len(ids) < _COMMON]
    if sum(len(ids) > 1 for ids in lists) < _ENOUGH_RARE and (common := [term for term in terms if term in known][:8]):
        # Twins often share only everyday words, which are rare together.
        runs = [common[start : start + 4] for start in range(0, max(len(common) - 2, 1), 2)]
        lists += index.postings(item.project_id, runs, _COMMON)
    # Past this size, rarity is judged as if the project were no larger.
    sql = "SELECT COUNT(*) FROM (SELECT 1 FROM items_item WHERE project_id = %s LIMIT %s) AS counted"
    size = 4 * _COMMON if known else rows.values(sql, [item.project_id, 4 * _COMMON])[0][0]
    scores: dict[int, float] = defaultdict(float)
    for ids in lists:
        weight = math.log((size + 1) / (len(ids) + 0.5)) ** 2
        for item_id in ids:
            scores[item_id] += weight
    scores.pop(item.pk, None)
    shortlist = [0, *heapq.nlargest(30 + limit, scores, key=scores.__getitem__)]
    found = rows.select(Item, f"id IN ({', '.join(['%s'] * len(shortlist))})", shortlist)

    def unlikeness(other: Item) -> tuple[float, int]:
        return -scores[other.pk] / (3 + len(other.text) / max(len(item.text), 1)), other.pk

    return sorted((other for other in found if held or not other.hold), key=unlikeness)[:limit]


def near_duplicates(item: Item) -> list[Item]:
    own = set(near.words(item.text))
    return [
        other
        for other in similar(item, 20, held=True)
        if near.overlap(own, set(near.words(other.text))) >= near.THRESHOLD
    ]
