from typing import Any

from items.models import Item
from projects import rows
from projects.errors import NotFound, storable
from projects.models import Project


def find_item(project: Project, uid: str) -> Item:
    if storable(uid) and (found := rows.select(Item, "uid = %s AND project_id = %s", [uid, project.pk])):
        found[0].project = project
        return found[0]
    raise NotFound("There is no such item in this project.")


def shown(item: Item) -> dict[str, Any]:
    """What a labeler may see of an item."""
    return {"id": item.uid, "text": item.text, "context": item.context, "omitted": item.omitted}
