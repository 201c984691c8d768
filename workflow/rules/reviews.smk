rule embed_collection:
    """A vector for each row of a collection that is searched."""
    input:
        unpack(lambda wildcards: own_inputs(wildcards.corpus)),
        model=rules.fetch_model.output,
    output:
        plan.embeddings_file("{corpus}"),
    log:
        f"{LOGS}/embed_collection/{{corpus}}.log",
    wildcard_constraints:
        corpus=one_of(plan.reviews.collections),
    priority: 2
    conda:
        ENVIRONMENT
    threads: config["threads_per_job"]
    params:
        entry=lambda wildcards: reading_options(plan.reviews.collections, wildcards.corpus),
        libraries=versions(*libraries.OWN_FILES, *libraries.EMBEDDINGS),
        code=source_hash("tnb.study.corpora.embedding", "tnb.study.corpora.screening"),
    script:
        "../scripts/embed_collection.py"


rule simulate_search:
    """One method's searches of one collection, from each pair of starting rows."""
    input:
        unpack(review_inputs),
    output:
        f"{OUT}/reviews/search/{{corpus}}.{{method}}.csv",
    log:
        f"{LOGS}/simulate_search/{{corpus}}.{{method}}.log",
    conda:
        ENVIRONMENT
    params:
        entry=lambda wildcards: reading_options(plan.reviews.collections, wildcards.corpus),
        starts=plan.reviews.settings.get("starts"),
        seed=config["seed"],
        libraries=versions(*libraries.OWN_FILES, *libraries.MODELS, *libraries.WORDS),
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
        runs=plan.reviews.settings.get("stop_runs"),
        seed=config["seed"],
        libraries=versions(*libraries.KERNELS),
        code=source_hash("tnb.study.experiments.reviews.stop"),
    script:
        "../scripts/simulate_stops.py"


rule simulate_labelling:
    """Sorting a corpus by the rows that a review picks, or counting it from random samples."""
    input:
        unpack(review_inputs),
    output:
        f"{OUT}/reviews/{{task}}/{{corpus}}.{{method}}.csv",
    log:
        f"{LOGS}/simulate_labelling/{{task}}.{{corpus}}.{{method}}.log",
    wildcard_constraints:
        task="sort|count",
    priority: 1
    conda:
        ENVIRONMENT
    params:
        labels=lambda wildcards: plan.reviews.settings[wildcards.task]["labels"],
        trials=lambda wildcards: plan.reviews.settings[wildcards.task]["trials"],
        seed=config["seed"],
        libraries=versions(*libraries.MODELS, *libraries.WORDS),
        code=lambda wildcards: source_hash(f"tnb.study.experiments.reviews.{wildcards.task}"),
    script:
        "../scripts/simulate_labelling.py"
