"""The installed versions of some packages and of all that they need, as lines for pip."""

from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, PackageNotFoundError, distribution

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tnb.study.workflow.own_code import is_from_a_registry


def installed_pins(requirements: Iterable[str]) -> dict[str, str]:
    """Return a line of requirements.txt for each installed package that these need, by its name.

    Packages that they need only through others are included.
    """
    pins: dict[str, str] = {}
    visited = set()
    waiting = [Requirement(line) for line in requirements]
    while waiting:
        requirement = waiting.pop()
        name = canonicalize_name(requirement.name)
        request = (name, frozenset(requirement.extras))
        if request in visited:
            continue
        visited.add(request)
        try:
            package = distribution(name)
        except PackageNotFoundError:
            continue
        pins[name] = _pin(name, package)
        waiting += _needs(package, requirement.extras)
    pins.pop("transductive-bayes", None)  # a user's package may need it, and the archive has it
    return dict(sorted(pins.items()))


def _needs(package: Distribution, extras: Iterable[str]) -> Iterator[Requirement]:
    """Yield what a package with these extras requires on this machine."""
    for requirement in map(Requirement, package.requires or ()):
        marker = requirement.marker
        if marker is None or any(marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield requirement


def _pin(name: str, package: Distribution) -> str:
    """Return a package's line, which is a comment if pip might find a stranger's under its name."""
    # No public registry has a local version, such as the "+cpu" of "2.1+cpu".
    pin = f"{name}=={package.version.partition('+')[0]}"
    if is_from_a_registry(package):
        return pin
    return f"# {pin} was installed from a folder or an address, and not from a registry."
