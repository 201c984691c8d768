from tnb.study.workflow.kinds.reviews import LABELLING_TASKS, Reviews

reviews = plan.kind(Reviews)


rule embed_collection:
    """A vector for each row of a collection that is searched."""
    input:
        unpack(lambda wildcards: data_set_inputs(wildcards.corpus)),
        model=rules.fetch_model.output,
    output:
        workspace.embeddings_file("{corpus}"),
    log:
        f"{LOGS}/embed_collection/{{corpus}}.log",
    wildcard_constraints:
        corpus=one_of(reviews.collections),
    priority: 2
    conda:
        ENVIRONMENT
    threads: config["threads_per_job"]
    params:
        options=lambda wildcards: reading_options(reviews.collections[wildcards.corpus]),
        file_states=lambda wildcards: workspace.files.fingerprint(wildcards.corpus),
        libraries=library_versions(*libraries.OWN_FILES, *libraries.EMBEDDINGS),
        code=source_hash("tnb.study.corpora.embedding", "tnb.study.corpora.screening"),
    script:
        "../scripts/embed_collection.py"


rule simulate_search:
    """One method's searches of one collection, from each pair of starting rows."""
    input:
        unpack(lambda wildcards: data_set_inputs(wildcards.corpus)),
        unpack(review_embeddings),
    output:
        f"{OUT}/reviews/search/{{corpus}}.{{method}}.csv",
    log:
        f"{LOGS}/simulate_search/{{corpus}}.{{method}}.log",
    conda:
        ENVIRONMENT
    params:
        options=lambda wildcards: reading_options(reviews.collections[wildcards.corpus]),
        file_states=lambda wildcards: workspace.files.fingerprint(wildcards.corpus),
        starts=reviews.settings.get("starts"),
        seed=config["seed"],
        libraries=library_versions(*libraries.OWN_FILES, *libraries.MODELS, *libraries.WORDS),
        code=source_hash("tnb.study.corpora.screening", "tnb.study.experiments.reviews.search"),
    script:
        "../scripts/simulate_search.py"


rule simulate_stops:
    """Each stopping rule on made-up searches, whose rankers go from good to useless."""
    output:
        f"{OUT}/reviews/stop/made_up.csv",
    log:
        f"{LOGS}/simulate_stops.log",
    conda:
        ENVIRONMENT
    params:
        runs=reviews.settings.get("stop_runs"),
        seed=config["seed"],
        libraries=library_versions(*libraries.KERNELS),
        code=source_hash("tnb.study.experiments.reviews.stop"),
    script:
        "../scripts/simulate_stops.py"


rule simulate_labelling:
    """Sorting a corpus by the rows that a review picks, or counting it from random samples."""
    input:
        unpack(review_embeddings),
        corpus=workspace.corpus_file("{corpus}"),
    output:
        f"{OUT}/reviews/{{task}}/{{corpus}}.{{method}}.csv",
    log:
        f"{LOGS}/simulate_labelling/{{task}}.{{corpus}}.{{method}}.log",
    wildcard_constraints:
        task=one_of(LABELLING_TASKS),
    priority: 1
    conda:
        ENVIRONMENT
    params:
        labels=lambda wildcards: reviews.settings[wildcards.task]["labels"],
        trials=lambda wildcards: reviews.settings[wildcards.task]["trials"],
        seed=config["seed"],
        libraries=library_versions(*libraries.MODELS, *libraries.WORDS),
        code=lambda wildcards: source_hash(f"tnb.study.experiments.reviews.{wildcards.task}"),
    script:
        "../scripts/simulate_labelling.py"
