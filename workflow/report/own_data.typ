#import "data.typ": *
#import "style.typ": *
#import "numeric.typ": *

#let corpus-section(name) = [
  #let classes = where(tables.corpora, corpus: name)
  #let run = method-names.keys().filter(method => have(mean(method, corpus: name)))
  #if have(classes) [
    The labelled rows were split once, class by class, into #count(classes.first().train_documents) to
    draw labels from and #count(classes.first().test_documents) to test on. We take
    #if classes.len() == 1 [the class “#classes.first().topic”] else [each of #classes.len() classes]
    against the rest.
  ]
  #if have(where(tables.skipped, corpus: name)) [
    The corpus is too small for some settings, which @skipped lists.
  ]

  #if have(run) {
    let of(method, ..wanted) = mean(method, corpus: name, ..wanted)
    data-table(
      ([Method], [Trials], [Exact breakeven], [Minus NB], [Positives first], [F1]),
      run.map(method => (
        method-names.at(method),
        count(of(method).trials),
        est(of(method)),
        diff(gap(method, "nb", corpus: name)),
        val(of(method, ranking: "printed-best")),
        val(of(method, metric: "f1")),
      )),
      caption: [#facts.titles.at(name): averages over the classes.],
    )
  }
  #for figure in facts.figures.filter(figure => figure.starts-with(name + ".")) { plot(figure) }
]

#if facts.titles.len() > 0 [= Other data sets]

#for (name, title) in facts.titles [
  == #title

  #if name + "_classes" in tables [
    The table has #plural(tables.at(name + "_summary").len(), "feature"), with #class-counts(name).
    Scores are for the first of those classes.

    #scores-table(name)
    #plot(name + ".f1")
  ] else { corpus-section(name) }
]
