#import "findings.typ": *
#import "../verdicts.typ": paper-verdicts

// A method's result on one topic in the recorded run of rainbow.
#let rainbow(topic, method) = first(where(facts.published.rainbow, topic: topic, method: method))
// The number of a topic's positives in the test set.
#let positives(topic) = sizes(topic).test_positives
// The lead of TNB over NB on one topic.
#let lead(topic, ranking) = gap("tnb", "nb", topic: topic, ranking: ranking)
// A topic's name in a table.
#let name(topic) = if topic == average [Average] else { topic }

== The paper's main table

#data-table(
  ([Topic], [Positives]) + ([NB], [TNB]) * 4 + ([SVM], [TSVM]),
  groups: (([], 2), ([Exact (valid)], 2), ([Per token (valid)], 2), ([Positives first], 2), ([Published], 4)),
  (..topics, average).map(topic => (
    name(topic),
    if topic != average { count(positives(topic)) } else { "" },
    ("exact", "per-token", "printed-best").map(ranking => {
      ("nb", "tnb").map(method => val(mean(method, ranking: ranking, topic: topic)))
    }),
    ("nb", "tnb", "svm", "tsvm").map(method => num(published(topic).at(method))),
  )),
  caption: [Breakeven as we measure it, and as the paper's Figure 3 prints it. The paper quotes its SVM
    and TSVM from Joachims @joachims, whose draws it does not know.],
) <main>

#let (exact, by-token, f1) = ((:), token, (metric: "f1")).map(how => gap("tnb", "nb", ..how))
#sure(
  clearly-loses(exact),
  topics.slice(0, 2).all(t => near(lead(t, "exact").mean, 0)),
  topics.slice(2).all(t => lead(t, "exact").ci_high < -smallest),
)[
  Under the exact ranking, a round of transduction does harm (@main). It changes the average
  breakeven by #diff(exact), leaving the two commonest topics about as they were and lowering the
  other eight.
]
#let token-leads = topics.map(t => lead(t, "per-token")).sorted(key: row => row.mean)
#sure(
  by-token.mean > exact.mean / 2,
  by-token.ci_high < 0,
  unsettled(by-token),
  token-leads.first().ci_high < -0.1 and token-leads.last().ci_low > 0.1,
)[
  Per token the average loss shrinks to #size(by-token), with an interval of
  #over-trials(by-token, signed: true) over trials. But that is a sum of large gains and losses. TNB
  gains on #token-leads.filter(row => row.ci_low > 0).len() topics, by as much as
  #size(token-leads.last()) on
  #emph(token-leads.last().topic), and loses #size(token-leads.first()) on
  #emph(token-leads.first().topic), so the interval over topics is
  #over-topics(by-token, signed: true).
]
// The lead of TNB over NB on the held-out topics.
#let rarer(..how) = gap("tnb", "nb", ..further, ..how)
#sure(clearly-loses(rarer(..token)), rarer(..token).mean <= rarer().mean)[
  Nor does length explain the loss everywhere. On #held-out.len() much rarer topics (@rivals) it is
  #size(rarer()) under the exact ranking and #size(rarer(..token)) per token.
]
#sure(-smallest < f1.topics_low, f1.topics_high < smallest)[
  On the paper's topics the guesses themselves hardly change in quality, with an F1 of
  #val(mean("nb", metric: "f1")) before the round and #val(mean("tnb", metric: "f1")) after it.
]
#sure((exact, by-token).all(row => row.topics_high < (paper.tnb - paper.nb) / 2))[
  Neither valid ranking leaves room for even half the published gain of #num(paper.tnb - paper.nb).
]

// How near one explanation comes to the paper's values, on average.
#let fit(account) = first(where(tables.explanations, explanation: account, topic: average))
#sure(holds(leaky("tnb-average")), holds(leaky("tnb-gain")))[
  With positives first, the same scores give the paper's result. TNB gains #diff(leaky("tnb-gain"))
  and averages #val(leaky("tnb-average")), against the published #num(paper.tnb), with a mean error
  of #num(fit("positives-first").error) a topic.
]
#sure(undecided(leaky("nb-average")), leaky("nb-average").measured > paper.nb)[
  Our NB is #num(leaky("nb-average").measured - paper.nb) above the paper's, which is too near the
  threshold to call either a match or a miss.
]
#sure(
  ..topics.map(t => lead(t, "printed-best").ci_low > 0),
  fails(leaky("every-topic")),
  near(lead("earn", "printed-best").mean, leaky("every-topic").measured, within: 0.001),
)[
  TNB is ahead on all ten topics, as published, though on _earn_ by only #val(leaky("every-topic")),
  so that our rule counts “on every topic” as failed.
]
#sure(
  holds(leaky("tnb-rare-topics")),
  holds(leaky("gain-over-tsvm")),
  ..(valid, per-token).map(of => fails(of("tnb-rare-topics")) and fails(of("gain-over-tsvm"))),
)[
  Its resistance to rare topics, and its larger gain than the TSVM's, likewise appear under this
  ranking and under neither valid one (@verdicts).
]
The second of those takes the quoted columns at face value, which @mix gives reason to doubt.

