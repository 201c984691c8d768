// The benchmark's simulated reviews. Every finding is computed from the tables.
#import "data.typ": *
#import "style.typ": *

// A share as a percentage, or a dash for none.
#let percent(share, digits: 0) = if share == none { "–" } else { num(100 * share, digits: digits) + "%" }
#let ways = (u4: "ASReview's u4", words: "Words", embed: "With MiniLM")
// The title of a corpus or collection.
#let title-of(name) = facts.titles.at(name, default: facts.collections.at(name, default: (:)).at("title", default: name))
// Whether the review's models were tuned on a collection.
#let is-tuned(name) = facts.collections.at(name).at("development", default: false)

#if "searches" in tables [
  = Finding nearly every relevant row <finding>

  A _search_ reads a collection one row at a time, and learns from each label which row to read next.
  Here the reader gives the final decisions of a real review team. Each search starts from one random
  relevant row and one other, which are the same for every method.

  / ASReview's u4: The default model of ASReview, a screening tool: a linear SVM on words and pairs of
    words. We rebuilt it from its settings, and train it after every label.
  / Words: What `tnb.Review` and `tnb simulate` run. This linear SVM also has clusters of the collection,
    and takes a sample of the unread rows as weak negatives.
  / With MiniLM: The same, with each text's embedding.

  _Loss_ is the share of pairs of a relevant row and another that are read in the wrong order, so a random
  order has 0.5. _WSS\@95_ is the share of the reading saved, against a random order, by someone who knew
  when 95% of the relevant rows had been found. Nobody does know, so _saved_ is the share left unread by
  a review's stopping rule. A stop is _early_ if it comes before 95% are found.

  #let means = facts.search_means.sorted(key: row => (row.development, ways.keys().position(way => way == row.method)))
  #for row in means.filter(row => row.method != "u4" and not row.development) [
    On the #plural(row.collections, "test collection"), our loss #if row.method == "words" [on words] else [with
      MiniLM] is #num(row.ratio, digits: 2) times u4's.
    #if have(row.behind) [*It loses to u4 on #listed(row.behind.map(title-of)).*]
  ]
  Our model was tuned on the development collections and then frozen, so only the test collections are a
  fair comparison. #if "screening_wilson" in facts.collections [u4 was tuned on a set that includes Wilson.]

  #data-table(
    ([Collections], [Method], [Loss], [Against u4], [WSS\@95], [Saved], [Recall], [Early stops]),
    means.map(row => (
      if row.development { "Development" } else { "Test" },
      ways.at(row.method),
      num(row.loss),
      if row.method == "u4" { "" } else { num(row.ratio, digits: 2) + " " + over-trials(row, digits: 2) },
      num(row.wss95),
      percent(row.saved),
      num(row.recall),
      count(row.early) + " of " + count(row.starts),
    )),
    text-columns: 2,
    caption: [Means over the collections. The ratio of mean losses has a 95% bootstrap interval over
      collections, which is rough with so few. Recall is at the stop.],
  )

  #let run = ways.keys().filter(way => have(where(tables.searches, method: way)))
  #data-table(
    ([Collection], [Rows], [Relevant], ..(run.map(way => (u4: [u4], words: [Words], embed: [MiniLM]).at(way)) * 2)),
    groups: (([], 3), ([Loss], run.len()), ([Saved], run.len())),
    facts.collections.keys().map(name => {
      let rows = run.map(way => first(where(tables.searches, corpus: name, method: way)))
      let sizes = (count(rows.first().rows), count(rows.first().relevant))
      (title-of(name) + if is-tuned(name) { " †" }, sizes, rows.map(row => num(row.loss)), rows.map(row => percent(row.saved)))
    }),
    caption: [Each collection, as the mean of #plural(tables.searches.first().starts, "start"). † marks
      those of development.],
  )
]

