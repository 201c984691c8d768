// The table of scores for one numeric data set: Spambase, or a user's.
#import "data.typ": *
#import "style.typ": *

#let score(name, model, metric) = first(where(tables.at(name), model: model, metric: metric))
#let spread(row) = if row == none { "–" } else { num(row.mean, digits: 4) + " (" + num(row.sd, digits: 4) + ")" }

#let class-counts(name) = listed(
  tables.at(name + "_classes").rev().map(row => [#count(row.rows) rows of “#row.class”]),
)

#let scores-table(name, posted: none) = data-table(
  ([Model], [Description], [Columns], [Precision], [Recall], [F1 (sd)])
    + if posted != none { ([Published F1 (sd)],) } else { () },
  facts.splits.models
    .filter(model => model in method-names and have(score(name, model, "f1")))
    .map(model => (
      raw(model),
      method-names.at(model),
      val(score(name, model, "columns"), digits: 1),
      ..("precision", "recall").map(metric => val(score(name, model, metric))),
      spread(score(name, model, "f1")),
      ..if posted != none { (spread(first(where(posted, model: model))),) },
    )),
  text-columns: 2,
  caption: [Means over #plural(facts.splits.count, "split"), in which each row is a test row with
    probability #facts.splits.test_share.],
)
