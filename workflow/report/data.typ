// Look up and word results. Every measured number in the report passes through here.
#let facts = json("facts.json")
#let tables = facts.tables
#let average = "(average)"

#let where(rows, ..wanted) = {
  for (key, value) in wanted.named() { rows = rows.filter(row => row.at(key) == value) }
  rows
}
#let first(rows) = rows.at(0, default: none)

#let lookup(source, experiment, corpus: "reuters", topic: average, ..wanted) = {
  let filters = (metric: "breakeven", ranking: "exact") + wanted.named()
  if filters.metric != "breakeven" { filters.ranking = "" }
  let topics = source.at(corpus + "/" + experiment, default: (:))
  where(topics.at(topic, default: ()), ..filters)
}
// Rows of means, and rows of paired differences, over all of an experiment's settings.
#let means = lookup.with(facts.means)
#let gaps = lookup.with(facts.differences)
// One row of an experiment that varies nothing, or none if it was not run.
#let mean(method, experiment: "topics", ..wanted) = first(
  means(experiment, setting: "default", method: method, ..wanted),
)
#let gap(method, baseline, experiment: "topics", ..wanted) = first(
  gaps(experiment, setting: "default", method: method, baseline: baseline, ..wanted),
)
#let have(..rows) = rows.pos().all(row => row != none and row != ())

#let topics-of(corpus: "reuters", experiment: "topics") = {
  facts.means.at(corpus + "/" + experiment, default: (:)).keys().filter(topic => topic != average)
}
#let published(topic) = first(where(facts.published.figure_3, topic: topic))

#let claim(id, ranking: "") = first(where(tables.claims, id: id, ranking: ranking))
#let holds(..which) = claim(..which).verdict == "holds"
#let tested(..which) = claim(..which).measured != none
#let by-verdict(row, holds, fails, inconclusive) = (
  holds: holds,
  fails: fails,
  inconclusive: inconclusive,
).at(row.verdict)
// Whether a paired difference is clearly off zero. A handful of trials shows nothing.
#let enough(row) = row.at("trials", default: facts.splits.count) >= facts.least_trials
#let gains(row) = enough(row) and row.ci_low > 0
#let loses(row) = enough(row) and row.ci_high < 0
#let by-sign(row, above, below, neither) = {
  if gains(row) { above } else if loses(row) { below } else { neither }
}

#let num(value, digits: 3, signed: false) = {
  if value == none { return "–" }
  let scale = calc.pow(10, digits)
  let units = int(calc.round(calc.abs(value) * scale + 1e-7))
  let whole = str(calc.quo(units, scale)).replace(regex("^(\d+)(\d{3})$"), m => m.captures.join(","))
  let sign = if units == 0 { "" } else if value < 0 { "−" } else if signed { "+" } else { "" }
  sign + whole + if digits > 0 { "." + str(scale + calc.rem(units, scale)).slice(1) }
}
#let count = num.with(digits: 0)
#let plural(n, noun) = count(n) + " " + noun + if n != 1 { "s" }
#let centre(row) = if "measured" in row { row.measured } else { row.mean }
#let val(row, ..options) = if row == none { "–" } else { num(centre(row), ..options) }
#let est(row, ..options) = if row == none or centre(row) == none { "–" } else {
  let (middle, low, high) = (centre(row), row.ci_low, row.ci_high).map(x => num(x, ..options))
  middle + " [" + low + ",\u{a0}" + high + "]"
}
#let diff = est.with(signed: true)
#let listed(items) = items.join(", ", last: " and ")
// An axis of a grid, whether it is fixed or varied.
#let axis(experiment, name) = (facts.grids.at(experiment).at(name),).flatten().map(v => [#v])

#let method-names = facts.methods
