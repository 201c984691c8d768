// Look up and print results. Every measured number in the report passes through here.
#let facts = json("facts.json")
#let tables = facts.tables
#let average = "(average)"

// The rows that have all the wanted values.
#let where(rows, ..wanted) = {
  for (key, value) in wanted.named() { rows = rows.filter(row => row.at(key) == value) }
  rows
}
// The first row, or none if there is none.
#let first(rows) = rows.at(0, default: none)

// The wanted rows of one experiment and topic in `source`; by default the average exact breakeven.
#let lookup(source, experiment, corpus: "reuters", topic: average, ..wanted) = {
  let filters = (metric: "breakeven", ranking: "exact") + wanted.named()
  if filters.metric != "breakeven" { filters.ranking = "" }
  let topics = source.at(corpus + "/" + experiment, default: (:))
  where(topics.at(topic, default: ()), ..filters)
}
// Rows of means, and rows of paired differences, over all of an experiment's settings.
#let means = lookup.with(facts.means)
#let gaps = lookup.with(facts.differences)
// One row, or none if it was not run.
#let mean(method, experiment: "topics", setting: "default", ..wanted) = first(
  means(experiment, setting: setting, method: method, ..wanted),
)
#let gap(method, baseline, experiment: "topics", setting: "default", ..wanted) = first(
  gaps(experiment, setting: setting, method: method, baseline: baseline, ..wanted),
)
// Whether every argument holds a result, and is neither none nor empty.
#let have(..rows) = rows.pos().all(row => row != none and row != ())

// The topics that an experiment ran on a corpus, without their average.
#let topics-of(corpus: "reuters", experiment: "topics") = {
  facts.means.at(corpus + "/" + experiment, default: (:)).keys().filter(topic => topic != average)
}
// The values that the paper prints for a topic.
#let published(topic) = first(where(facts.published.figure_3, topic: topic))

// A claim's row in the ledger, under one ranking if it is the paper's.
#let claim(id, ranking: "") = first(where(tables.claims, id: id, ranking: ranking))
// A model's row for one metric on the numeric table `name`.
#let score(name, model, metric) = first(where(tables.at(name), model: model, metric: metric))

// A number as text, rounded half up, or a dash for none.
#let num(value, digits: 3, signed: false) = {
  if value == none { return "–" }
  let scale = calc.pow(10, digits)
  let units = int(calc.round(calc.abs(value) * scale + 1e-7))
  let whole = str(calc.quo(units, scale)).replace(regex("^(\d+)(\d{3})$"), m => m.captures.join(","))
  let sign = if units == 0 { "" } else if value < 0 { "−" } else if signed { "+" } else { "" }
  sign + whole + if digits > 0 { "." + str(scale + calc.rem(units, scale)).slice(1) }
}
// A whole number as text.
#let count = num.with(digits: 0)
// A share as a percentage, or a dash for none.
#let percent(share, digits: 0) = if share == none { "–" } else { num(100 * share, digits: digits) + "%" }
// A number with its noun, as in "1 trial" and "2 trials".
#let plural(n, noun) = count(n) + " " + noun + if n != 1 { "s" }
// A row's estimate: the measured value of a claim, or else the mean.
#let centre(row) = if "measured" in row { row.measured } else { row.mean }
// A row's estimate as text.
#let val(row, ..options) = if row == none { "–" } else { num(centre(row), ..options) }
// An interval as text, in square brackets.
#let bounds(low, high, ..options) = if low == none { "–" } else {
  "[" + num(low, ..options) + ",\u{a0}" + num(high, ..options) + "]"
}
// A row's interval over trials, as text.
#let over-trials(row, ..options) = if row == none { "–" } else {
  bounds(row.ci_low, row.ci_high, ..options)
}
// A row's interval over topics, as text.
#let over-topics(row, ..options) = if row == none { "–" } else {
  bounds(row.topics_low, row.topics_high, ..options)
}
// A row's estimate followed by its interval over trials, as text.
#let est(row, ..options) = if row == none or centre(row) == none { "–" } else {
  val(row, ..options) + " " + over-trials(row, ..options)
}
// A difference's estimate and its two intervals, as three cells of a table.
#let lead-cells(row) = (val, over-trials, over-topics).map(print => print(row, signed: true))
// The items as "a, b and c".
#let listed(items) = items.join(", ", last: " and ")
// The words that name a method in the report.
#let label-of(method) = facts.labels.at(method)
// The words that name a corpus in the report.
#let corpus-title(corpus) = facts.titles.at(corpus, default: if corpus == "reuters" { "Reuters-21578" } else { corpus })
// The words with their first letter in upper case.
#let capitalised(words) = upper(words.first()) + words.slice(words.first().len())
