"""`vcdim learn --interactive`: a person labels the most telling points, and the rest follow."""

import csv
import sys
from contextlib import suppress
from pathlib import Path

from xopen import xopen

from vcdim.classes.protocol import HypothesisClass
from vcdim.cli.output import INTERRUPTED, say, say_json
from vcdim.core.errors import InputError, NotRealizable, TooLarge, Undecided
from vcdim.core.labels import WORDS
from vcdim.core.pool import Pool
from vcdim.core.text import counted, name_text
from vcdim.io.write import write_csv
from vcdim.online.learners.consistent import ConsistentLearner
from vcdim.online.learners.halving import Halving
from vcdim.online.learners.sampled_halving import SampledHalving

_COLUMNS = ["position", "point", "label", "source"]
_HELP = "Type 1 or 0 (or y or n); u undoes the last label, and q stops."
_SAMPLED = "Sampled votes choose the questions. What is forced is still decided exactly."
_COUNT_SECONDS = 3.0


def label(
    H: HypothesisClass,
    pool: Pool,
    reading: tuple[str, ...],
    output: str | None,
    json: bool,
    exact: bool,
    seed: int,
) -> int | None:
    """Ask for labels, and write all that are known to `output` or to standard output."""
    _tell(*reading)
    fresh = _learner(H, pool, exact, seed)
    typed = _typed_before(output, fresh) if output else {}
    if typed:
        _tell(f"Resuming {output}, with {counted(len(typed), 'typed label')}.")
    _save_typed(output, pool, typed)  # If the file cannot be written, say so before any typing.
    status = None
    try:
        _ask(fresh, typed, output)
    except KeyboardInterrupt:
        status = INTERRUPTED
        _tell("")

    labels = [None if y < 0 else y for y in _taught(fresh, typed).forced_labels().tolist()]
    sources = ["open" if y is None else "forced" for y in labels]
    for position in typed:
        sources[position] = "typed"
    if output or not json:
        rows = zip(range(len(pool)), pool, labels, sources, strict=True)
        write_csv(output or sys.stdout, _COLUMNS, rows)
    counts = {source: sources.count(source) for source in ("typed", "forced", "open")}
    summary = "Labels: " + ", ".join(f"{count:,} {source}" for source, count in counts.items())
    if json:
        say_json({"read": reading, **counts, "labels": labels})
    elif output:
        again = " Run the same command to go on." if counts["open"] else ""
        say(f"{summary}. Saved in {output}.{again}")
    else:
        _tell(f"{summary}.")
    return status


def _learner(H: HypothesisClass, pool: Pool, exact: bool, seed: int) -> ConsistentLearner:
    """Count the votes if that is wanted and keeps no one waiting; otherwise sample them."""
    if exact:
        with suppress(TooLarge, Undecided):
            return Halving(H, pool, time_limit=_COUNT_SECONDS)
    _tell(_SAMPLED)
    return SampledHalving(H, pool, seed)


def _ask(fresh: ConsistentLearner, typed: dict[int, int], output: str | None) -> None:
    """Add to `typed` until every label is forced or the person stops, saving after each answer."""
    learner = _taught(fresh, typed)
    _tell(_HELP)
    while (position := learner.next_position()) is not None:
        left = f" ({words} left)" if (words := learner.patterns_left()) else ""
        _tell(
            f"Question {len(typed) + 1}{left}. Label of {name_text(fresh.pool[position])}? ", end=""
        )
        try:
            line = sys.stdin.readline()
        except UnicodeError:
            line = "?"
        answer = line.strip().lower()
        if not (line and sys.stdin.isatty()):
            _tell("")
        if not line or answer in ("q", "quit"):
            return
        if answer in WORDS:
            typed[position] = WORDS[answer]
            _save_typed(output, fresh.pool, typed)
            learner.learn_at(position, typed[position])
        elif answer in ("u", "undo") and typed:
            typed.popitem()
            _save_typed(output, fresh.pool, typed)
            learner = _taught(fresh, typed)
        else:
            _tell(_HELP)


def _tell(*lines: str, end: str = "\n") -> None:
    say(*lines, end=end, file=sys.stderr)


def _taught(fresh: ConsistentLearner, typed: dict[int, int]) -> ConsistentLearner:
    learner = fresh.copy()
    for position, answer in typed.items():
        learner.learn_at(position, answer)
    return learner


def _save_typed(output: str | None, pool: Pool, typed: dict[int, int]) -> None:
    if output:
        write_csv(output, _COLUMNS, [(at, pool[at], y, "typed") for at, y in typed.items()])


def _typed_before(output: str, fresh: ConsistentLearner) -> dict[int, int]:
    """Read the typed labels of an earlier run. Any other file is refused, and so left alone."""
    if not Path(output).is_file():
        return {}
    advice = "Choose another name for --output."
    try:
        with xopen(output, "rt", threads=0, encoding="utf-8-sig", newline="") as stream:
            header, *rows = list(csv.reader(stream)) or [_COLUMNS]
    except (OSError, EOFError, UnicodeError, csv.Error) as error:
        raise InputError(f"{output}: cannot resume from this file: {error}. {advice}") from None
    if header != _COLUMNS:
        raise InputError(f"{output} exists, and holds no labels from --interactive. {advice}")
    typed = {}
    for line, row in enumerate(rows, 2):
        if row and row[-1] != "forced" and row[-2:] != ["", "open"]:
            position = int(row[0]) if row[0].isdecimal() and len(row[0]) < 19 else len(fresh.pool)
            known = len(row) == 4 and position < len(fresh.pool)
            point = fresh.pool[position] if known else None
            names = str(point), f"'{point}", name_text(point)  # `write_csv` guards with a quote.
            if not known or row[1] not in names or row[2] not in WORDS:
                raise InputError(f"{output}, line {line}: this is no label for this pool. {advice}")
            typed[position] = WORDS[row[2]]
    try:
        _taught(fresh, typed)
    except NotRealizable:
        raise NotRealizable(f"{output}: no member gives the labels typed there. {advice}") from None
    return typed
