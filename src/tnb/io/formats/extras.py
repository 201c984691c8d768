"""The optional libraries that some formats need, which load only when such a file is used."""

from importlib import import_module
from types import ModuleType

from tnb.core.errors import InputError

_EXTRA_OF_LIBRARY = {"openpyxl": "excel", "pyarrow": "parquet"}


def import_extra(module: str) -> ModuleType:
    """Import a module of openpyxl or pyarrow, or raise an error that says how to install it."""
    try:
        return import_module(module)
    except ImportError:
        library, _, _ = module.partition(".")
        extra = _EXTRA_OF_LIBRARY[library]
        raise InputError(
            f"{extra.title()} files need an extra: pip install 'transductive-bayes[{extra}]'"
        ) from None
