# What the title pages and the citation files say, apart from the config's `citation`.
# A citation joins a title and its subtitle with a colon.
reports:
  article:
    title: >-
      Saturated probabilities and ties in label order can manufacture a gain, and a constant score
      exposes it
    subtitle: >-
      A replication of transductive naive Bayes for text, and of discriminant analysis for spam
    year: 2026
  benchmark:
    title: Which few-label text classifier should I use?
  own:
    title: "{methods}: a comparison on the same draws of labels"
  plain:
    title: Results of a run of transductive-bayes

# The rest is in the Citation File Format, and goes into CITATION.cff as it stands.
software:
  type: software
  title: transductive-bayes
  abstract: >-
    A reproducible replication of transductive naive Bayes for text and of discriminant analysis for
    spam, with classifiers for a few labelled documents and many unlabelled ones.
  license: BSD-3-Clause
  keywords: [replication, naive Bayes, transductive learning, text classification]

sources:
  - type: unpublished
    title: A Naive Bayes Classifier Using Transductive Inference for Text Classification
    authors:
      - family-names: Branson
        given-names: Kristin M.
    institution:
      name: University of California, San Diego
  - type: blog
    title: Going Old School with the Spam Email Dataset
    authors:
      - family-names: Quinn
        given-names: Michael
    year: 2015
    month: 12
