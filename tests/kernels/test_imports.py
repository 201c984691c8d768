import subprocess
import sys


def test_kernels_and_algorithms_load_neither_scikit_learn_nor_pandas():
    script = """
import importlib, pkgutil, sys
import tnb.kernels, tnb.learning
for package in (tnb.kernels, tnb.learning):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        importlib.import_module(module.name)
print(*sorted({"numba", "pandas", "sklearn"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "numba\n"
