rule compile_kernels:
    """Fill numba's cache once, so that no experiment compiles."""
    output:
        touch(f"{OUT}/compiled/{{fast_path}}.stamp"),
    log:
        f"{LOGS}/compile_kernels/{{fast_path}}.log",
    priority: 3
    conda:
        ENVIRONMENT
    params:
        libraries=versions(*libraries.KERNELS),
        code=lambda wildcards: source_hash(f"tnb.study.experiments.adapters.{wildcards.fast_path}"),
    script:
        "../scripts/compile_kernels.py"


rule run_experiment:
    """Every setting, method and trial of one experiment on one topic, or on all of them."""
    input:
        unpack(job_corpora),
        kernels=job_kernels,
    output:
        results=f"{OUT}/results/{{corpus}}/{{experiment}}/{{part}}.csv",
        draws=f"{OUT}/draws/{{corpus}}/{{experiment}}/{{part}}.csv",
    log:
        f"{LOGS}/run_experiment/{{corpus}}/{{experiment}}/{{part}}.log",
    priority: job_priority
    conda:
        ENVIRONMENT
    threads: config["threads_per_job"]
    params:
        grid=lambda wildcards: plan.job(wildcards).grid,
        topics=lambda wildcards: plan.job(wildcards).topics,
        trials=lambda wildcards: list(plan.job(wildcards).trials),
        seed=config["seed"],
        libraries=job_libraries,
        own_method=job_method,
        folders=lambda wildcards: plan.code_folders if plan.job(wildcards).own_method else [],
        code=lambda wildcards: plan.code_of(plan.job(wildcards)),
    script:
        "../scripts/run_experiment.py"


rule export_draws:
    """Each corpus's documents, and the ids that every trial draws. No method is run."""
    input:
        lambda wildcards: list(map(plan.corpus_file, plan.corpus_names(wildcards.build))),
    output:
        directory(f"{OUT}/{{build}}/draws"),
    log:
        f"{LOGS}/{{build}}/export_draws.log",
    conda:
        ENVIRONMENT
    params:
        draws=draws_to_export,
        seed=config["seed"],
        libraries=versions("numpy"),
        code=source_hash("tnb.study.workflow.export"),
    script:
        "../scripts/export_draws.py"


rule run_splits:
    """The post's models over random splits of one numeric table."""
    input:
        f"{OUT}/processed/{{table}}.npz",
    output:
        results=f"{OUT}/results/{{table}}.csv",
        draws=f"{OUT}/draws/{{table}}.csv",
    log:
        f"{LOGS}/run_splits/{{table}}.log",
    priority: 1
    conda:
        ENVIRONMENT
    params:
        splits=config["splits"],
        seed=config["seed"],
        libraries=versions(*libraries.MODELS),
        code=methods_hash("tnb.study.experiments.splits", config["splits"]["models"]),
    script:
        "../scripts/run_splits.py"
