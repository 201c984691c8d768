#import "findings.typ": *
#import "../text_tables.typ": *

== The variants that the paper proposes <variants>

In the pooled variant we let each labelled document count for 1, 10, 100 or 1,000 guessed ones
(@methods).
#sure(
  pooled(100, ..token).ci_low > smallest,
  unsettled(pooled(100, ..token)),
  loses(pooled(100)),
  (best-variant.setting, best-variant.ranking) == ("labeled_weight=100", "per-token"),
)[
  At 100, it beats NB per token by #size(pooled(100, ..token)), with an interval of
  #over-trials(pooled(100, ..token), signed: true) over trials and
  #over-topics(pooled(100, ..token), signed: true) over topics. Its #val(best-variant) is the best
  valid breakeven of any naive Bayes variant in the paper's setting, although under the exact
  ranking it still loses #size(pooled(100)).
]
#sure(near(pooled(1000).mean, 0, within: 0.01), clearly-gains(pooled(1000, metric: "f1")))[
  At 1,000 that loss is gone, the gain per token is #size(pooled(1000, ..token)), and F1 rises by
  #diff(pooled(1000, metric: "f1")), which passes our threshold even over topics.
]
These are the best of four weights as seen on the test set, so they are somewhat optimistic. They
agree with Nigam et al. @nigam that the weight of the unlabelled documents matters.
#sure(clearly-loses(gap("em", "nb")))[Unweighted EM does far worse than NB, at #val(mean("em")).]

// A title for pooled TNB at one weight, and the arguments that find its results.
#let heavy(weight) = (
  [TNB, pooled, weight #count(weight)],
  (experiment: "pooling", setting: "labeled_weight=" + str(weight)),
)
#methods-table(also: (
  tnb: (([TNB, 2 rounds], (experiment: "iterations", setting: "rounds=2")),),
  tnb_pooled: (100, 1000).map(heavy),
)) <methods>

// The mean number of guesses that a method flips in a trial.
#let flips(method) = mean(method, metric: "flips").mean
// The share of trials in which a method flips any guess.
#let acts(method) = mean(method, metric: "any_flip").mean
#let by-count = effect("flips by error count")
#let by-loss = effect.with("flips by log-loss")
The error-minimising variant must be compared with two plain rounds, which is what it becomes when
it flips nothing.
#sure(
  acts("tnb_errmin") < 0.25,
  flips("tnb_errmin") < 1,
  by-count.topics_low > -0.001 and by-count.topics_high < 0.001,
)[
  Counting mistakes, as the paper intends, it barely acts. It flips a guess in
  #percent(acts("tnb_errmin")) of the trials, and #num(flips("tnb_errmin"), digits: 2) guesses a
  trial on average, so its lack of effect says little about the idea.
]
#sure(
  flips("tnb_errmin_logloss") > 0.8 * facts.max_flips,
  loses(by-loss()),
  loses(by-loss(..token)),
)[
  With log-loss it acts in #percent(acts("tnb_errmin_logloss")) of the trials and makes
  #count(flips("tnb_errmin_logloss")) flips on average, close to our cap. They lower the
  breakeven, which changes by
  #diff(by-loss()) under the exact ranking and #diff(by-loss(..token)) per token.
]

// The lead of TNB over NB under each choice of preprocessing.
#let choices(..how) = gaps("sensitivity", method: "tnb", baseline: "nb", ..how)
#sure((choices() + choices(..token)).all(row => row.mean < 0))[
  Nor did we find the missing gain in the preprocessing. In #choices().len() combinations of
  stemming, stop words, smoothing and vocabulary, TNB's average breakeven is never above NB's under
  either valid ranking (@fig-sensitivity).
]

== What does work with 17 labels <rivals>

