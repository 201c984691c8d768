from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from pathlib import Path

    from tnb.study.analysis.results import Published, read_csv
    from tnb.study.analysis.reviews import review_tables
    from tnb.study.analysis.tables import build_tables, write_tables
    from tnb.study.corpora.corpus import Corpus, NumericTable

    files = snakemake.input
    corpora = {Path(path).name.partition(".")[0]: Corpus.load(path) for path in files.corpora}
    numeric = {
        Path(table).stem: (NumericTable.load(table), read_csv(splits))
        for table, splits in zip(files.tables, files.splits, strict=True)
    }
    published = Published.load(Path(files.published[0]).parent)
    tables = build_tables(files.results, corpora, numeric, published, snakemake.wildcards.build)
    write_tables(tables | review_tables(files.reviews), snakemake.output[0])
