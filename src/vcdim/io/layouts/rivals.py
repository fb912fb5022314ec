"""Which other readings a table fits, beside the one that its name or its user asks for."""

import re
from collections.abc import Callable

import polars as pl

from vcdim.io import cell_values as cell
from vcdim.io.options import MEANINGS, Kind, kinds_advice
from vcdim.io.table import SPACE, Table

# Headings under which both columns are known to hold vertices of one kind.
_ONE_KIND = re.compile(
    r"(?i)\w\d?,\w\d?|.*(sender|parent|child|follow|friend|citing|cited|caller|ego|left|first|boss"
    r"|manager|neighbo|node|vertex|source|target|from|src).*"
)


def refuse_rivals(table: Table, kind: Kind, settle: str, doubt: str = "") -> None:
    """Stop if another kind fits, or if there is a `doubt`. `settle` keeps the table to `kind`."""
    rivals = [rival for rival, fits in _RIVALS[kind].items() if fits(table)]
    if kind != "pairs" and re.match(rb"% ?bip\s", table.file.start):
        rivals, doubt = ["pairs"], "KONECT numbers both sides of a bipartite graph from 1"
    if rivals or doubt:
        cause = doubt or f"{table.shown(0)} can be read in more than one way"
        others = f" {kinds_advice(*rivals)}" if rivals else ""
        raise table.error(0, f"{cause}.{others} If each row {MEANINGS[kind]}, {settle}.")


def _first_two(table: Table) -> tuple[pl.Series, pl.Series]:
    """Give the first columns after the index, as integers if both are."""
    left, right = table.column(table.index), table.column(table.index + 1)
    if left.dtype.is_integer() and right.dtype.is_integer():
        return left, right
    texts = cell.as_text(left), cell.as_text(right)
    left, right = (text.cast(pl.Int64, strict=False) for text in texts)
    return texts if left.has_nulls() or right.has_nulls() else (left, right)


def _is_sorted_by_set(left: pl.Series, right: pl.Series) -> bool:
    """Whoever sorts edges or 2-sets puts the smaller number first, or lists both orders."""
    in_order = left.is_sorted() or cell.as_text(left[:1000]).is_sorted()
    mixed = in_order and left.dtype.is_integer() and (left < right).any() and (left > right).any()
    return mixed and left.mean() != right.mean()


