rule generate:
    """Made-up files in the real formats, for a config with `synthetic: true`."""
    output:
        folder=directory(f"{OUT}/generated"),
    log:
        f"{LOGS}/generate.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        sources=config["sources"],
        topics=all_reuters_topics(),
        seed=config["seed"],
        libraries=versions("numpy"),
        code=source_hash("tnb.study.corpora.synthetic"),
    script:
        "../scripts/generate.py"


rule fetch:
    """Both data sets, verified, from data/raw, a mirror or the official addresses."""
    input:
        generated=rules.generate.output if config["synthetic"] else [],
    output:
        reuters=plan.source_files("reuters21578"),
        spambase=plan.source_files("spambase"),
    log:
        f"{LOGS}/fetch.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        # Checksums alone decide the files, so a new mirror or address re-runs nothing.
        checksums={name: source["files"] for name, source in config["sources"].items()},
    script:
        "../scripts/fetch.py"


rule fetch_file:
    """A file of a corpus or table, verified, from data/raw, a mirror or its address."""
    output:
        plan.files.fetched_to("{name}", "{key}", "{file}"),
    log:
        f"{LOGS}/fetch_file/{{name}}.{{key}}.{{file}}.log",
    wildcard_constraints:
        name=r"[\w-]+",
        key=one_of(FILE_KEYS),
        file=r"[^/]+",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        address=address,
    script:
        "../scripts/fetch_file.py"


rule count_reuters:
    """The ModApte split as word counts."""
    input:
        rules.fetch.output.reuters,
    output:
        plan.corpus_file(REUTERS, "{tokens}"),
    log:
        f"{LOGS}/count_reuters/{{tokens}}.log",
    priority: 2
    conda:
        ENVIRONMENT
    params:
        libraries=versions(*libraries.WORDS),
        code=source_hash("tnb.study.corpora.reuters", "tnb.study.corpora.counting"),
    script:
        "../scripts/count_reuters.py"


rule count_corpus:
    """A corpus from the config, split once, as word counts."""
    input:
        unpack(lambda wildcards: own_inputs(wildcards.corpus)),
    output:
        plan.corpus_file("{corpus}", "{tokens}"),
    log:
        f"{LOGS}/count_corpus/{{corpus}}.{{tokens}}.log",
    wildcard_constraints:
        corpus=one_of(plan.corpora),
    priority: 2
    conda:
        ENVIRONMENT
    params:
        entry=lambda wildcards: reading_options(plan.corpora, wildcards.corpus),
        seed=config["seed"],
        libraries=versions(*libraries.OWN_FILES, *libraries.OWN_WORDS),
        code=source_hash("tnb.study.corpora.own_data", "tnb.study.corpora.counting"),
    script:
        "../scripts/count_corpus.py"


rule fetch_model:
    """The pretrained model, into the Hugging Face cache, where the jobs will find it."""
    output:
        touch(f"{OUT}/verified/model.stamp"),
    log:
        f"{LOGS}/fetch_model.log",
    # The longest jobs wait for it.
    priority: 2
    localrule: True
    conda:
        ENVIRONMENT
    params:
        model=DEFAULT_MODEL,
    script:
        "../scripts/fetch_model.py"


rule embed_corpus:
    """A vector for each document, and for each class's name."""
    input:
        corpus=plan.corpus_file("{corpus}"),
        model=rules.fetch_model.output,
    output:
        plan.embeddings_file("{corpus}"),
    log:
        f"{LOGS}/embed_corpus/{{corpus}}.log",
    wildcard_constraints:
        corpus=one_of([REUTERS, *plan.corpora]),
    priority: 2
    conda:
        ENVIRONMENT
    threads: config["threads_per_job"]
    params:
        libraries=versions(*libraries.EMBEDDINGS),
        code=source_hash("tnb.study.corpora.embedding"),
    script:
        "../scripts/embed_corpus.py"


rule read_spambase:
    input:
        data=f"{OUT}/verified/spambase/spambase.data",
        names=f"{OUT}/verified/spambase/spambase.names",
    output:
        f"{OUT}/processed/{SPAMBASE}.npz",
    log:
        f"{LOGS}/read_spambase.log",
    priority: 2
    conda:
        ENVIRONMENT
    params:
        libraries=versions(*libraries.ARRAYS),
        code=source_hash("tnb.study.corpora.spambase"),
    script:
        "../scripts/read_spambase.py"


rule read_table:
    """A numeric table from the config."""
    input:
        unpack(lambda wildcards: own_inputs(wildcards.table)),
    output:
        f"{OUT}/processed/{{table}}.npz",
    log:
        f"{LOGS}/read_table/{{table}}.log",
    wildcard_constraints:
        table=one_of(plan.tables),
    priority: 2
    conda:
        ENVIRONMENT
    params:
        entry=lambda wildcards: reading_options(plan.tables, wildcards.table),
        libraries=versions(*libraries.OWN_FILES),
        code=source_hash("tnb.study.corpora.own_data"),
    script:
        "../scripts/read_table.py"