#if "stops" in tables [
  = Knowing when to stop <stopping>

  The _plain test_ is that of Callaghan and Müller-Hansen @callaghan. For each run of the latest rows read,
  it takes the hypergeometric probability of finding so few relevant rows if the target had been missed,
  and stops when one is below 0.05. It looks many times, so its rate of early stops has to be measured. A
  _review_ adds a condition while the relevant rows have not yet come clearly earlier than by chance: the
  run that covers all the reading must be below 0.025. The _sharper_ rule, which we tried, squares the
  probability once they have. _50 in a row_ stops after that many irrelevant rows.

  In these made-up searches of #count(tables.stops.first().rows) rows, scores are standard normal. A _good_
  ranker raises the relevant rows by 2, a _weak_ one by 0.5 and a _useless_ one not at all. A _blind_ one
  raises nine tenths of them by 3, and leaves the others among the irrelevant rows.

  #let rules = (review: "A review", plain: "Plain test", sharper: "Sharper", in_a_row: "50 in a row")
  #let worst(rule, ..wanted) = percent(calc.max(..where(tables.stops, rule: rule, ..wanted).map(row => row.early)), digits: 1)
  #let failing = where(tables.stops, rule: "review").filter(row => row.early > 0.05).map(row => row.ranker).dedup()
  With a useless ranker, the plain test stops early in up to #worst("plain", ranker: "useless") of the runs,
  and a review in up to #worst("review", ranker: "useless"). The sharper rule does so in up to
  #worst("sharper") over all cases, and reviews do not use it.
  #if have(failing) [
    *With a #failing.join(" or ") ranker a review, too, can stop early in more than 5% of the runs*: up to
    #worst("review", target: 0.95) for a target of 0.95, and #worst("review", target: 0.8) for 0.8.
  ]

  #data-table(
    ([Ranker], [Relevant], [Target], ..rules.values().map(name => [#name]), [Read], [Recall]),
    groups: (([], 3), ([Early stops], rules.len()), ([A review], 2)),
    where(tables.stops, rule: "review").sorted(key: row => -row.target).map(row => {
      let case = where(tables.stops, ranker: row.ranker, relevant: row.relevant, target: row.target)
      let early = rules.keys().map(rule => percent(first(where(case, rule: rule)).early, digits: 1))
      (capitalised(row.ranker), count(row.relevant), num(row.target, digits: 2), early, percent(row.read), num(row.recall))
    }),
    caption: [Each case has #plural(tables.stops.first().runs, "run"). The last two columns are means at the stop.],
  )
]

#if "sortings" in tables [
  = Sorting with few labels

  A review that sorts asks for the rows whose labels would settle most doubt about their neighbours, and
  fits a ridge regression. Its rivals get as many random labels. The collection is a corpus's test part,
  and accuracy is over all of it, the labelled rows included. The choice was tuned on Banking77's training
  part.

  #data-table(
    ([Corpus], [Features], [Labels], [Review], [Ridge], [TextClassifier], [Lead]),
    groups: (([], 4), ([Random labels], 2), ([], 1)),
    tables.sortings.map(row => (
      title-of(row.corpus),
      ways.at(row.method),
      count(row.labels),
      (row.review, row.random, row.text_classifier).map(num),
      num(row.gain, signed: true) + " " + over-trials(row, signed: true),
    )),
    text-columns: 2,
    caption: [Mean accuracy over #plural(tables.sortings.first().trials, "trial"). The lead is over the
      better rival, with Student's 95% interval.],
  )
]

#if "counts" in tables [
  = Counting the classes

  Each trial labels a random sample, which also trains the model that narrows the intervals. _Coverage_ is
  the share of 95% intervals that hold the class's true count. A _rare_ class has under 2% of the rows.
  _Width_ is the mean width over that of Wilson's interval from the same sample, which uses no model and
  does not allow for the sample's share of the collection. The collection is a corpus's test part, filled
  up to 3,000 rows from its training part. The method was tuned on 3,000 rows each of SMS spam and of the
  training parts of Banking77 and TREC. A first choice of strata covered too seldom on Banking77's test part,
  and the present one was then picked on those training rows. So no corpus here is a wholly fresh test.

  #data-table(
    ([Corpus], [Features], [Labels], [All], [Rare], [Worst class], [Wilson's], [Width]),
    groups: (([], 3), ([Coverage], 4), ([], 1)),
    tables.counts.map(row => (
      title-of(row.corpus),
      ways.at(row.method),
      count(row.labels),
      (row.coverage, row.rare_coverage, row.least_coverage, row.wilson_coverage).map(num),
      num(row.width, digits: 2),
    )),
    text-columns: 2,
    caption: [Intervals over #plural(tables.counts.first().trials, "trial"). The worst of many classes is
      low partly by chance.],
  )
]
