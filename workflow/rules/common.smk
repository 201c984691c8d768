import re

from snakemake.settings.types import DeploymentMethod

from tnb.features.encoders.model_files import DEFAULT_MODEL
from tnb.study import BENCHMARK_STEM, BUILDS, FILE_KEYS
from tnb.study.workflow import libraries
from tnb.study.workflow.details import run_details
from tnb.study.workflow.figure_plan import planned_figures
from tnb.study.workflow.job_list import REUTERS, methods_hash
from tnb.study.workflow.plan import SPAMBASE
from tnb.study.workflow.config import resolved_grid
from tnb.core.source_hash import source_hash

FIGURES = {build: planned_figures(plan, build) for build in BUILDS}


wildcard_constraints:
    build="|".join(BUILDS),
    corpus=r"[\w-]+",
    experiment=r"[\w-]+",
    fast_path=r"\w+",
    figure=r"[\w.-]+",
    group=r"[\w-]+",
    part=r"[\w.-]+",
    table=r"[\w-]+",
    tokens=r"[a-z-]+",


def one_of(names):
    """A wildcard constraint. With no names it matches nothing."""
    return "|".join(map(re.escape, names)) or "(?!)"


def versions(*names):
    """Under conda the jobs do not use Snakemake's libraries, but those pinned in ENVIRONMENT."""
    in_conda = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
    return {} if in_conda else libraries.versions(names)


def all_reuters_topics():
    grids = (resolved_grid(config, name) for name in config["experiments"])
    return list(dict.fromkeys(topic for grid in grids for topic in grid["topics"]))


def reading_options(entries, name):
    """The part of a corpus's or table's entry that decides what is read from it."""
    unread = {"title", "credit", "earlier_use", "enabled", "optional", "benchmark"}
    unread |= {"experiments", "max_trials", "development"}
    options = {key: value for key, value in entries[name].items() if key not in unread}
    return options | {"fingerprint": plan.files.fingerprint(name)}


def own_inputs(name):
    """A user's files or folders. A module's prefix moves only those that are fetched."""
    paths, fetched = plan.files.paths(name), plan.files.addresses
    return {key: path if path in fetched else local(path) for key, path in paths.items()}


def address(wildcards):
    place = plan.files.fetched_to(wildcards.name, wildcards.key, wildcards.file)
    if place not in plan.files.addresses:
        raise WorkflowError(f"The config has no address for {place}.")
    return plan.files.addresses[place]


def job_corpora(wildcards):
    job = plan.job(wildcards)
    files = {tokens: plan.corpus_file(job.corpus, tokens) for tokens in job.tokens}
    return files | ({"embeddings": plan.embeddings_file(job.corpus)} if plan.embeds(job) else {})


def job_method(wildcards):
    """The entry of the config's method that the job runs, less what changes no number."""
    name, shown = plan.job(wildcards).own_method, ("title", "enabled")
    if name is None:
        return {}
    return {name: {key: v for key, v in plan.method_entries[name].items() if key not in shown}}


def review_inputs(wildcards):
    name, embeds = wildcards.corpus, wildcards.method == "embed"
    is_collection = name in plan.reviews.collections
    files = own_inputs(name) if is_collection else {"corpus": plan.corpus_file(name)}
    return files | ({"embeddings": plan.embeddings_file(name)} if embeds else {})


def draws_to_export(wildcards):
    jobs = plan.jobs_of(wildcards.build).values()
    return [(j.corpus, j.grid | {"methods": []}, j.topics, list(j.trials)) for j in jobs]


def job_kernels(wildcards):
    # Not ancient(): Snakemake would then overlook this job's changed code whenever it recompiles.
    return [f"{OUT}/compiled/{name}.stamp" for name in plan.job(wildcards).fast_paths]


def job_libraries(wildcards):
    counts_its_own_words = "text" in plan.job(wildcards).fast_paths
    return versions(*libraries.MODELS, *libraries.WORDS * counts_its_own_words)


def job_priority(wildcards):
    """Long jobs first, so that no core is left waiting for one at the end."""
    return 0 if wildcards.part in config["topics"] else 1


def numeric_files(pattern, build):
    return [f"{OUT}/{pattern.format(name)}" for name in plan.table_names(build)]


def group_splits(wildcards):
    numeric = wildcards.group in plan.table_names(wildcards.build)
    return [f"{OUT}/results/{wildcards.group}.csv"] if numeric else []


def check_may_publish(wildcards):
    if not PUBLISHES:
        raise WorkflowError(
            "Only config/config.yaml, with nothing overridden and not imported as a module, "
            "may replace reports/."
        )
    return True


def check_may_publish_benchmark(wildcards):
    if absent := plan.absent_from(BENCHMARK):
        raise WorkflowError(f"Without {' and '.join(absent)}, the benchmark may not be published.")
    return check_may_publish(wildcards)


def figure_files(build):
    return [f"{OUT}/{build}/figures/{place}.svg" for place in FIGURES[build]]


def planned(wildcards):
    """The data set and the entry of a figure."""
    place = f"{wildcards.group}/{wildcards.figure}"
    if place not in FIGURES[wildcards.build]:
        raise WorkflowError(f"The config calls for no figure {place}.")
    return FIGURES[wildcards.build][place]


def figure_code(wildcards):
    home = planned(wildcards)[1]["draw"].partition(":")[0]
    return source_hash("tnb.study.workflow.drawing", f"tnb.study.figures.{home}")


def public_names(build):
    """The public data sets that a build reads, by their names under `sources`."""
    read = {*plan.corpus_names(build), *plan.table_names(build)}
    return [
        name for name, known in (("reuters21578", REUTERS), (SPAMBASE, SPAMBASE)) if known in read
    ]


def data_files(build):
    """By data set. They are inputs of the report, which prints their checksums."""
    own = (*plan.own_corpora(build), *plan.own_tables(build), *plan.collections(build))
    return {name: plan.source_files(name) for name in public_names(build)} | {
        name: list(own_inputs(name).values()) for name in own
    }


def goal(build, file=None):
    with plain_refusal():
        plan.check(build)
    return f"{OUT}/{file}" if file else f"{OUT}/{build}/report.pdf"


def draws_goal():
    with plain_refusal():
        plan.check_draws()
    return f"{OUT}/{OWN}/draws"


def benchmark_goal(wildcards):
    """A benchmark that lacks one of its corpora does not replace the committed one."""
    whole = PUBLISHES and not plan.absent_from(BENCHMARK)
    return goal(BENCHMARK, "published-benchmark.stamp" if whole else None)


def closing_lines():
    """This run's warnings and reports. A published copy stands for its original."""
    copies = {FULL: "reports/report.pdf", BENCHMARK: f"reports/{BENCHMARK_STEM}.pdf"}
    warnings, reports = [], []
    for build in BUILDS:
        places = map(Path, filter(None, [copies.get(build), f"{OUT}/{build}/report.pdf"]))
        fresh = [pdf for pdf in places if pdf.exists() and pdf.stat().st_mtime >= STARTED]
        if fresh:
            warnings += skipped_warnings(Path(OUT, build, "tables"))
            warnings += [f"Warning: this run lacked {name}." for name in plan.absent_from(build)]
            reports.append(f"The report is {fresh[0].resolve()}")
    return [*warnings, *font_warnings(Path(LOGS), STARTED), *reports]
