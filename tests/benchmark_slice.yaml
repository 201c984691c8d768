# The benchmark's four quickest corpora, with every method and trial.
corpora:
  benchmark_banking77: {enabled: false}
  benchmark_clinc150: {enabled: false}
  banking77_held_out: {enabled: false}
experiments:
  benchmark_topics: {enabled: false}
  benchmark_paper_topics: {enabled: false}
