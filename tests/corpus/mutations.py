"""Seeded damage to a JSON document."""

from copy import deepcopy

ODD_VALUES = (
    *(None, True, False, 0, -1, 2.5, 1e308, 2**63),
    *("", " ", "7", "null", "array", "object", "{", "{}", "#", "#/paths", "/{a}{b}", "猫\n'\\"),
    *([], [None], [[]], ["a", 1], [{}], {}, {"": {}}, {"a": None}, {"$ref": "#"}, {"$ref": 1}),
)


def damaged(document, random, edits=3):
    """A copy in which some nodes were dropped, retyped, renamed, swapped or repeated."""
    document = deepcopy(document)
    for _ in range(edits):
        places = list(_places(document))
        if not places:
            break
        (holder, key), (other, other_key) = random.choice(places), random.choice(places)
        mine, theirs = deepcopy(holder[key]), deepcopy(other[other_key])
        match random.choice(("drop", "retype", "retype", "rename", "swap", "graft")):
            case "drop":
                del holder[key]
            case "retype":
                holder[key] = deepcopy(random.choice(ODD_VALUES))
            case "swap":
                holder[key], other[other_key] = theirs, mine
            case "rename" if isinstance(holder, dict):
                holder[str(random.choice((other_key, *ODD_VALUES)))] = holder.pop(key)
            case "graft" if isinstance(holder, dict):
                holder[str(other_key)] = theirs
            case _:
                holder.append(mine)
    return document


def _places(node):
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _places(node[key])