def _are_one_kind(left: pl.Series, right: pl.Series) -> bool:
    """Only by chance would two kinds be about as many, or pairs of them come in both orders."""
    pairs = pl.DataFrame({"a": left, "b": right}).cast(pl.Int64).filter(pl.col("a") != pl.col("b"))
    fewer, more = sorted(pairs.max().row(0))
    if fewer > 20 and 20 * fewer >= 19 * more:
        return True
    some = pairs.gather_every(len(pairs) // 1000 + 1)
    turned = pairs.join(some, left_on=["a", "b"], right_on=["b", "a"], how="semi").n_unique()
    chance = len(some) * len(pairs) / (left.n_unique() * right.n_unique())
    return turned > 3 * chance + 4


def _merges_two_kinds(table: Table) -> bool:
    """Users and films may both be numbered from 1, and a graph would merge them."""
    if not all(map(cell.is_integer, table.sampled(table.index))):
        return False
    left, right = _first_two(table)
    one, two = (re.sub("(?i)[ _.]?id$", "", table.title(table.index + i)).lower() for i in (0, 1))
    if one != "0":
        # As in "user1,user2" or "old_city,new_city".
        alike = one[:4] == two[:4] or one[-4:] == two[-4:] or one[:-1] == two[:-1]
        apart = not (alike or _ONE_KIND.fullmatch(f"{one},{two}"))
    else:
        stars = set(table.sampled(table.index + 2))
        rated = len(stars) > 1 and all(re.fullmatch(r"(\d|10)(\.[05])?", x) for x in stars)
        loops = (left == right).any()  # As if some user rated themselves.
        apart = table.separator in ("::", "||") or (rated and loops)
        arcs = table.options.directed is not None or table.file.says_directed()
        if not (apart or arcs) and len(table) > 7 and _is_sorted_by_set(left, right):
            fewer, more = sorted([left.n_unique(), right.n_unique()])
            apart = (loops or 3 * fewer <= 2 * more) and not _are_one_kind(left, right)
    return apart and left.is_in(right.unique().implode()).any()


def _lists_neighbours(table: Table) -> bool:
    """Spot "a: b c", and lines that each start with a new vertex and go on with known ones."""
    start = table.index
    tails, heads = table.sampled(start), table.sampled(start + 1)
    if all(text.endswith(":") for text in tails) and not any(text.endswith(":") for text in heads):
        return True
    pads = {"", "0", "-1"} - set(tails)
    rows = [[x for x in row[start:] if x not in pads] for row in table.sample]
    if not any(table.sampled(start + 2)):  # One cell may hold them all.
        rows = [row[:1] + re.findall(r"[^,; \[\]{}']+", " ".join(row[1:])) for row in rows]
    if max(map(len, rows)) < 3 or not all(map(cell.are_distinct, [tails, *rows])):
        return False
    # A third cell may as well be a weight, so then each neighbour needs a line of its own.
    own_lines = int(table.filled().min() == start + 3)
    known = pl.concat(cell.as_text(table.column(start + i)) for i in range(2 - own_lines))
    return pl.Series([x for row in rows for x in row[2 - own_lines :]]).is_in(known.implode()).all()


def _is_long_table(table: Table) -> bool:
    """In place of sets, spot a set's name that comes again with each of its items."""
    width, (top, *below) = table.width - table.index, (row[table.index :] for row in table.sample)
    if len(table) < 3 + (not table.header) or width < 2:
        return False
    # Below a header, a set's name may stand only beside its first item.
    start = 1 if table.header else 0
    if (table.from_column(start).filled() != table.width - start).any():
        return False
    left, right = _first_two(table)
    lists = any(re.search("[,;|]", row[1]) for row in below)
    if left.is_unique().all() and (lists or right.is_unique().all()):
        return False
    fresh = table.separator != SPACE and set(top).isdisjoint(x for row in below for x in row)
    headings = table.header or (top if fresh and all(map(cell.is_word, top)) else [])
    # Items are written alike in every place, as are headings such as "item1,item2".
    forms = [set(map(_form, column)) for column in zip(*below, strict=False)]
    unlike = all(len(form) == 1 for form in forms) and forms != forms[:1] * len(forms)
    twice = not all(map(cell.are_distinct, below))  # No set has an item twice.
    if len(set(map(cell.stem, headings[table.index :]))) > 1 or (width <= 4 and (unlike or twice)):
        return True
    if table.separator in ("::", "||") and not table.options.separator:
        return True
    if width > 2:
        return any(cell.is_fraction(x) or cell.is_date(x) for row in below for x in row[2:])
    if right.is_in(left.implode()).any():
        return _is_sorted_by_set(left, right)
    # Sets of two draw both items from one stock, but a few of them may keep two apart by chance.
    ordered = (left < right).all() or (left > right).all()
    ranges_meet = left.sort()[-1] >= right.sort()[0] and right.sort()[-1] >= left.sort()[0]
    again = 2 * len(set(map(tuple, [top, *below]))) - left[:200].n_unique() - right[:200].n_unique()
    by_chance = table.separator == SPACE and again <= (8 if ordered else 4)
    return not (by_chance or (ordered and ranges_meet and left.dtype.is_integer()))


def _form(text: str) -> str:
    """Give "0" for 17, "0.0" for 4.5, "u0" for u12, and nothing for a word."""
    return re.sub(r"\d+", "0", text.lstrip("+-")) if re.search(r"\d", text) else ""


def _are_ratings(table: Table) -> bool:
    """Spot "user, film, stars": numbers come again in each column, but no pair of them does."""
    if not 2 <= table.width - table.index <= 4:
        return False
    sets, *others = (table[1:].sampled(i) for i in range(table.index, table.width))
    if not all(map(cell.is_integer, sets)) or cell.are_distinct(sets):
        return False
    in_order = sets == sorted(sets, key=float)  # Then a time, or a second id, may come between.
    items = [column for column in others[: 1 + in_order] if all(map(cell.is_integer, column))]
    long = len(sets) > 4 if in_order else len(sets) > 6 and len({*sets, *others[0]}) > 5
    return long and any(cell.are_distinct(list(zip(sets, x, strict=True))) for x in items)


def _lists_items(table: Table) -> bool:
    """Spot a set's name, once, and then all of its items in one cell."""
    sets, items, third = (table.sampled(table.index + i) for i in range(3))
    lists = sum(bool(re.search("[,;|]", text)) for text in items)
    return len(sets) > 3 and cell.are_distinct(sets) and not third and lists > 1


_RIVALS: dict[Kind, dict[Kind, Callable[[Table], bool]]] = {
    "graph": {"adjacency": _lists_neighbours, "pairs": _merges_two_kinds},
    "sets": {"pairs": _is_long_table},
    "matrix": {"pairs": _are_ratings},
    "pairs": {"sets": _lists_items},
}