== The evidence for ties

// For each topic, the number of documents whose probability prints as 1 after so many rounds.
#let tied(rounds) = where(tables.ties, method: "tnb", setting: "digits=10;rounds=" + str(rounds))
// The topics in which those documents outnumber the positives.
#let swamped(rounds) = tied(rounds).filter(row => row.topic != average and row.mean > row.positives)
// The number of those documents, averaged over topics.
#let on-average(rounds) = first(where(tied(rounds), topic: average)).mean
Any probability above $1 - 5 times 10^(-11)$ prints as 1 at ten digits.
#sure(on-average(1) > on-average(0), swamped(1).len() > swamped(0).len())[
  On average #count(on-average(0)) test documents do so under NB, and #count(on-average(1)) after
  one round. They outnumber the positives on #swamped(0).len() topics before the round and on
  #swamped(1).len() after it (@fig-ties).
]
With positives first, the breakeven is then the share of all positives that lie in the tie, however
many negatives lie there too. A model earns more by being certain of more documents.
#sure(
  mean("constant", ranking: "printed-best").mean == 1,
  mean("nb_labels", ranking: "printed-best").mean > paper.tnb,
)[
  Two controls make the point. NB's bare guesses, used as scores, get
  #val(mean("nb_labels", ranking: "printed-best")) and so beat the published TNB, and one constant
  score for all documents gets a perfect 1.
]

#let columns = ("printed_expected", "printed_worst", "printed_best", "rainbow_be")
#data-table(
  ([Topic], [Positives], [Tied at 1], [No order], [Negatives first], [Positives first], [Rainbow's script], [Published]),
  groups: (([], 3), ([Valid], 1), ([Ordered by the test labels], 3), ([], 1)),
  topics.map(topic => {
    let row = rainbow(topic, "tnb")
    (topic, count(positives(topic)), count(row.saturated), columns.map(c => num(row.at(c))), num(published(topic).tnb))
  })
    + (("tnb", [Average]), ("nb", [Average of NB])).map(((method, title)) => (
      title,
      "",
      count(recorded(method, "saturated")),
      columns.map(column => num(recorded(method, column))),
      num(paper.at(method)),
    )),
  caption: [*Recorded, not recomputed.* The breakeven of TNB in a run of rainbow 1.0, with ten trials a topic and
    the positive class listed first. The run was made once, outside this workflow, which only reads its results.
    The same printed scores were ranked in three ways, and by the toolkit's own script.],
) <rainbow-run>

#let script-gap = calc.max(..facts.published.rainbow.map(row => calc.abs(row.rainbow_be - row.printed_best)))
#let script-error = mean-of(topics.map(t => calc.abs(rainbow(t, "tnb").rainbow_be - published(t).tnb)))
No one would choose such an order, but the paper's toolkit can supply it unasked. Rainbow prints its
test documents one true class after another, and its breakeven script sorts on the printed
probability and leaves ties as it found them. If the positive class is listed first, it therefore
ranks positives first. @rainbow-run shows a recorded run, whose draws and preprocessing are not
ours.
#sure(
  script-gap < 0.01,
  near(recorded("nb", "rainbow_be"), paper.nb),
  near(recorded("tnb", "rainbow_be"), paper.tnb),
  recorded("tnb", "printed_expected") < recorded("nb", "printed_expected"),
)[
  The script's output is within #num(script-gap) of positives first for both models on every topic.
  It gives #num(recorded("nb", "rainbow_be")) and #num(recorded("tnb", "rainbow_be")), close to both
  published averages, and misses the paper's TNB column by #num(script-error) a topic. With no order
  preferred, the very same scores give #num(recorded("nb", "printed_expected")) and
  #num(recorded("tnb", "printed_expected")).
]
This is our strongest evidence: the tool that the paper names, with its own script, can turn a loss
into the published gain. The paper says only that rainbow trained the classifiers, however. That its
script scored them, with the classes in this order, is our assumption.

// How far one explanation is from the paper's value for a topic.
#let error-of(account, topic) = first(where(tables.explanations, explanation: account, topic: topic)).error
#let closer = topics.filter(topic => error-of("positives-first", topic) < error-of("oracle", topic))
#let margin = effect("ties fit better than the oracle", ranking: "printed-best")
The published column alone could not have told us so, because other accounts fit it too
(@fig-explanations).
#sure(near(fit("closest-recall").error, fit("positives-first").error, within: 0.002))[
  Reporting recall at the threshold where precision and recall come closest fits equally well. That
  account needs the same ties but no order.
]
#sure(near(fit("oracle").mean, paper.tnb), margin.mean > 0, unsettled(margin))[
  An oracle whose second model is trained on the true test labels averages #val(fit("oracle")).
  Positives first is closer than the oracle on #closer.len() of the ten topics, by #diff(margin) on
  average, which does not separate them.
]
We prefer ties only because the toolkit produces them unaided, whereas the oracle would need a slip
in the author's own code.

