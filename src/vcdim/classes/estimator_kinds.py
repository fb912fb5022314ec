"""Classifiers whose every fitted model is a halfspace, or a tree of bounded size.

Types must match exactly: a subclass or a wrapper may decide in another way.
"""

from collections.abc import Iterator
from numbers import Integral
from typing import Any

from sklearn import linear_model, preprocessing, svm, tree
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.pipeline import Pipeline

from vcdim.classes.builtin.trees.decision_trees import DecisionTrees, DepthTrees
from vcdim.classes.builtin.trees.tree_size import MOST_DEPTH, Size, tree_bound
from vcdim.core.bounds import Bounds, Steps
from vcdim.core.text import counted

_LINEAR = (
    linear_model.LogisticRegression,
    linear_model.LogisticRegressionCV,
    linear_model.Perceptron,
    linear_model.RidgeClassifier,
    linear_model.RidgeClassifierCV,
    linear_model.SGDClassifier,
    svm.LinearSVC,
    LinearDiscriminantAnalysis,
)
_WITH_KERNEL = svm.SVC, svm.NuSVC
_TREES = tree.DecisionTreeClassifier, tree.ExtraTreeClassifier
# Each shifts and stretches every feature by itself, unless it clips.
_SCALERS = (
    preprocessing.MaxAbsScaler,
    preprocessing.MinMaxScaler,
    preprocessing.RobustScaler,
    preprocessing.StandardScaler,
)
_SEARCHED = (2, 3), (2, 4), (2, 5), (3, 3)  # Features and leaves: few order types.


def kind_steps(estimator: Any, d: int) -> Steps:
    """Yield ever better upper bounds for points with d features; none if the kind is unknown."""
    *scalers, model = _stages(estimator)
    if not all(type(one) in _SCALERS and not getattr(one, "clip", False) for one in scalers):
        return
    if type(model) in _LINEAR or (type(model) in _WITH_KERNEL and model.kernel == "linear"):
        # A scaler may move the origin.
        affine = scalers or getattr(model, "fit_intercept", True)
        most, kind = (d + 1, "a halfspace") if affine else (d, "a halfspace through 0")
        yield _upper(most, kind, f"on {counted(d, 'feature')} those shatter {most}")
    elif type(model) in _TREES:
        yield from _tree_steps(model, d)


def _stages(estimator: Any) -> Iterator[Any]:
    if type(estimator) is not Pipeline:
        yield estimator
        return
    for _, stage in estimator.steps:
        if stage is not None and stage != "passthrough":
            yield from _stages(stage)


def _upper(bound: int | float, kind: str, reason: str, ground: str = "theorem") -> Bounds:
    reason = f"over the reals, every fitted model is {kind}; {reason}"
    return Bounds("VC dimension", -1, bound, (), "", reason, ground)


def _tree_steps(model: Any, d: int) -> Steps:
    leaves, depth, kinds = model.max_leaf_nodes, model.max_depth, {}
    if isinstance(leaves, Integral) and int(leaves) > 0:
        kinds[Size(int(leaves))] = f"a tree with at most {leaves} leaves"
    if isinstance(depth, Integral) and 0 < int(depth) <= MOST_DEPTH:
        kinds[Size(1 << int(depth), halved=True)] = f"a tree of depth at most {depth}"
    if not kinds:
        return
    (best, reason, _), size = min((tree_bound(d, size), size) for size in kinds)
    yield _upper(best, kinds[size], reason)
    for size, kind in kinds.items():
        if (d, size.leaves) in _SEARCHED:
            trees = DepthTrees(d, depth) if size.halved else DecisionTrees(d, leaves)
            for found in trees.dimension_steps():
                if found.upper < best:
                    best = found.upper
                    yield _upper(best, kind, found.upper_reason, found.ground)
