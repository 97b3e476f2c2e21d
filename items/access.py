from typing import Any

from items.models import Item
from projects.errors import NotFound, storable
from projects.models import Project


def find_item(project: Project, uid: str) -> Item:
    if storable(uid) and (item := Item.objects.filter(project=project, uid=uid).first()):
        item.project = project
        return item
    raise NotFound("There is no such item in this project.")


def shown(item: Item) -> dict[str, Any]:
    """What a labeler may see of an item."""
    return {"id": item.uid, "text": item.text, "context": item.context, "omitted": item.omitted}
