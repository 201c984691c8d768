// The config's variations of the paper's protocol, each beside the baseline.
#import "data.typ": *
#import "style.typ": *
#import "verdicts.typ": rankings

#let all-rows = tables.at("study.variations", default: ())
#let ranking-name(ranking) = rankings.at(ranking, default: raw(ranking))
// A row's columns about the baseline, under the names that the variation's have.
#let of-the-baseline(row) = {
  ("measured", "ci_low", "ci_high", "topics_low", "topics_high", "judged_over", "verdict", "side")
    .map(key => (key, row.at("baseline_" + key)))
    .to-dict()
}
// A claim's verdict in its colour, with the side of a published value on which it fails.
#let judged(row) = if row.measured == none { row.verdict } else {
  verdict(row) + if row.side != "" [,~#row.side]
}
// A claim's words, with the published value if it is judged against one.
#let claim-words(row) = {
  let published = if row.published != none [ Published:~#num(row.published).]
  words[#curly(row.claim)#published #box(raw(row.id))]
}
// A claim's value with the interval that decides its verdict.
#let deciding(row) = if row.judged_over != "topics" or row.topics_low == none { est(row) } else {
  val(row) + " " + over-topics(row)
}
// A row's paired difference from the baseline with its interval, or why it has none.
#let change(row) = if row.measured == none { "–" } else if not row.paired { "not paired" } else {
  num(row.difference, signed: true) + " " + bounds(row.difference_low, row.difference_high, signed: true)
}

// A table of what each variation sets, and of how many verdicts it changes under each ranking.
#let overview-table(shown) = data-table(
  ([Variation], [What it sets], ..shown.map(ranking-name)),
  groups: (([], 2), ([Verdicts that change], shown.len())),
  facts.variations.pairs().map(((name, sets)) => (
    raw(name),
    words(sets),
    shown.map(ranking => {
      let claims = where(all-rows, variation: name, kind: "claim", ranking: ranking)
      let judged = claims.filter(row => row.measured != none)
      if judged == () { "none judged" } else [#where(judged, verdict_changed: true).len() of #judged.len()]
    }),
  )),
  text-columns: 2,
  widths: (auto, 1fr) + (auto,) * shown.len(),
  caption: [The variations. Each count is out of the claims that could be judged.],
)

// A table of each method's mean breakeven in the baseline and under one variation.
#let headlines-table(name, rows) = data-table(
  ([Method], [Ranking], [Baseline], [Variation], [Paired difference]),
  rows.map(row => (label-of(row.id), ranking-name(row.ranking), est(of-the-baseline(row)), est(row), change(row))),
  text-columns: 2,
  dense: true,
  caption: [Breakeven under #raw(name), averaged over the paper's topics. Intervals are over trials.],
)

// A table of every verdict in the baseline and under one variation.
#let verdicts-table(name, rows, shown) = data-table(
  ([The paper's claim], [Ranking], [Value], [Verdict], [Value], [Verdict], [Paired difference]),
  groups: (([], 2), ([Baseline], 2), ([Variation], 2), ([], 1)),
  rows.dedup(key: row => row.id).map(claim => (
    table.cell(rowspan: shown.len(), breakable: false, claim-words(claim)),
    where(rows, id: claim.id).map(row => (
      ranking-name(row.ranking),
      val(of-the-baseline(row)),
      judged(of-the-baseline(row)),
      deciding(row),
      [#if row.verdict_changed [*→*~]#judged(row)],
      change(row),
    )),
    table.hline(stroke: 0.2pt + gray),
  )),
  text-columns: 2,
  widths: (1fr,) + (auto,) * 6,
  dense: true,
  caption: [Verdicts under #raw(name). An arrow marks one that changes. A claim about a published
    value can fail above it or below it. A value's interval is the one
    that decides its verdict, as in @ledger, and a difference's is over trials.],
)

// The reasons for which some rows have no value or only the baseline's, each with the claims or methods that it concerns.
#let reasons(rows) = {
  let noted = rows.filter(row => row.note != "")
  for note in noted.map(row => row.note).dedup() {
    let its-rows = where(noted, note: note)
    let ids = listed(its-rows.map(row => row.id).dedup().map(raw))
    if its-rows.first().measured == none [*Not judged:* #ids. #note] else [*Not varied:* #ids. #note]
    parbreak()
  }
}

// Notices of changes to single experiments that a variation would make better.
#let variation-advice() = for advice in facts.variation_advice {
  notice(advice.split("`").enumerate().map(((index, part)) => if calc.odd(index) { raw(part) } else { part }).join())
}

// The section on variations, or nothing if the config has none.
#let variations-section() = if have(all-rows) {
  let were-run = all-rows.map(row => row.ranking).dedup()
  let shown = rankings.keys().filter(ranking => ranking in were-run)
  if shown == () { shown = were-run }
  [
    = Variations <variations>

    A _variation_ changes the paper's protocol in all the experiments on which its claims rest. The
    _baseline_ is this run without variations, which the other sections report. An experiment that itself
    sweeps an axis keeps its sweep. With another number of labels, `shift` keeps its shares of positives.

    A difference from the baseline is given only where every trial saw the same documents in both runs. A
    verdict can change through a small move of an interval, so read it together with the values. A claim
    to reach a published average asks for agreement to within #facts.smallest_effect, so it also fails if the
    method does better. The verdict then reads “fails, above”.

    #overview-table(shown)
    #plot("variations")
  ]
  for name in facts.variations.keys() {
    let rows = where(all-rows, variation: name).filter(row => row.ranking in shown)
    let headlines = where(rows, kind: "headline").filter(row => row.id in facts.shown)
    heading(level: 2, raw(name))
    reasons(rows)
    if have(headlines) { headlines-table(name, headlines) }
    breakable(verdicts-table(name, where(rows, kind: "claim"), shown))
  }
}
