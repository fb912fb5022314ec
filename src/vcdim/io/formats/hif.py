"""The Hypergraph Interchange Format. The head and tail of an edge are one set."""

import json
from collections.abc import Hashable
from itertools import combinations

from vcdim.classes.matrices import from_sets
from vcdim.io import reading
from vcdim.io.options import as_kind
from vcdim.io.source_file import SourceFile

MOST_FACES = 5_000_000


def load(file: SourceFile) -> reading.Reading:
    try:
        content = json.loads(file.text)
    except json.JSONDecodeError as error:
        raise file.error(f"this is not JSON: {error.msg}.", f"line {error.lineno}") from None
    except RecursionError:
        raise file.error("the JSON is nested past the limit of about 1,000 levels.") from None
    if not isinstance(content, dict) or "incidences" not in content:
        raise file.error(
            'a JSON file must be in the HIF format, with a list of "incidences". Save a graph as '
            "GraphML, and a table as CSV."
        )

    def ids(part: str, key: str) -> list[Hashable]:
        values = [
            item.get(key) if isinstance(item, dict) else None for item in content.get(part) or []
        ]
        for i, value in enumerate(values):
            if type(value) not in (int, str):
                raise file.error(f'"{key}" must be text or an integer.', f"{part}[{i}]")
        return values

    nodes = ids("incidences", "node")
    sets: dict[Hashable, dict[Hashable, None]] = {edge: {} for edge in ids("edges", "edge")}
    for edge, node in zip(ids("incidences", "edge"), nodes, strict=True):
        sets.setdefault(edge, {})[node] = None
    nodes = ids("nodes", "node") + nodes
    if content.get("network-type") == "asc" and file.options.kind is None:
        count = sum(1 << min(len(face), 60) for face in sets.values())
        file.check_count(count, MOST_FACES, "faces", f"Pass {as_kind('sets')} for those listed.")
        simplices = [*sets.values(), *([node] for node in nodes)]
        faces = (f for s in simplices for size in range(len(s) + 1) for f in combinations(s, size))
        found = reading.family(
            "HIF", *from_sets(dict.fromkeys(map(frozenset, faces)).keys(), nodes)
        )
        return found.noting("a simplicial complex, with every face of its simplices")
    found = reading.family("HIF", *from_sets(sets, nodes))
    directed = content.get("network-type") == "directed"
    return found.noting("heads and tails merged") if directed else found
