// The results of a user's methods: their summary, and a section for each corpus.
#import "data.typ": *
#import "style.typ": *
#import "comparisons.typ": *
#import "own_data.typ": how-split, untested-classes
#import "tuning.typ": tuned

// The rows of standings.csv, which the console prints too.
#let standings = tables.at("study.standings")
// The comparisons that were to run a user's method, and their corpora.
#let cases = where(facts.comparisons, has_own_method: true)
#let corpora-of-methods = cases.map(case => case.corpus).dedup()

// The standings of one comparison that have the wanted values.
#let standings-in(case, ..wanted) = where(standings, corpus: case.corpus, experiment: case.experiment, ..wanted)
// A method's standing by its main measure, in each setting of a comparison that was not skipped.
#let main-standings(case, method) = case.settings.map(setting => first(
  standings-in(case, method: method, setting: setting),
)).filter(have)

// A comparison's corpus, experiment and labels in one setting, in words.
#let task-words(case, setting) = {
  let labels = (case.fixed, setting-words(case, setting)).filter(part => part != "").join(", ")
  [#case.title: #raw(case.experiment), with #labels]
}
// A standing's outcome, in colour if it is clear.
#let outcome-of(row) = {
  let look = (ahead: "holds", behind: "fails").at(row.outcome, default: none)
  if look == none { row.outcome } else {
    styled(look, text.with(fill: colours.at(look), weight: "bold"), row.outcome, tag: "span")
  }
}

// A sentence that counts a method's outcomes by the main measure of each setting.
#let finding(method) = {
  let rows = cases.map(case => main-standings(case, method)).flatten()
  let phrases = (
    "ahead": [is ahead of its strongest rival],
    "behind": [is behind its strongest rival],
    "no clear difference": [shows no clear difference from its strongest rival],
    "too few trials": [has fewer than the #facts.least_trials trials that a judgement takes],
    "no rival": [has no rival],
  )
  let name = strong(label-of(method))
  if rows.len() == 0 [
    #name has no result, since every setting was skipped.
  ] else if rows.all(row => row.outcome == "too few trials") [
    #name is not judged against its rivals, since that takes at least #facts.least_trials trials and this
    run has fewer. The table gives its scores and leads without intervals. Raise `trials` to get them.
  ] else if rows.len() == 1 [
    By the first measure below, #name #phrases.at(rows.first().outcome).
  ] else {
    let counts = phrases.pairs().map(((outcome, phrase)) => (phrase, where(rows, outcome: outcome).len()))
    let parts = counts.filter(((_, n)) => n > 0).map(((phrase, n)) => [#phrase in #n])
    [Of #rows.len() settings, each judged by its first measure below, #name #listed(parts).]
  }
}

// A table of a method's score and its lead over the strongest rival, for each setting and measure.
#let summary-table(method) = {
  let rows = ()
  for case in cases {
    for setting in main-standings(case, method).map(row => row.setting) {
      rows.push(table.cell(colspan: 7, align: left, emph(task-words(case, setting))))
      for row in standings-in(case, method: method, setting: setting) {
        rows.push((
          facts.measure_titles.at(row.metric),
          num(row.score),
          if row.rival == "" { "–" } else { label-of(row.rival) },
          num(row.rival_score),
          num(row.lead, signed: true),
          bounds(row.low, row.high, signed: true) + if row.low != none { ", " + row.judged_over },
          outcome-of(row),
        ))
      }
    }
  }
  if have(rows) {
    breakable(data-table(
      ([Measure], [Score], [Strongest rival], [Its score], [Lead], [95% interval, over], [Outcome]),
      rows,
      caption: [#label-of(method) against its strongest rival. The lead is their mean difference on the
        trials that both ran.],
    ))
  }
}

// The section that says how each of the user's methods stands.
#let summary-section() = [
  = Summary

  #for method in facts.own_methods.keys() [
    #with-what-follows(finding(method))
    #summary-table(method)
  ]

  A method is _ahead_ or _behind_ if the interval of its lead excludes zero, which is judged from
  #facts.least_trials trials on. With fewer, no table or figure here gives an interval over trials or topics.
  _No clear difference_ does not show that two methods are equal. The
  _strongest rival_ is the one that the method leads by least in this run, and no interval is widened
  for the number of comparisons.
  #if have(tuned) [Tuning used extra labels for #listed(tuned.map(label-of)), and for no other method.]
]

// A table of a method and its strongest rival on each topic, for an experiment with one setting.
#let topics-table(case, method) = {
  let standing = first(standings-in(case, method: method, setting: "default"))
  let topics = topics-of(corpus: case.corpus, experiment: case.experiment)
  if standing == none or standing.rival == "" or topics.len() < 2 { return }
  let rival = standing.rival
  let cell(row, ..options) = if row == none or row.ci_low == none { val(row, ..options) } else { est(row, ..options) }
  let negated(value) = if value != none { -value }
  let rows = topics.map(topic => {
    let place = (corpus: case.corpus, experiment: case.experiment, topic: topic, metric: standing.metric)
    let lead = gap(method, rival, ..place)
    if lead == none {
      // The table of differences has a pair of the user's methods one way round only.
      let reverse = gap(rival, method, ..place)
      lead = (mean: -reverse.mean, ci_low: negated(reverse.ci_high), ci_high: negated(reverse.ci_low))
    }
    (topic, cell(mean(method, ..place)), cell(mean(rival, ..place)), cell(lead, signed: true))
  })
  let whole = data-table(
    ([Topic], label-of(method), label-of(rival), [Lead]),
    rows,
    caption: [#facts.measure_titles.at(standing.metric) on each topic in the experiment
      #raw(case.experiment), beside the rival that is strongest on average.
      #if standing.outcome == "too few trials" [With under #facts.least_trials trials, no interval is given.] else [
        Intervals are over trials.
      ]],
  )
  if rows.len() > 40 { breakable(whole) } else { whole }
}

// The section on one corpus that ran a user's method.
#let results-section(corpus) = {
  let its-cases = where(cases, corpus: corpus)
  let others = facts.means.keys().filter(key => key.starts-with(corpus + "/") and key not in its-cases.map(key-of))
  [
    = #facts.titles.at(corpus, default: "Reuters-21578")

    #with-what-follows[
      #if corpus == "reuters" and not facts.synthetic [These are the ModApte stories of Reuters-21578 @reuters.]
      #how-split(corpus)
      #if have(where(tables.skipped, corpus: corpus)) [
        The corpus cannot fill some settings, which @skipped lists.
      ]
      #untested-classes(corpus)
      #if have(others) [
        The run's tables also have experiments without a method of the config's:
        #listed(others.map(key => raw(key.split("/").last()))).
      ]
    ]

    #for case in its-cases {
      comparison(case)
      for method in facts.own_methods.keys() { topics-table(case, method) }
    }
  ]
}
