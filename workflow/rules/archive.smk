rule write_archive:
    """A Workflow RO-Crate of a build, with all that is needed to rebuild it but the data."""
    input:
        report=f"{OUT}/{{build}}/report.pdf",
        tables=rules.tabulate_results.output[0],
        figures=lambda wildcards: figure_files(wildcards.build),
        draws=archived_draws,
        data=report_data_files,
    output:
        f"{OUT}/{{build}}/{ARCHIVE_FILE}",
    log:
        f"{LOGS}/{{build}}/write_archive.log",
    wildcard_constraints:
        build=one_of([FULL, OWN]),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        contents=archived_contents,
    script:
        "../scripts/write_archive.py"