== Weights, rounds, test size and shift

#paper-verdicts() <verdicts>

// TNB's breakeven at one TrainWeight.
#let weighted(weight, ranking) = mean("tnb", experiment: "weights", setting: "train_weight=" + weight, ranking: ranking)
// What putting tied positives first adds to that breakeven.
#let order-worth(weight) = weighted(weight, "printed-best").mean - weighted(weight, "printed-expected").mean
The paper finds that giving any weight to the model trained on real labels destroys the gain.
#sure(holds(leaky("zero-weight")), order-worth("0.1") < order-worth("0") / 2)[
  With positives first we see that fall, from #val(weighted("0", "printed-best")) at a TrainWeight
  of 0 to #val(weighted("0.1", "printed-best")) at 0.1 (@fig-figure5a). Ties predict it, since the
  mixture prints as 1 only where both models are certain; the lead of positives first over no order
  falls from #num(order-worth("0")) to #num(order-worth("0.1")).
]
#let faint = gaps("weights", method: "tnb", baseline: "nb", ..token).filter(row => {
  row.point.train_weight > 0 and row.point.train_weight < 0.1
})
#sure(
  clearly-loses(valid("zero-weight")),
  ..(valid, per-token, leaky).map(of => of("mixing-harm")).map(row => row.measured < 0 and row.topics_low > -smallest),
  have(faint) and faint.all(loses),
)[
  Under the exact ranking, the weight helps. The paper also has the mixture slightly below NB. From
  a weight of 0.1 up we find it slightly above, under all three rankings; at far
  smaller weights it is below per token, by up to #num(-calc.min(..faint.map(row => row.mean))).
]
#sure(
  gains(leaky("more-rounds")),
  undecided(leaky("more-rounds")),
  clearly-loses(valid("more-rounds")),
  clearly-loses(per-token("more-rounds")),
)[
  The benefit of more rounds also depends on the order of ties (@fig-figure5b). Five rounds in place
  of one add #diff(leaky("more-rounds")) with positives first, a real gain that may be too small to
  matter, but they cost #size(valid("more-rounds")) under the exact ranking and
  #size(per-token("more-rounds")) per token.
]

#plot("figure5a")
#plot("figure5b")

#sure(
  holds(leaky("test-size")),
  clearly-gains(valid("test-size")),
  clearly-gains(per-token("test-size")),
)[
  The paper's finding that the size of the test set does not matter also depends on the order of
  ties. Under the exact ranking, TNB is better by #diff(valid("test-size")) on the whole test set
  than on a sixteenth of it (@fig-figure4b).
]
The paper infers from that finding that TNB gains by tailoring itself to the documents at hand,
which we did not test otherwise.

#plot("figure4b")
#plot("figure4a")

One experiment is not regenerated by any ranking. With 100 labels, of which 10 to 50 are positive,
and a balanced test set of 112 documents, the paper has TNB ahead of NB, though more sensitive to
the shift, and five rounds more resistant than one.
#sure(
  ..(valid, per-token, leaky).map(of => of("shift-gain").ci_high < 0 and fails(of("shift-rounds"))),
  gains(leaky("shift-harm")),
  not holds(leaky("shift-harm")),
)[
  In breakeven we find TNB slightly behind, by #size(leaky("shift-gain")) even with positives first,
  and five rounds no more resistant (@fig-figure4a). Only the greater sensitivity shows, at
  #diff(leaky("shift-harm")) with positives first.
]
#let shifted = gaps("shift", method: "tnb", baseline: "nb", metric: "f1")
#sure(shifted.all(gains), not shifted.any(clearly-gains))[
  In F1, TNB is ahead at every mix, as the paper would have it, but by at most #size(best(shifted)).
]
Our account of ties does not explain this part of the paper.
