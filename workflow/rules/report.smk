from tnb.study import BENCHMARK_STEM
from tnb.study.workflow.details import run_details
from tnb.study.workflow.layout import project_path
from tnb.study.workflow.quoted import QUOTED_BY_CORPUS, QUOTED_FIGURES, QUOTED_TABLES

# The numbers that the paper and the post report.
SOURCES_NUMBERS = local(sorted(map(str, project_path(ROOT, "data/published").glob("*.csv"))))


rule tabulate_results:
    """The tables of every kind of experiment. Its inputs are what makes their jobs run."""
    input:
        unpack(table_inputs),
        predictions=lambda wildcards: list(prediction_files(wildcards.build).values()),
        published=SOURCES_NUMBERS,
    output:
        directory(f"{OUT}/{{build}}/tables"),
        **if_saving_predictions(directory(f"{OUT}/{{build}}/predictions")),
    log:
        f"{LOGS}/{{build}}/tabulate_results.log",
    conda:
        ENVIRONMENT
    params:
        own_methods=list(workspace.own_method_entries),
        prediction_names=lambda wildcards: list(prediction_files(wildcards.build)),
        libraries=library_versions(*libraries.TABLES),
        code=source_hash("tnb.study.workflow.tabulating"),
    script:
        "../scripts/tabulate_results.py"


rule draw_figures:
    """One job for each figure that the config calls for in report/figures.yaml."""
    input:
        tables=rules.tabulate_results.output[0],
        splits=figure_splits,
        published=SOURCES_NUMBERS,
    output:
        svg=report(
            f"{OUT}/{{build}}/figures/{{group}}/{{figure}}.svg",
            caption="../report/figure.rst",
            category="{group}",
            labels={"figure": "{figure}"},
        ),
        pdf=f"{OUT}/{{build}}/figures/{{group}}/{{figure}}.pdf",
    log:
        f"{LOGS}/{{build}}/draw_figures/{{group}}/{{figure}}.log",
    conda:
        ENVIRONMENT
    params:
        seed=config["seed"],
        figure=planned_figure,
        own_methods=workspace.own_method_entries,
        libraries=library_versions(*libraries.FIGURES),
        code=figure_code_hash,
    script:
        "../scripts/draw_figures.py"


rule compile_report:
    """The PDF and the HTML page, from one Typst source, the files that cite them, and LaTeX tables."""
    input:
        tables=rules.tabulate_results.output[0],
        figures=lambda wildcards: figure_files(wildcards.build),
        # The report does not read these. They are listed so that a missing one is drawn again.
        pdf_figures=lambda wildcards: figure_files(wildcards.build, "pdf"),
        data=report_data_files,
        quoted_tables=lambda wildcards: quoted_inputs(wildcards.build, QUOTED_TABLES),
        quoted_figures=lambda wildcards: quoted_inputs(wildcards.build, QUOTED_FIGURES),
        published=SOURCES_NUMBERS,
        template=local(str(project_path(ROOT, "workflow/report/report.typ"))),
    output:
        pdf=f"{OUT}/{{build}}/report.pdf",
        html=f"{OUT}/{{build}}/report.html",
        bib=f"{OUT}/{{build}}/CITATION.bib",
        cff=f"{OUT}/{{build}}/CITATION.cff",
        latex=directory(f"{OUT}/{{build}}/latex"),
    log:
        f"{LOGS}/{{build}}/compile_report.log",
    conda:
        ENVIRONMENT
    params:
        details=lambda wildcards: run_details(plan, wildcards.build),
        data_file_counts=report_data_file_counts,
        figures=lambda wildcards: list(FIGURES[wildcards.build].values()),
        libraries=library_versions(*libraries.REPORT),
    script:
        "../scripts/compile_report.py"


rule publish:
    """Copy the study to reports/, and the article's citation files to the root of a clone.

    Committed files are not declared as outputs: a fresh clone would take them as up to date,
    and a failed job would delete them.
    """
    input:
        pdf=f"{OUT}/{FULL}/report.pdf",
        html=f"{OUT}/{FULL}/report.html",
        figures=figure_files(FULL),
        citations=citations_to_publish,
    output:
        touch(PUBLISHED_STAMPS[FULL]),
    log:
        f"{LOGS}/publish.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        allowed=check_may_publish,
        stem="report",
        # The quoted tables are spared even if their corpora have been cut from the config.
        benchmark_corpora=sorted({*workspace.benchmark_corpora, *QUOTED_BY_CORPUS}),
    script:
        "../scripts/publish.py"


rule publish_benchmark:
    """Copy the benchmark to reports/, beside the study."""
    input:
        pdf=f"{OUT}/{BENCHMARK}/report.pdf",
        html=f"{OUT}/{BENCHMARK}/report.html",
        figures=figure_files(BENCHMARK),
        citations=[],
    output:
        touch(PUBLISHED_STAMPS[BENCHMARK]),
    log:
        f"{LOGS}/publish_benchmark.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        allowed=check_may_publish_benchmark,
        stem=BENCHMARK_STEM,
        benchmark_corpora=workspace.benchmark_corpora,
    script:
        "../scripts/publish.py"
