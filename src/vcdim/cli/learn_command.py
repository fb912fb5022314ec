"""`vcdim learn`: an online learner's game, beside its bounds."""

from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from textwrap import indent
from typing import Annotated, Any, Literal

from cyclopts import Parameter

import vcdim
from vcdim.cli.common_options import (
    Json,
    Labels,
    Plot,
    Positive,
    Workers,
    check_outputs,
    parameter,
    refuse_idle,
)
from vcdim.cli.output import INTERRUPTED, say, say_json
from vcdim.cli.source import ClassName, Source
from vcdim.core.bounds import Interrupted
from vcdim.core.clock import limited, now, off_clock, share, unlimited
from vcdim.core.errors import InputError, OutOfTime
from vcdim.core.text import counted, name_text
from vcdim.report.saving import save_plot

_CHAIN_SECONDS = 2.0
_LEADERS = 5
_GRACE_SECONDS = 0.2  # So that a game that takes all the time still gets the quick bounds.
_NO_ROUNDS = {"rounds": 0, "mistakes": 0, "bound": None, "finished": False}
_NO_GAME = "The learner was stopped before it was ready, so no round was played or saved."

LearnerName = Literal["halving", "sampled-halving", "weighted-majority", "soa", "perceptron"]


def run(
    name: ClassName = None,
    /,
    *,
    source: Source = Source(),
    labels: Labels = None,
    positive: Positive = None,
    learner: Annotated[LearnerName, Parameter(help="Who predicts.")] = "halving",
    order: Annotated[
        Literal["given", "random", "adversarial"],
        Parameter(help="The order of the points. With no --labels, the adversary picks those too."),
    ] = "given",
    seed: Annotated[int, Parameter(help="Fixes the order, and the sampled votes.")] = 0,
    ties: Annotated[int | None, parameter("The prediction on a tie: 0, or 1 by default.")] = None,
    beta: Annotated[
        str | None, parameter("What a wrong pattern's weight is multiplied by; 0.5 by default.")
    ] = None,
    transcript: Annotated[str | None, parameter("Save every round as .csv or .json.")] = None,
    plot: Plot = None,
    interactive: Annotated[
        bool, parameter("Ask you for labels until the rest are forced.")
    ] = False,
    output: Annotated[
        str | None,
        parameter("The CSV file for --interactive to write and resume.", name=["--output", "-o"]),
    ] = None,
    time_limit: Annotated[
        float | None, parameter("Seconds for the game and its bounds; by default the bounds get 2.")
    ] = None,
    workers: Workers = None,
    json: Json = False,
) -> int | None:
    """Run an online learner, and set its mistakes beside their bounds."""
    from vcdim.cli.points import pool_of

    refuse_idle(
        "with --interactive" if interactive else None,
        labels=labels,
        transcript=transcript,
        plot=plot,
        ties=ties,
        time_limit=time_limit,
        order=None if order == "given" else order,
        learner=None if learner in ("halving", "sampled-halving") else learner,
    )
    refuse_idle(None if interactive else "without --interactive", output=output)
    refuse_idle(None if labels else "without --labels", positive=positive)
    refuse_idle(None if learner == "weighted-majority" else f"on {learner}", beta=beta)
    refuse_idle("on the perceptron" if learner == "perceptron" else None, ties=ties)
    if labels is None and not interactive and order != "adversarial":
        raise InputError(
            "give the labels with --labels COLUMN_OR_FILE, type them with --interactive, "
            "or let an adversary pick them with --order adversarial."
        )
    output = None if output == "-" else output
    check_outputs([name, source.pool, labels], transcript=transcript, plot=plot, output=output)
    if learner == "perceptron" and name is None and source.formula is None:
        name = "halfspaces"
    loaded = source.load(name, labels)
    hypotheses, pool, reading = loaded.hypotheses, pool_of(loaded), loaded.reading
    if interactive:
        from vcdim.cli.interactive import label

        return label(hypotheses, pool, reading, output, json, learner == "halving", seed)

    from vcdim.online.transcript import Contradiction

    if labels is not None:
        given = source.labelling(labels, positive, len(pool))
        reading = (*reading, str(given.origin))
    options = {key: value for key, value in [("ties", ties), ("beta", beta)] if value is not None}
    make, start = _learner(learner, hypotheses, pool, seed), now()
    if labels is None:
        play = partial(vcdim.greedy_adversary, H=hypotheses, pool=pool)
    else:
        play = partial(vcdim.play, points=pool, labels=given.labels, order=order, seed=seed)

    game, chain, refusal, status, saved = None, None, None, None, False
    with limited(time_limit):
        try:
            with suppress(OutOfTime):
                ready = make(**options)
                seconds = share()
                with unlimited():  # The game ends at its own limit, and then gives its rounds.
                    game = play(ready, time_limit=seconds)
            _keep(game, share(at_least=_GRACE_SECONDS), transcript, plot)
            saved = True
            seconds = share(at_least=_GRACE_SECONDS, default=_CHAIN_SECONDS)
            with unlimited():
                chain = vcdim.mistake_chain(
                    hypotheses, pool, game, time_limit=seconds, workers=workers
                )
        except Contradiction as error:
            game, refusal = error.transcript, error
        except KeyboardInterrupt as stop:
            status = INTERRUPTED
            if game is None and isinstance(stop, Interrupted):
                game = stop.partial
    if not saved:
        _keep(game, _GRACE_SECONDS, transcript, plot)

    answer = {"read": reading, **(_NO_ROUNDS if game is None else game.summary())}
    ranking = []
    if learner == "weighted-majority" and game is not None and hypotheses.listable:
        ranking = ready.ranking(None if json else _LEADERS)
        answer["ranking"] = [standing._asdict() for standing in ranking]
    if refusal is not None:
        if json:
            say_json(answer | {"realizable": False, "round": refusal.round, "point": refusal.point})
        else:
            say(*reading)
        raise refusal
    if json:
        links = [asdict(link) for link in chain.all_links] if chain else []
        say_json(answer | {"chain": links, "seconds": now() - start})
    else:
        played = _NO_GAME if game is None else game
        say(*reading, played, *_ranking_lines(ranking), *_chain_lines(chain, learner))
    return status


