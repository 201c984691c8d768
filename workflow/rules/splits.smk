from tnb.study.workflow.job_list import methods_hash

splits = plan.kind(Splits)


rule read_spambase:
    """The post's data set, as arrays."""
    input:
        data=f"{OUT}/verified/spambase/spambase.data",
        names=f"{OUT}/verified/spambase/spambase.names",
    output:
        splits.table_file(SPAMBASE),
    log:
        f"{LOGS}/read_spambase.log",
    priority: 2
    conda:
        ENVIRONMENT
    params:
        libraries=library_versions(*libraries.ARRAYS),
        code=source_hash("tnb.study.corpora.spambase"),
    script:
        "../scripts/read_spambase.py"


rule read_table:
    """A numeric table from the config."""
    input:
        unpack(lambda wildcards: data_set_inputs(wildcards.table)),
    output:
        splits.table_file("{table}"),
    log:
        f"{LOGS}/read_table/{{table}}.log",
    wildcard_constraints:
        table=one_of(splits.tables),
    priority: 2
    conda:
        ENVIRONMENT
    params:
        options=lambda wildcards: reading_options(splits.tables[wildcards.table]),
        file_states=lambda wildcards: workspace.files.fingerprint(wildcards.table),
        libraries=library_versions(*libraries.OWN_FILES),
        code=source_hash("tnb.study.corpora.own_data"),
    script:
        "../scripts/read_table.py"


rule run_splits:
    """The post's models over random splits of one numeric table."""
    input:
        splits.table_file("{table}"),
    output:
        **if_saving_predictions(predictions_file(split_results_file(workspace, "{table}"))),
        results=split_results_file(workspace, "{table}"),
        draws=f"{OUT}/draws/{{table}}.csv",
        times=f"{OUT}/times/{{table}}.csv",
    log:
        f"{LOGS}/run_splits/{{table}}.log",
    priority: 1
    conda:
        ENVIRONMENT
    params:
        models=config["splits"]["models"],
        test_share=config["splits"]["test_share"],
        trials=list(range(config["splits"]["count"])),
        seed=config["seed"],
        libraries=library_versions(*libraries.MODELS),
        code=methods_hash("tnb.study.experiments.splits", config["splits"]["models"]),
    script:
        "../scripts/run_splits.py"
