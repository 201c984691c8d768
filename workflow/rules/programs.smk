rule create_environment:
    """The conda environment of a user's program. Local, since a cluster's nodes may be offline."""
    output:
        touch(f"{OUT}/environments/{{environment}}.stamp"),
    log:
        f"{LOGS}/create_environment/{{environment}}.log",
    wildcard_constraints:
        environment=one_of(workspace.environment_files),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    params:
        file=lambda wildcards: workspace.environment_files[wildcards.environment],
    script:
        "../scripts/create_environment.py"