#let leads = held-out.map(topic => gap("fewlabel", "svm_gap", topic: topic, ..further))
#let transductive = gap.with(experiment: "held_out_tsvm")
#let worst = leads.sorted(key: row => row.mean).first()
FewLabel was designed on other documents of the 20 commonest topics, the paper's ten among them, so
its fair test lies elsewhere. We use the #held-out.len() other topics that have at least 8 training
and 10 test positives, with #count(held-out-lead.trials) trials each.
#sure(
  ("nb", "tnb", "svm").all(name => mean(name, ..further).mean < mean("svm_gap", ..further).mean),
  loses(transductive("tsvm", "svm")),
  gains(held-out-lead),
  rising((held-out-lead.topics_low, smallest, held-out-lead.topics_high)),
)[
  There it reaches #val(mean("fewlabel", ..further)), and the strongest rival, the gap-weighted SVM,
  reaches #val(mean("svm_gap", ..further)) (@leads). The lead is #diff(held-out-lead). It is real,
  but by our own rule it is inconclusive whether it is large enough to matter.
]
#sure(worst.ci_high < 0)[
  FewLabel is ahead on #leads.filter(row => row.mean > 0).len() topics and behind on
  #leads.filter(row => row.mean < 0).len(), most of all on #emph(worst.topic), by #size(worst)
  (@fig-held_out).
]
#sure(gap("svm_gap", "svm", ..further).mean > gap("fewlabel", "svm", ..further).mean / 2)[
  Its lead over the plain SVM is much larger, at #size(gap("fewlabel", "svm", ..further)), but
  weighting the words accounts for most of that.
]
#sure(
  gains(transductive("tsvm_oracle", "svm")),
  clearly-loses(transductive("tsvm_oracle", "fewlabel")),
)[
  Over #count(transductive("tsvm_oracle", "svm").trials) trials, even the oracle TSVM adds only
  #diff(transductive("tsvm_oracle", "svm")) to the plain SVM, and stays behind FewLabel.
]

#fewlabel-table((([#held-out.len() held-out topics], further), ([The paper's ten], (:)))) <leads>
#plot("held_out")

#sure(gains(gap("fewlabel", "svm_gap")), mean("fewlabel").ci_high < paper.tnb)[
  On the paper's topics, where its score is optimistic, FewLabel reaches #val(mean("fewlabel")) and
  leads the same rival by #diff(gap("fewlabel", "svm_gap")). Even so it falls short of the published
  #num(paper.tnb).
]
// A method's breakeven with all the training labels.
#let ceiling(method) = mean(method, experiment: "ceilings")
#sure(rising((ceiling("nb").mean, paper.tnb, ceiling("svm").mean)))[
  That figure is a high bar: with all the training labels NB reaches only #val(ceiling("nb")), and
  the SVM #val(ceiling("svm")) (@fig-methods).
]
#let curve = gaps("learning_curve", method: "fewlabel", baseline: "svm_gap").sorted(key: row => row.point.labels)
#sure(curve.all(gains), curve.last().mean < curve.first().mean / 2)[
  FewLabel's lead dwindles as labels accumulate, from #size(curve.first()) with
  #count(curve.first().point.labels) to #size(curve.last()) with #count(curve.last().point.labels)
  (@fig-learning_curve).
]

// A method's mean with labels at the topic's share.
#let at-share(method, ..how) = mean(method, ..own-share, ..how)
#let tsvm-lead = gap("tsvm", "fewlabel", ..own-share)
#sure(
  at-share("svm_gap").mean < calc.min(at-share("svm").mean, at-share("tnb").mean),
  at-share("svm_gap", metric: "f1").mean < at-share("tnb", metric: "f1").mean / 2,
  ("nb", "tnb", "svm", "svm_gap").all(name => at-share(name).mean < at-share("tsvm").mean),
  unsettled(tsvm-lead),
)[
  These standings need several positive examples. With labels at the topic's own share, the
  gap-weighted SVM falls to #val(at-share("svm_gap")), below both the plain SVM and TNB, and its F1
  is #val(at-share("svm_gap", metric: "f1")) against TNB's #val(at-share("tnb", metric: "f1")). The
  strongest rival is then the TSVM, which we cannot separate from FewLabel: it differs by
  #diff(tsvm-lead).
]
#let share-error = mean("fewlabel", metric: "share_error", ..further)
#sure(share-error.mean > mean-share(held-out) / 2)[
  FewLabel should also not be used to count a rare topic. On the held-out ones its estimate of the
  share is off by #num(100 * share-error.mean, digits: 1) percentage points on average, where the
  true share averages #num(100 * mean-share(held-out), digits: 1)%.
]
