"""Tell whether an estimator can take a list as a parameter's value, without fitting it."""

import re
from collections.abc import Callable, Iterator, Mapping
from inspect import Parameter, formatannotation, signature
from pkgutil import resolve_name

from sklearn.naive_bayes import BernoulliNB, ComplementNB, MultinomialNB
from sklearn.utils._param_validation import validate_parameter_constraints

from tnb.models.method import Method, is_estimator_entry, module_and_name

# All the words of an annotation that allows single values only, once its literals are taken out.
_WORDS_OF_SCALARS = {
    "bool",
    "int",
    "float",
    "str",
    "None",
    "NoneType",
    "Optional",
    "Union",
    "typing",
}
_LITERAL = re.compile(r"Literal\[[^]]*\]")
# Their `alpha` may be a list with a value for each word, but each trial has other words.
_SMOOTH_BY_WORD = (BernoulliNB, ComplementNB, MultinomialNB)


def refused_lists(value: object, prefix: str = "") -> Iterator[tuple[str, list[object]]]:
    """Yield each parameter and list that cannot be taken, of all estimators in a config's value.

    A parameter of an estimator within another is named as `tune` takes it, such as `svc__C`.
    """
    if isinstance(value, list):
        is_named_step = len(value) == 2 and isinstance(value[0], str)
        if is_named_step:  # of a pipeline, which reaches it by that name alone
            outer, separator, _ = prefix.removesuffix("__").rpartition("__")
            prefix = f"{outer}{separator}{value[0]}__"
        for part in value:
            yield from refused_lists(part, prefix)
    elif isinstance(value, Mapping) and is_estimator_entry(value):
        factory = resolve_name(":".join(module_and_name(value["estimator"])))
        for name, given in value.get("parameters", {}).items():
            if isinstance(given, list) and not _takes_list(factory, name, given):
                yield prefix + name, given
            yield from refused_lists(given, f"{prefix}{name}__")


def refused_nested_lists(method: Method, estimator: object) -> Iterator[tuple[str, list[object]]]:
    """Yield each name such as `svc__C`, with its list, that the method's estimator cannot take."""
    for name, given in method.parameters.items():
        owner_name, _, own_name = name.rpartition("__")
        if owner_name and isinstance(given, list) and hasattr(estimator, "get_params"):
            owner = estimator.get_params().get(owner_name)
            if owner is not None and not _takes_list(type(owner), own_name, given):
                yield name, given


def _takes_list(factory: Callable[..., object], name: str, values: list[object]) -> bool:
    """Return False if a class or function is known to take no such list as this parameter.

    scikit-learn's constraints decide, or else the parameter's annotation, or else its default.
    """
    parameter = signature(factory).parameters.get(name)
    if parameter is None or isinstance(parameter.default, list | tuple):
        return True
    if name == "alpha" and isinstance(factory, type) and issubclass(factory, _SMOOTH_BY_WORD):
        return False
    constraints = getattr(factory, "_parameter_constraints", {})
    if name in constraints:
        try:
            validate_parameter_constraints(constraints, {name: values}, caller_name="")
        except ValueError:
            return False
        return True
    if parameter.annotation is not Parameter.empty:
        # As text, since an annotation may be a string that cannot be evaluated.
        annotation = _LITERAL.sub("str", formatannotation(parameter.annotation))
        return not set(re.findall(r"\w+", annotation)) <= _WORDS_OF_SCALARS
    return not isinstance(parameter.default, int | float | str)
