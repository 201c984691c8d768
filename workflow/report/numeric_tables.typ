// Tables about one numeric data set: Spambase, or a user's.
#import "data.typ": *
#import "style.typ": *

// A mean with its standard deviation in brackets, as text.
#let spread(row) = if row == none { "–" } else { num(row.mean) + " (" + num(row.sd) + ")" }

// The number of rows in each class of a numeric table, in words.
#let class-counts(name) = listed(
  tables.at(name + "_classes").rev().map(row => [#count(row.rows) rows of “#row.class”]),
)

// A table of each model's scores, beside the post's if `posted` gives those.
#let scores-table(name, posted: none) = data-table(
  ([Model], [Columns], [Precision], [Recall], [F1 (sd)])
    + if posted != none { ([Published F1 (sd)],) } else { () },
  facts.splits.models
    .filter(model => model in facts.shown and have(score(name, model, "f1")))
    .map(model => (
      label-of(model),
      val(score(name, model, "columns"), digits: 1),
      ..("precision", "recall").map(metric => val(score(name, model, metric))),
      spread(score(name, model, "f1")),
      ..if posted != none { (spread(first(where(posted, model: model))),) },
    )),
  caption: [Means over #plural(facts.splits.count, "split"), in which each row is a test row with
    probability #facts.splits.test_share.],
)

// A table of the changes in F1 between models that differ in one respect.
#let effects-table(name) = if have(tables.at(name + "_effects")) {
  data-table(
    ([From], [To], [Change in F1]),
    tables
      .at(name + "_effects")
      .map(row => (label-of(row.baseline), label-of(row.model), est(row, signed: true))),
    text-columns: 2,
    caption: [Paired differences between models that differ in one respect. The intervals allow for
      the overlap of the splits.],
  )
}

// A table of the mean, spread and quartiles of each column.
#let columns-table(name) = data-table(
  ([Feature], [Mean], [SD], [Min], [25%], [Median], [75%], [Max]),
  tables
    .at(name + "_summary")
    .map(row => (
      row.feature,
      ..(row.mean, row.sd).map(value => num(value, digits: 4)),
      ..(row.min, row.p25, row.median, row.p75, row.max).map(num),
    )),
  caption: [The post's summary of the columns, recomputed. It equals the post's in
    #facts.summary_matches.equal of #facts.summary_matches.of cells, at the precision printed.],
)
