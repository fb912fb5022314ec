"""The oracle for the other dimensions: the definitions, with no code of vcdim's."""

from itertools import combinations, permutations


def _sizes(rows, arrange, wanted):
    """Give the most columns on which `wanted(traces, k)` holds."""
    width = len(next(iter(rows), ()))
    for k in range(min(width, len(rows)), 0, -1):
        for columns in arrange(range(width), k):
            if wanted({tuple(row[c] for c in columns) for row in rows}, k):
                return k
    return 0


def _flips(centre):
    return {(*centre[:i], 1 - bit, *centre[i + 1 :]) for i, bit in enumerate(centre)}


def ladder(rows):
    def wanted(traces, k):
        return all((1,) * i + (0,) * (k - i) in traces for i in range(1, k + 1))

    return _sizes(rows, permutations, wanted)


def co_matching(rows):
    return _sizes(rows, combinations, lambda traces, k: _flips((1,) * k) <= traces)


def star(rows):
    return _sizes(rows, combinations, lambda traces, _: any(_flips(t) <= traces for t in traces))


def _need(row, rows):
    for k in range(len(row) + 1):
        for columns in combinations(range(len(row)), k):
            if sum(all(other[c] == row[c] for c in columns) for other in rows) == 1:
                return k
    raise AssertionError("the rows must differ")


def teaching(rows):
    return max((_need(row, rows) for row in rows), default=0)


def recursive_teaching(rows):
    largest = 0
    while rows:
        needs = {row: _need(row, rows) for row in rows}
        largest = max(largest, min(needs.values()))
        rows = {row for row in rows if needs[row] > min(needs.values())}
    return largest


def itemset_patterns(baskets):
    """Give, for each set of items, which baskets hold it."""
    items = set().union(*baskets)
    itemsets = (set(s) for k in range(len(items) + 1) for s in combinations(items, k))
    return {tuple(int(itemset <= basket) for basket in baskets) for itemset in itemsets}


def d_index(baskets):
    """Give the most baskets, none inside another, that each have at least that many items."""
    return max(
        d
        for d in range(len(baskets) + 1)
        for some in combinations(baskets, d)
        if all(len(a) >= d for a in some) and not any(a <= b for a, b in permutations(some, 2))
    )


def largest_by_extension(rows, form):
    """Give `ladder`, `co_matching` or `star` of a matrix too large for those, by adding one column
    at a time for as long as each wanted pattern is in some row."""
    columns = [
        sum(1 << i for i, bit in enumerate(column) if bit) for column in zip(*rows, strict=True)
    ]

    def longest(with_all_ones, holders, columns):
        sizes = [len(holders)]
        for place, ones in enumerate(columns):
            if form == "ladder":
                new = [*(rows & ~ones for rows in holders), with_all_ones & ones]
            else:
                new = [*(rows & ones for rows in holders), with_all_ones & ~ones]
            if all(new) and (form != "star" or with_all_ones & ones):
                later = columns if form == "ladder" else columns[place + 1 :]
                sizes.append(longest(with_all_ones & ones, new, later))
        return max(sizes)

    every = (1 << len(rows)) - 1
    if form == "star":
        columns += [every & ~ones for ones in columns]
    return longest(every, [], columns)
