"""The exact test that a map is a symmetry. Every generator that the search uses has passed it."""

from vcdim.compiled.rows import PackedRows, stacked
from vcdim.core.arrays import Bools, Indices
from vcdim.search.shattering.instance import Instance


def is_symmetry(instance: Instance, images: Indices, flips: Bools | None = None) -> bool:
    """Say whether a permutation of the points maps the instance's distinct rows onto themselves.

    The images of the points in `flips` are complemented, which changes no shattered set.
    """
    columns = instance.by_point.take(images)
    if flips is not None and flips.any():
        columns = columns.packed().flipped(flips)
    together = stacked(
        [instance.by_hypothesis, columns.transpose()], isinstance(columns, PackedRows)
    )
    return len(together.first_rows()) == instance.hypotheses
