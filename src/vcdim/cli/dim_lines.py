"""The answer of `vcdim dim` for several classes: a line for each, or a count by dimension."""

from collections import Counter

import numpy as np

import vcdim
from vcdim.cli.dim_answer import answer_json, say_answer
from vcdim.cli.dim_options import DimOptions
from vcdim.cli.output import say, say_json
from vcdim.cli.source import Loaded
from vcdim.core.bounds import Bounds
from vcdim.core.text import json_text, names_text, span_text
from vcdim.io.read import origin_of
from vcdim.scan import Outcome, Solved

_MOST_TEMPLATES = 50_000
_MARK = "<mark>"  # Stands for the two parts of a line that differ among graphs with one outcome.


class Lines:
    """Prints and counts the results as they come."""

    def __init__(self, options: DimOptions) -> None:
        self._options = options
        self._shown = not options.summary or options.only_at_least is not None
        self._counts = Counter[tuple[int | float, int | float]]()
        self._examples: dict[tuple[int | float, int | float], str] = {}
        self._templates: dict[tuple[str, Outcome], list[str]] = {}

    def add(self, loaded: Loaded, result: Bounds, interrupted: bool) -> None:
        """Take the result for one class. Bounds that leave a hit possible are shown."""
        H, options = loaded.hypotheses, self._options
        self._count(
            (result.lower, result.upper), 1, H.graph6 or (H.origin.file if H.origin else repr(H))
        )
        if not self._shown or result.upper < (options.only_at_least or -1):
            return
        if options.json:
            say_answer(loaded, result, options, interrupted)
        else:
            d_index = () if H.d_index is None else (f"d-index: {H.d_index}",)
            say(self._text(result, (*d_index, *(loaded.reading or [repr(H)])), H.graph6))

    def add_batch(self, batch: Solved) -> None:
        """Take the results for a batch of small graphs."""
        names = batch.graphs.graph6
        found = np.unique(batch.dimensions, return_index=True, return_counts=True)
        for d, first, count in np.transpose(found).tolist():
            self._count((d, d), count, names[first])
        hits = np.flatnonzero(batch.dimensions >= (self._options.only_at_least or 0))
        if not self._shown or not len(hits):
            return
        if self._options.json:  # Of graph6's characters, JSON escapes only this one.
            names = "\n".join(names).replace("\\", "\\\\").split("\n")
        which, start = batch.which[hits].tolist(), batch.graphs.first_line
        templates = {i: self._template(batch, batch.outcomes[i]) for i in set(which)}
        parts = zip(hits.tolist(), map(templates.__getitem__, which), strict=True)
        say("\n".join([f"{a}{start + i}{b}{names[i]}{c}" for i, (a, b, c) in parts]))

    def finish(self, whole: bool) -> None:
        """Print the summary, if it is asked for. It is not `whole` if Ctrl-C ended the scan."""
        if not self._options.summary:
            return
        counts = {span_text(*bounds): count for bounds, count in sorted(self._counts.items())}
        examples = {span_text(*bounds): name for bounds, name in sorted(self._examples.items())}
        total = self._counts.total()
        if self._options.json:
            say_json({"classes": total, "counts": counts, "examples": examples, "finished": whole})
            return
        quantity = "Littlestone dimension" if self._options.littlestone else "VC dimension"
        for span, count in counts.items():
            say(f"{quantity} {span}: {count:,}, such as {examples[span]}")
        say(f"{'In all' if whole else 'Before the scan was stopped'}: {total:,}")

    def _count(self, bounds: tuple[int | float, int | float], count: int, example: str) -> None:
        self._counts[bounds] += count
        self._examples.setdefault(bounds, example)

    def _text(self, result: Bounds, reading: tuple[str, ...], graph6: str | None) -> str:
        witness = () if self._options.littlestone else (f"witness: {names_text(result.witness)}",)
        return "\t".join((result.headline, *witness, *reading, *filter(None, [graph6])))

    def _template(self, batch: Solved, outcome: Outcome) -> list[str]:
        """Give a line's text before its line number, between that and its graph6, and after."""
        graphs = batch.graphs
        if (key := (graphs.file, outcome)) not in self._templates:
            if len(self._templates) > _MOST_TEMPLATES:
                self._templates.clear()
            order, arcs, hypotheses, _ = outcome
            phrases, result = graphs.phrases(_MARK, arcs), outcome.bounds
            reading = (str(origin_of(graphs.file, phrases, hypotheses, order, graphs.options)),)
            if self._options.json:
                most = vcdim.sauer_shelah(order, result.upper)
                sizes = {"hypotheses": hypotheses, "points": order, "sauer_shelah": most}
                own = {"read": reading, "graph6": _MARK}
                line = json_text(answer_json(result, self._options) | sizes | own)
            else:
                line = self._text(result, reading, _MARK)
            self._templates[key] = line.rsplit(_MARK, 2)
        return self._templates[key]
