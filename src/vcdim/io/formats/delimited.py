"""Plain text with a row on each line: CSV in any dialect, edge lists, and lists of items."""

import re

from vcdim.io.cell_values import are_distinct
from vcdim.io.source_file import SourceFile
from vcdim.io.splitting import FIRST_BLOCK, Dialect, split, split_top
from vcdim.io.table import SPACE, Table

_PREAMBLE = "^(sep=.|```.*)$"  # Excel's hint, and the fences of Markdown.
_COMMENT = r"^\s*([#%]|//|```|sep=.$)"
_SPACED_COMMENT = r"^\s*([#%]+|//)(\s|$)|^```"  # "# note", but not "#tag".
_REMARK = r"\s#(\s.*)?$"  # As in "1 2 # note".
_ATTRIBUTES = r"\s\{(['\"].*)?\}\s*$"  # As NetworkX writes them after an edge.
_DOUBLED = r"[^:|,;\s]+(::|\|\|)[^:|,;\s]+(\1|$)"  # As MovieLens' "1::2::5", or "a||b".
_SPMF_LINE = r"^@(CONVERTED_FROM\w*|ITEM=.*|[A-Z_]+=.*)$"  # As "@ITEM=1=tea".
_SPMF_MEASURES = r"\s#[A-Z]+:.*"  # As in "1 2 #SUP: 9".
_SPMF_UTILITIES = r"[\d ]+:[\d. -]+:[\d. -]+(:\d+)?"  # As "1 2:12:5 7".
_BRACKETED = r"\[[^\[\]]*\]|\([^()]*\)"  # As "[1, 2]" or "(1, 2)".
_NAMED_LIST = r"\S+:\s+[\[{][^\[\]{}]*[\]}]"  # As "a: [b, c]" or "a: {b, c}".
_STRAY_BRACE = r"(?m)^(?!\{[^{}]*\}\s*$).*[{}]"  # One that does not enclose a whole line.
_SPACED_PAIR = r"\d+[ \t]+\d+(\s|$)|\(.*\) \("  # As "1 2" or "(0, 1) (0, 2)".


def load(file: SourceFile) -> Table:
    """Split the text as is usual for the kind of file that it is read as."""
    top = file.text[: file.text.find(b"\n", FIRST_BLOCK) + 1 or None].decode().split("\n")
    lines = [line for line in top if line.strip(" \t,;") and not re.match(_SPACED_COMMENT, line)]
    if file.kind in ("sets", "adjacency"):
        table = split(file, _item_dialect(file, lines))
    elif file.kind in ("graph", "pairs"):
        table = split_top(file, _pair_dialect(file, lines))
    else:
        table = split_top(file, Dialect(_separator(file, _last(lines)), _PREAMBLE))
    if not len(table):
        raise file.error("the table is empty, or only comments. Check the step that made it.")
    return table


def _list_dialect(lines: list[str], separator: str, tagged: str, erase: list[str]) -> Dialect:
    """Leave out comments, and brackets that enclose every line. `tagged` spots a #name in use."""
    skip = _SPACED_COMMENT if re.search(tagged, "\n".join(lines), re.MULTILINE) else _COMMENT
    rows = [line.strip() for line in lines[:1000] if not re.match(skip, line)]
    if rows and all(re.fullmatch(_BRACKETED, row) for row in rows):
        erase = [*erase, r"^\s*[\[(]|[\])]\s*$"]
    return Dialect(separator, skip, "|".join([_REMARK, *erase]))


def _pair_dialect(file: SourceFile, lines: list[str]) -> Dialect:
    last = _last(lines)
    if file.options.separator or not all(re.match(_SPACED_PAIR, x) for x in last):
        separator = _separator(file, last)
    elif file.suffix == ".tsv" and "\t" in last[0]:
        separator = "\t"
    else:
        separator = SPACE
        if last[0].startswith("("):  # NetworkX writes a grid's vertices as (0, 1), with no quotes.
            file.text = re.sub(rb"\([^()\n]*\)", rb'"\g<0>"', file.text)
    tagged = rf"^[^#%\s,;]*#?\w*[ \t{re.escape(separator[0])}]+#\w"  # As "ann #cats".
    return _list_dialect(lines, separator, tagged, [_ATTRIBUTES])


