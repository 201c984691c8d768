// The rule for verdicts, and the tables that apply it.
#import "data.typ": *
#import "style.typ": *

#let rankings = (exact: [Exact], per-token: [Per token], printed-best: [Positives first])
// One row for each claim of "paper" or of "post".
#let claims-of(source) = where(tables.claims, source: source).dedup(key: row => row.id)

#let the-rule = [
  Each claim is judged as its source made it. A claim of direction is judged by its sign, and its size stands
  beside the verdict. A claim of a large effect, of no effect or of a published number needs a bound, for which
  we take #facts.smallest_effect. A claim _holds_ if its whole 95% interval agrees, _fails_ if none of the
  interval does, and is otherwise _inconclusive_.
]

// A table of the verdict on each of the paper's claims, under each ranking.
#let paper-verdicts() = data-table(
  ([The paper's claim], ..rankings.keys().map(_ => ([Value], [Verdict])).flatten(), [Published]),
  groups: (([], 1), ([Exact (valid)], 2), ([Per token (valid)], 2), ([Positives first], 2), ([], 1)),
  claims-of("paper").map(row => (
    words(curly(row.claim)),
    rankings.keys().map(ranking => claim(row.id, ranking: ranking)).map(r => (val(r), verdict(r))),
    num(row.published),
  )),
  widths: (1fr,) + (auto,) * 7,
  dense: true,
  caption: [Verdicts on the paper. Values are breakevens, or differences taken in the direction
    claimed. @ledger defines each one and gives its intervals.],
)

// What a claim measures, and where that must lie for the claim to hold.
#let defined(row) = {
  let (quantity, region) = facts.quantities.at(row.id)
  [#capitalised(curly(quantity)): #region]
}

// A table of the verdict on each of the post's claims.
#let post-verdicts() = data-table(
  ([The post's claim], [Value], [Interval], [Verdict], [Published]),
  claims-of("post").map(row => (
    words(curly(row.claim)),
    val(row),
    over-trials(row) + if row.judged_over == "overlapping splits" { "*" },
    verdict(row),
    num(row.published),
  )),
  caption: [Verdicts on the post. Values are F1 scores or their differences, except the last two, and
    @ledger defines each one. An asterisk marks an interval that allows for the overlap of the splits.],
)

// A table of what must be true for each of the post's claims.
#let post-ledger() = data-table(
  ([Claim], [What must be true]),
  claims-of("post").map(row => (curly(row.claim), defined(row)).map(words)),
  text-columns: 2,
  caption: [How the post's claims are measured.],
)

// A table of the paper's claims in full, with their definitions and both intervals.
#let paper-ledger() = data-table(
  ([Claim, and what must be true], [Ranking], [Value], [Over trials], [Over topics], [Verdict]),
  claims-of("paper").map(row => (
    table.cell(rowspan: rankings.len(), breakable: false, words[#curly(row.claim)\ #emph(defined(row))]),
    rankings
      .pairs()
      .map(((ranking, name)) => {
        let r = claim(row.id, ranking: ranking)
        (name, val(r), over-trials(r), over-topics(r), verdict(r))
      }),
    table.hline(stroke: 0.2pt + gray),
  )),
  text-columns: 2,
  widths: (1fr,) + (auto,) * 5,
  caption: [The paper's claims in full. A claim with an interval over topics is judged on that one#if tables.claims.any(row => (
      row.topics_low != none and row.judged_over == "trials"
    )) [, unless it lies inside the interval over trials].
    An interval that is compared with a published value includes the chance error of the paper's ten trials.],
)
