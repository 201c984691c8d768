# Laid over config/demo.yaml: one topic, with its trials split over two jobs an experiment.
topics: [earn]
trials_per_job: 4
experiments:
  shift: {enabled: false}
  test_size: {enabled: false}
  weights: {enabled: false}
  grid: {enabled: false}
  all_classes: {methods: [nb, tnb], labels_per_class: 3}

# A benchmark of one made-up corpus, with an estimator from the module beside this file.
methods:
  outside: {estimator: outside_method.Ridge}
corpora:
  tickets:
    path: ../../examples/tickets.csv
    text: message
    label: answer
    benchmark: true
    experiments: [all_classes]
