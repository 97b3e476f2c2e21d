"""Families and their splits. No database."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from items import near
from projects.chance import draw


@dataclass(slots=True)
class Unit:
    """An item as the split sees it. One that is not `included` still binds its family."""

    key: int
    text: str
    context: Sequence[str] = ()
    links: Sequence[int] = ()
    conversation: int | None = None
    split: str = ""
    included: bool = True
    stratum: tuple[str, str] = ("", "")
    like_excluded: bool = False


@dataclass
class Assignment:
    """By unit key. `splits` lacks the units in `left_out`, which gives a reason for each."""

    families: dict[int, int] = field(default_factory=dict)
    splits: dict[int, str] = field(default_factory=dict)
    left_out: dict[int, str] = field(default_factory=dict)


def families(units: Sequence[Unit]) -> list[list[Unit]]:
    """Join units by twin links, near-duplicate text and conversation."""
    # An erased item has no text, and must not be taken for every other erased item.
    groups = near.Index(unit.text or f"erased{unit.key}" for unit in units).group()
    position = {unit.key: index for index, unit in enumerate(units)}
    transcripts = {hash((*unit.context, unit.text)): index for index, unit in enumerate(units) if unit.text}
    conversations: dict[int, int] = {}
    for index, unit in enumerate(units):
        related = [position[key] for key in unit.links if key in position]
        if unit.conversation is not None:
            related.append(conversations.setdefault(unit.conversation, index))
        # A log with no conversation ids still shows that one item is an earlier turn of another.
        earlier = (hash(tuple(unit.context[:end])) for end in range(1, len(unit.context) + 1))
        related += [transcripts[opening] for opening in earlier if opening in transcripts]
        for other in related:
            groups.join(index, other)
    found = defaultdict(list)
    for unit, label in zip(units, groups.labels(), strict=True):
        found[label].append(unit)
    return list(found.values())


def assign(units: Sequence[Unit], test_share: float, seed: int) -> Assignment:
    result, fresh = Assignment(), []
    for family in families(units):
        if not (members := [unit for unit in family if unit.included]):
            continue
        result.families.update(dict.fromkeys((unit.key for unit in members), members[0].key))
        stored = {unit.split for unit in family} - {""}
        if "dev" in stored or any(unit.like_excluded for unit in family):
            for unit in members:
                if unit.split == "test":
                    result.left_out[unit.key] = "conflicting" if "dev" in stored else "like_excluded_file"
                else:
                    result.splits[unit.key] = "dev"
        elif stored:
            result.splits.update(dict.fromkeys((unit.key for unit in members), "test"))
        else:
            fresh.append(members)
    for members, split in _deal(fresh, test_share, seed, dither=any(unit.split for unit in units)):
        result.splits.update(dict.fromkeys((unit.key for unit in members), split))
    return result


def _deal(fresh: list[list[Unit]], share: float, seed: int, dither: bool) -> Iterable[tuple[list[Unit], str]]:
    """Give each family, largest first, to the side that keeps every stratum nearest to the share."""
    lots = [draw(seed, "split", *min((unit.text, *unit.context) for unit in members)) for members in fresh]
    surplus: dict[object, float] = defaultdict(float)
    if dither and lots:
        # Or a project frozen a few items at a time would round the same way every time.
        surplus["all"] = 1.5 * (draw(min(lots)) - 0.5) * (len(fresh) < 5)
    for _, _, index in sorted((-len(members), lots[index], index) for index, members in enumerate(fresh)):
        members = fresh[index]
        sizes = Counter[object](group for unit in members for group in ("all", unit.stratum[0], unit.stratum))
        pull = sum(
            (4 if group == "all" else 1) * size * (surplus[group] + size * (0.5 - share))
            for group, size in sizes.items()
        )
        to_test = share == 1 or (share > 0 and pull <= 0)
        for group, size in sizes.items():
            surplus[group] += size * (to_test - share)
        yield members, "test" if to_test else "dev"
