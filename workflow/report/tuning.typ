// What was tuned, on which rows, and what was chosen.
#import "data.typ": *
#import "style.typ": *

#let scores = tables.at("study.tuning", default: ())
#let tuned = scores.map(row => row.method).dedup()
#let tuned-rivals = tuned.filter(method => method not in facts.own_methods)
// A larger grid is shown by its best points.
#let most-points = 12

// A warning that tuned methods of the study have no part in the verdicts, if there are any.
#let tuned-rivals-notice() = if have(tuned-rivals) {
  notice[*Tuned rivals.* This run tunes #listed(tuned-rivals.map(label-of)), which the paper did not.
    The tables and figures show the tuned results. No verdict uses those, so a claim that needs them
    counts as not run.]
}

// A corpus's title in the report.
#let title-of(corpus) = {
  let titles = (reuters: "Reuters-21578", spambase_frequencies: "Spambase’s frequencies")
  (titles + facts.titles).at(corpus, default: corpus)
}
// A point's JSON as code, without its braces and the quotes around its names.
#let point(parameters) = raw(
  parameters.slice(1, -1).replace(regex("\"(\\w+)\":"), name => name.captures.first() + ":"),
)

// A sentence on the rows that tuning used in one corpus.
#let extra-labels(corpus) = {
  let row = where(scores, corpus: corpus).first()
  [On #title-of(corpus), tuning read the labels of #plural(row.development_rows, "development row"),
    #if row.source == "own" [from the corpus's own development part.] else [taken at random from its training part.]
    #if row.test_copies > 0 [It left out #plural(row.test_copies, "row") that repeated a test row.]]
}

// A method's development scores in one experiment: a row for each point, a column for each setting.
#let scores-table(rows) = {
  let one = rows.first()
  let settings = rows.map(row => row.setting).dedup()
  let by-setting = settings.map(setting => where(rows, setting: setting))
  let n-points = by-setting.first().len()
  let total(index) = by-setting.map(of-setting => of-setting.at(index).score).sum()
  let best = range(n-points).sorted(key: index => -total(index)).slice(0, calc.min(n-points, most-points))
  let shown = range(n-points).filter(index => index in best or by-setting.any(of => of.at(index).chosen))
  let cell(row) = if row.chosen { strong(num(row.score)) } else { num(row.score) }
  let column-title(row) = words[
    #if row.setting == "default" [Score] else { capitalised(row.words) }#if row.fewer_labels [
      (only #plural(row.labels, "label") drawn)]
  ]
  for (part, columns) in by-setting.chunks(4).enumerate() {
    let whole = data-table(
      ([Parameters], ..columns.map(of-setting => column-title(of-setting.first()))),
      shown.map(index => (
        words(point(columns.first().at(index).parameters)),
        ..columns.map(of-setting => cell(of-setting.at(index))),
      )),
      caption: [Tuning #label-of(one.method) on #title-of(one.corpus), in the experiment
        #raw(one.experiment)#if part > 0 [ (continued)]: the mean #one.metric on the development rows, over
        #plural(one.development_trials, "trial"). The choice is in bold.
        #if shown.len() < n-points [These are the best #shown.len() of #n-points points.]],
    )
    if shown.len() > 40 { breakable(whole) } else { whole }
  }
}

// The section on tuning, if any method was tuned.
#let tuning-section() = if have(scores) [
  = Tuning <tuning>

  This run tunes #listed(tuned.map(label-of)). Each point of a method's grid of parameters was scored on
  _development rows_, with labels drawn from the other training rows as in the experiment. The best point,
  or the first of several, was then scored once on the test rows. No test text or label had a part in the
  choice. `tuning.csv` has every score.

  *Tuning used extra labels,* beyond those that a trial of the experiment draws.
  #scores.map(row => row.corpus).dedup().map(extra-labels).join[ ]
  #let drawn = scores.map(row => row.labels).sorted()
  Each development trial also drew
  #if drawn.first() != drawn.last() [between #count(drawn.first()) and] #plural(drawn.last(), "label") of its
  own. Someone who has only one trial's labels could not make this choice.
  #if scores.any(row => row.fewer_labels) [
    Where too few training rows remained for a setting, its column says how many labels were drawn.
  ]

  #let compared = facts.methods_run.filter(method => method in facts.shown or method in facts.own_methods)
  #let untuned = compared.filter(method => method not in tuned)
  #if have(untuned) [
    *Not tuned:* #untuned.map(label-of).join("; "). A tuned method's lead over
    #if untuned.len() == 1 [that method] else [these] may come from the tuning and its extra labels.
  ]

  #for (corpus, experiment, method) in scores.map(row => (row.corpus, row.experiment, row.method)).dedup() {
    scores-table(where(scores, corpus: corpus, experiment: experiment, method: method))
  }
]
