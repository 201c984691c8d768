PUBLISHED = sorted(map(str, (ROOT / "data/published").glob("*.csv")))


rule tabulate_results:
    """Means, paired differences and the ledger of claims."""
    input:
        results=lambda wildcards: plan.results(wildcards.build),
        corpora=lambda wildcards: list(map(plan.corpus_file, plan.corpus_names(wildcards.build))),
        tables=lambda wildcards: numeric_files("processed/{}.npz", wildcards.build),
        splits=lambda wildcards: numeric_files("results/{}.csv", wildcards.build),
        reviews=lambda wildcards: plan.review_results(wildcards.build),
        published=PUBLISHED,
    output:
        directory(f"{OUT}/{{build}}/tables"),
    log:
        f"{LOGS}/{{build}}/tabulate_results.log",
    conda:
        ENVIRONMENT
    params:
        libraries=versions(*libraries.TABLES),
        code=source_hash("tnb.study.analysis.tables", "tnb.study.analysis.reviews"),
    script:
        "../scripts/tabulate_results.py"


rule draw_figures:
    """One job for each figure that the config calls for in report/figures.yaml."""
    input:
        tables=rules.tabulate_results.output[0],
        splits=group_splits,
        published=PUBLISHED,
    output:
        report(
            f"{OUT}/{{build}}/figures/{{group}}/{{figure}}.svg",
            caption="../report/figure.rst",
            category="{group}",
            labels={"figure": "{figure}"},
        ),
    log:
        f"{LOGS}/{{build}}/draw_figures/{{group}}/{{figure}}.log",
    conda:
        ENVIRONMENT
    params:
        seed=config["seed"],
        data_set=lambda wildcards: planned(wildcards)[0],
        entry=lambda wildcards: planned(wildcards)[1],
        own_methods=plan.method_entries,
        libraries=versions(*libraries.FIGURES),
        code=figure_code,
    script:
        "../scripts/draw_figures.py"


rule compile_report:
    """The PDF and the HTML page, from one Typst source."""
    input:
        tables=rules.tabulate_results.output[0],
        figures=lambda wildcards: figure_files(wildcards.build),
        data=lambda wildcards: sum(data_files(wildcards.build).values(), []),
        published=PUBLISHED,
        template=str(ROOT / "workflow/report/report.typ"),
    output:
        pdf=f"{OUT}/{{build}}/report.pdf",
        html=f"{OUT}/{{build}}/report.html",
    log:
        f"{LOGS}/{{build}}/compile_report.log",
    conda:
        ENVIRONMENT
    params:
        details=lambda wildcards: run_details(plan, wildcards.build),
        data_sets=lambda wildcards: {n: len(f) for n, f in data_files(wildcards.build).items()},
        figures=lambda wildcards: list(FIGURES[wildcards.build].values()),
        libraries=versions(*libraries.REPORT),
    script:
        "../scripts/compile_report.py"


rule publish:
    """Copy the study to reports/.

    Committed files are not declared as outputs: a fresh clone would take them as up to date,
    and a failed job would delete them.
    """
    input:
        pdf=f"{OUT}/{FULL}/report.pdf",
        html=f"{OUT}/{FULL}/report.html",
        figures=figure_files(FULL),
    output:
        touch(f"{OUT}/published.stamp"),
    log:
        f"{LOGS}/publish.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        allowed=check_may_publish,
        stem="report",
        benchmark_names=plan.benchmark_names,
    script:
        "../scripts/publish.py"


rule publish_benchmark:
    """Copy the benchmark to reports/, beside the study."""
    input:
        pdf=f"{OUT}/{BENCHMARK}/report.pdf",
        html=f"{OUT}/{BENCHMARK}/report.html",
        figures=figure_files(BENCHMARK),
    output:
        touch(f"{OUT}/published-benchmark.stamp"),
    log:
        f"{LOGS}/publish_benchmark.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        allowed=check_may_publish_benchmark,
        stem=BENCHMARK_STEM,
        benchmark_names=plan.benchmark_names,
    script:
        "../scripts/publish.py"
