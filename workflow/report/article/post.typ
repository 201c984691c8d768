#import "findings.typ": *
#import "../verdicts.typ": post-verdicts

== The post

#let f1s = ("lda-f1", "gnb-f1", "qda-nzv-f1", "gnb-nzv-f1").map(claim)
// The paired difference in F1 between two models on Spambase.
#let change(model, baseline) = first(where(tables.spambase_effects, model: model, baseline: baseline))
#sure(
  ..f1s.map(holds),
  claim("lda-library").measured == 0,
  facts.summary_matches.equal == facts.summary_matches.of,
)[
  The post replicates closely (@fig-f1 and @post-verdicts). The four distinct F1 scores that are
  saved with it are all reproduced to within
  #num(calc.max(..f1s.map(row => calc.abs(row.measured - row.published)))), LDA from the formulas
  scores the same as a library's, and our summary of the columns equals the post's in every cell.
  The intervals in the text below allow for the overlap of the splits.
]
#sure(claim("lda-best").ci_low > 0, undecided(claim("lda-best")))[
  LDA is the best of its models, #est(claim("lda-best")) ahead of Gaussian NB, though one data set
  cannot show that the lead passes our threshold.
]

#plot("f1")
#post-verdicts() <post-verdicts>

The post offers two causes for the poor scores that it got from caret: the filter, and a naive Bayes
that does without log-odds. We varied one thing at a time (@effects).
#sure(
  holds(claim("filter")),
  change("qda_nzv", "qda").ci_high < -0.2,
  fails(claim("log-odds")),
  claim("log-odds").ci_high < 0.005,
)[
  The filter keeps #val(score("spambase", "gnb_nzv", "columns"), digits: 0) of the
  #tables.spambase_summary.len() columns, and costs Gaussian NB #est(claim("filter")) and QDA
  #size(change("qda_nzv", "qda")). Multiplying raw densities, in place of adding their logarithms,
  costs next to nothing, so the filter alone suffices.
]
That product only imitates the R package's rule, whose rounding we did not run, but our filtered
model, which does use log-odds, gives the same probabilities as caret's on the one split that our
tests compare.

The post also remarks that QDA tends to overfit, and needs more data than this to improve on LDA.
#sure(holds(claim("qda-behind")), claim("qda-behind").ci_high < 0)[
  The post ran QDA only after the filter, but even without it QDA is behind, by
  #size(claim("qda-behind")).
]
If overfitting were the reason, QDA should profit more than LDA from being trained on the test rows
as well.
#sure(
  fails(claim("qda-overfits")),
  claim("qda-overfits").ci_low < 0,
  claim("qda-overfits").ci_high > 0,
)[
  It gains #size(change("qda", "qda_oracle")) and LDA #size(change("lda", "lda_oracle")), a
  difference of #est(claim("qda-overfits"), signed: true), so we find no sign of that.
]
#sure(
  change("lda_log", "lda").ci_low > smallest,
  change("lda_log", "lda").mean > claim("lda-best").measured,
)[
  The shape of the data matters more than the choice among unfiltered models: taking logarithms of the
  skewed columns, which the post does not try, raises LDA's F1 by #est(change("lda_log", "lda")).
]
