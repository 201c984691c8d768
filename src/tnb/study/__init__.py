"""Everything that only the workflow uses."""

from collections.abc import Iterable

# The topic under which the tables give the mean of all topics.
AVERAGE = "(average)"
# What stands for the topic in the results and draws of a trial on all classes at once.
ALL_CLASSES = "(all classes)"
# What the names of the benchmark's report, and of its tables across corpora, begin with.
BENCHMARK_STEM = "benchmark"
# The folder of each target's tables, figures and report.
FULL, SOURCES, BENCHMARK, OWN = BUILDS = "build", "build-sources", "build-benchmark", "build-own"
# The keys that name the files of a corpus or table in the config.
FILE_KEYS = ("path", "test_path")


def is_of_the_benchmark(file_name: str, its_corpora: Iterable[str]) -> bool:
    """Whether a published table or figure is the benchmark's, and not the study's."""
    return file_name.partition(".")[0] in (BENCHMARK_STEM, *its_corpora)