def _item_dialect(file: SourceFile, lines: list[str]) -> Dialect:
    lines = [line for line in lines if not re.match(_SPMF_LINE, line)]
    text = re.sub(f"(?m){_COMMENT}.*|{_REMARK}|{_SPMF_MEASURES}", "", "\n".join(lines))
    rows = text.split("\n")[:1000]
    arrow = _arrow(rows) if file.kind == "adjacency" else None
    separator = file.options.separator or arrow or _item_separator(file, rows)
    erase = [_SPMF_MEASURES, r"^\s*(set\(\)|∅)\s*$"]
    if all(re.fullmatch(_SPMF_UTILITIES, row) for row in rows if row):
        erase.append(":.*")  # SPMF follows the items with their utilities.
    elif all(re.fullmatch(_NAMED_LIST, row) for row in rows if row):
        erase.append(r"[\[\]{}']")
    elif not re.search(_STRAY_BRACE, text):
        erase.append(r"^\s*\{|\}\s*$")
    if all(row.startswith(("- ", "* ", "• ")) for row in rows if row):
        erase.append("^. ")
    if re.match(r"[\[({]'", text):  # Python prints each word of a list or a set in quotes.
        erase.append("'")
    dialect = _list_dialect(lines, separator, r"\S[ \t,;]+#(?![A-Z]+:)\w", erase)
    return dialect._replace(skip=f"{dialect.skip}|{_SPMF_LINE}", blanks=file.kind == "sets")


def _arrow(rows: list[str]) -> str | None:
    """Find the mark that follows each vertex, as in "a: b, c" or "a -> b c"."""
    lists = [row for row in rows if not re.fullmatch(r"\w*", row)]
    for mark in ("->", "=>", "→", ":"):
        vertices = [row.partition(mark)[0] for row in lists]  # Those of GO:1 and GO:2 repeat.
        if lists and all(row.count(mark) == 1 for row in lists) and are_distinct(vertices):
            return mark
    return None


def _item_separator(file: SourceFile, rows: list[str]) -> str:
    text = "\n".join(rows)
    bare = re.sub(r'"[^"]*"', "", text)
    if all(row.count("\t") == 1 for row in rows if row):
        return "\t"
    if doubled := _doubled(rows):
        return doubled
    # Beside numbers, or after a name and a colon, any of the marks parts two items.
    loose = not re.search(r"[^\d\s,;{}()\[\]+-]", text) or re.match(r"[^\s,;]+:\s", text)
    if loose and (" " in text or len(set(",;\t").intersection(text)) > 1):
        file.text = file.text.translate(bytes.maketrans(b",;", b"  "))
        return SPACE
    if ";" in bare and all(row.count(",") == 1 for row in rows if row):  # As in "a,b;c;d".
        return ","
    if (commonest := max(",;\t", key=bare.count)) in bare:
        return commonest
    # Bars may also be inside every name, as in "gi|17 gi|4".
    barred = 3 * bare.count("|") > len(rows) and re.search(r"[^\W\d]", bare)
    if barred and not all("|" in word for word in bare.split()):
        return "|"
    # CSV quotes a basket of several items, and not one such as: oat milk.
    if " " in bare and not re.search(r'(?m)^"[^"]*,[^"]*"$', text):
        return SPACE
    return "," if "," in text else "|" if "|" in bare else SPACE


def _separator(file: SourceFile, lines: list[str]) -> str:
    if plain := file.options.separator or _doubled(lines):
        return plain
    import clevercsv

    marks = ["\t", ";", "|"] if file.options.decimal == "," else ["\t", ";", "|", ","]
    dialect = clevercsv.Detector().detect("\n".join(lines), delimiters=marks)
    return (dialect and dialect.delimiter) or SPACE


def _doubled(lines: list[str]) -> str | None:
    found = [re.match(_DOUBLED, line) for line in lines if line]
    return found[0][1] if found and found[0] and all(found) else None


def _last(lines: list[str]) -> list[str]:
    """Give a short sample that is past any title, without comments or NetworkX's {attributes}."""
    short = (line[:300] + line[max(300, len(line) - 300) :] for line in lines[-1000:])
    bare = (re.sub(r"^\s*[#%].*|\s#\s.*|\s\{.*", "", line).strip(" ") for line in short)
    return list(filter(None, bare))[-8:] or [""]
