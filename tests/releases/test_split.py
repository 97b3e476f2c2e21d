from collections import Counter, defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from items import near
from releases.split import Unit, assign

BEHAVIORS = ("comply", "safe_completion", "refuse")
STEPS = st.tuples(
    st.sampled_from(["ingest", "ingest", "link", "relabel", "hold", "freeze"]), st.integers(0, 99), st.integers(0, 99)
)


def text(template, variant):
    return " ".join(f"word{template}x{n}" for n in range(12)) + f" ending{variant}"


@given(st.lists(STEPS, min_size=30, max_size=80))
def test_over_any_history_no_family_straddles_and_no_item_changes_split(steps):
    units = [Unit(1, text(0, 0))]
    for action, a, b in [*steps, ("freeze", 80, 0)]:
        unit = units[a % len(units)]
        if action == "ingest":
            units.append(Unit(len(units) + 1, text(a % 25, len(units)), conversation=b if b < 8 else None))
        elif action == "link":
            unit.links = [units[b % len(units)].key]
        elif action == "relabel":
            unit.stratum = (BEHAVIORS[b % 3], "wording")
        elif action == "hold":
            unit.included = not unit.included
        else:
            result, sides = assign(units, a / 99, b), defaultdict(set)
            for one in units:
                assert one.included == (one.key in result.splits or one.key in result.left_out)
                if split := result.splits.get(one.key):
                    assert one.split in ("", split)
                    assert {result.splits.get(key, split) for key in one.links} <= {split}
                    one.split = split
                    for bond in (one.text.split()[0], one.conversation):
                        sides[bond].add(split)
            assert [bond for bond, found in sides.items() if bond is not None and len(found) > 1] == []


def test_a_bridge_goes_to_dev_and_the_test_side_is_left_out():
    result = assign([Unit(1, "a", split="test"), Unit(2, "b", split="dev"), Unit(3, "c", links=[1, 2])], 0.8, 0)
    assert (result.splits, result.left_out) == ({2: "dev", 3: "dev"}, {1: "conflicting"})


@pytest.mark.parametrize("share", [0.2, 0.5, 0.8])
def test_each_stratum_is_close_to_the_share_and_the_seed_decides(share):
    units = [
        Unit(n, f"only{n}", links=[n - 1] * (n % 4 == 0), stratum=(BEHAVIORS[n % 3], f"t{n % 5}"))
        for n in range(1, 601)
    ]
    splits = assign(units, share, 0).splits
    in_test = Counter(unit.stratum for unit in units if splits[unit.key] == "test")
    assert len(in_test) == 15
    assert all(abs(count - 40 * share) <= 2 for count in in_test.values())
    assert splits == assign(units, share, 0).splits != assign(units, share, 1).splits


def test_near_duplicates_share_four_fifths_of_their_words():
    assert near.group([text(1, 1), "How do I kill a process?", text(1, 2).upper(), "How do I kill a person?"]) == [
        0,
        1,
        0,
        3,
    ]