def _keep(game: "vcdim.Transcript | None", seconds: float, path: Any, plot: Any) -> None:
    """Work out the game's bound within these seconds, and then write its files."""
    if game is None:
        return
    with unlimited():
        with limited(seconds):
            game.summary()
        with off_clock:
            if path is not None:
                game.save(path)
            if plot is not None:
                save_plot(plot, partial(vcdim.plot_game, game))


def _learner(name: LearnerName, H: "vcdim.HypothesisClass", pool: Any, seed: int) -> Any:
    """Import the learner, and give a call that makes it from its options."""
    if name == "sampled-halving":
        return partial(vcdim.SampledHalving, H, pool, seed)
    if name != "perceptron":
        kind = {"halving": "Halving", "weighted-majority": "WeightedMajority", "soa": "SOA"}[name]
        return partial(getattr(vcdim, kind), H, pool)
    if H.intercept is None:
        raise InputError("the Perceptron's class is halfspaces or homogeneous-halfspaces.")
    return partial(vcdim.Perceptron, intercept=H.intercept)


def _ranking_lines(ranking: "list[vcdim.Standing]") -> list[str]:
    lines = [
        f"  {name_text(name)}: {counted(mistakes, 'mistake')}, {weight:.1%} of the weight"
        for name, mistakes, weight in ranking
    ]
    return ["The best hypotheses:", *lines] if lines else []


def _chain_lines(chain: "vcdim.Chain | None", learner: LearnerName) -> list[str]:
    if chain is None:
        return []
    if learner == "halving":
        return ["The mistakes beside their bounds:", indent(repr(chain), "  ")]
    title = "For comparison, Halving's bounds for labels that a member gives:"
    return [title, indent(repr(replace(chain, mistakes=None)), "  ")]
