#import "findings.typ": *

== Rare topics, or unrepresentative labels? <mix>

// The share of documents that NB calls positive.
#let called(which) = mean("nb", metric: "called_share", ..which).mean
// The lead of TNB over NB, in the experiment and setting that `which` finds.
#let gain(which, ..how) = gap("tnb", "nb", ..which, ..how)
#let swing = effect("labels at the topic's share")
@main suggests that TNB fails on rare topics. But the paper's labels are nearly half positive
whatever the topic, so the rarer a topic is, the worse they misrepresent the collection. To tell the
two apart we first changed the labels alone, to 4 or 2 positives among the 17, and to the topic's
own share of the training set.
#sure(
  topics.filter(t => 17 * sizes(t).train_positives / sizes(t).train_documents < 1.5).len() == 8,
)[
  At least one must be positive, which is all that the eight rarer topics then get.
]

#plot("label_mix", note: [The TSVM has #count(mean("tsvm", ..own-share).trials) trials a topic and FewLabel
  #count(mean("fewlabel", ..own-share).trials), so compare them by the paired differences in the text.])

#sure(
  rising((8, 4, 2, "natural").map(n => gain(mix(n)).mean)),
  clearly-gains(swing),
)[
  As the labels grow more representative, the loss disappears (@fig-label_mix). Under the exact
  ranking, TNB minus NB is #signed(gain(mix(8))) with 8 positives, #signed(gain(mix(4))) with 4,
  #signed(gain(mix(2))) with 2 and #signed(gain(own-share)) at the topic's own share, a swing of
  #diff(swing).
]
// TNB's gain on one topic, with labels at the topic's share.
#let by-topic(topic) = mean("tnb", topic: topic, ..own-share).mean - mean("nb", topic: topic, ..own-share).mean
#let ranked = topics.sorted(key: by-topic)
#sure(
  gain(own-share).ci_low > 0,
  near(mean-of(ranked.slice(0, -2).map(by-topic)), 0, within: 0.01),
  unsettled(gain(own-share)),
  unsettled(gain(own-share, ..token)),
)[
  That last gain, from #val(mean("nb", ..own-share)) to #val(mean("tnb", ..own-share)), is no
  accident of the draws, with an interval of #over-trials(gain(own-share), signed: true) over
  trials. But nearly all of it comes from #listed(ranked.slice(-2).map(emph)), while
  #topics.filter(t => by-topic(t) < 0).len() topics lose, and over topics the interval is
  #over-topics(gain(own-share), signed: true). The gain per token, #diff(gain(own-share, ..token)),
  is as uncertain.
]
#sure(
  called(mix(8)) > 3 * mean-share(topics),
  near(called(own-share), mean-share(topics)),
)[
  The counts suggest a mechanism. On average #percent(mean-share(topics)) of the test documents are
  positive. From 8 positives NB guesses that #percent(called(mix(8))) are, so the second model
  learns its positive class mostly from negatives; from labels at the topic's share NB guesses
  #percent(called(own-share)).
]

// TNB's gain with so many labelled positives, at one share of positives in the test set.
#let cell(positives, share) = gain((
  experiment: "mismatch",
  setting: "test_share=" + share + ";train_positives=" + str(positives),
))
// TNB's gain at every such combination.
#let cells(..how) = gaps("mismatch", method: "tnb", baseline: "nb", ..how)
#plot("mismatch", note: [Each cell has 17 labels and #count(cell(8, "0.47").trials) trials a topic. On the
  rising diagonal the two shares agree.])

We then varied the two shares independently, by subsampling each topic's test set (@fig-mismatch).
Within a column the test sets are the same, so only the labels differ.
#let (too-many, too-few) = ("too many labelled positives", "too few labelled positives").map(effect)
#sure(clearly-loses(too-many), loses(too-few), too-few.mean > too-many.mean)[
  Where the topic is rarest, 8 labelled positives in place of the matching 1 change TNB's gain by
  #diff(too-many). The opposite mismatch, 1 positive in place of 8 for a balanced test set, is
  milder, at #diff(too-few).
]
#let matched = ((8, "0.47"), (4, "0.24"), (2, "0.12"), (1, "0.06"))
#sure(
  ..matched.map(pair => cell(..pair).topics_low > -smallest),
  gains(effect("rarity with matching labels")),
)[
  Where the shares agree, TNB loses nothing that matters, down to a share of 6%, and it even does
  better at the rare end, by #diff(effect("rarity with matching labels")).
]
#let (tokens, f1s) = (cells(..token), cells(metric: "f1"))
#sure(
  clearly-gains(best(tokens)),
  f1s.any(clearly-gains),
  ..(tokens, f1s).map(rows => rows.filter(gains).len() > rows.len() / 2),
)[
  This grid also holds the best evidence for the paper's idea. Per token, TNB gains over topics in
  #tokens.filter(gains).len() of the #tokens.len() cells, by up to #diff(best(tokens)). In F1 it
  gains in #f1s.filter(gains).len(), and passes our threshold in #f1s.filter(clearly-gains).len().
]

// TNB's gain with so many labels, at one share of positives in the test set.
#let wider(labels, share) = gain((
  experiment: "mismatch_negatives",
  setting: "labels=" + str(labels) + ";test_share=" + share,
))
// TNB's gain on the held-out topics, with so many labelled positives.
#let held(positives) = gain(mix(positives) + (experiment: "held_out_mix"))
#let balanced = gain((experiment: "shift", setting: "train_positives=50"))
Mismatch is not the whole story, though, and that diagonal changes the number of labelled positives
as well as rarity. So we also kept 8 positives and matched a rare topic by adding negatives
(@fig-mismatch_negatives).
#sure(
  clearly-loses(wider(16, "0.05")),
  near(wider(160, "0.05").mean, 0, within: 0.01),
  loses(wider(400, "0.02")),
  wider(400, "0.02").mean > wider(16, "0.02").mean / 2,
  loses(balanced),
)[
  At a share of 5%, matching again removes the loss, from #signed(wider(16, "0.05")) to
  #signed(wider(160, "0.05")). At 2% it takes 400 labels and removes only part, from
  #signed(wider(16, "0.02")) to #diff(wider(400, "0.02")). TNB also loses a little with 100 balanced
  labels on a balanced test set, #diff(balanced), perhaps because the labels that it discards are by
  then worth more.
]
#sure(
  clearly-loses(held("natural")),
  held("natural").mean > held(8).mean,
  mean-share(held-out) < 1 / 170,
)[
  And 17 labels cannot represent a very rare topic at all. On the #held-out.len() further topics of
  @rivals, one positive still overstates the average share more than tenfold, and it only reduces
  the loss, from #signed(held(8)) to #diff(held("natural")).
]
#sure(mean("nb", ..mix(8)).ci_low > mean("tnb", ..own-share).ci_high)[
  None of this is a reason to label fewer positives: NB with 8 of them is still better than TNB at
  the topic's share.
]

// The SVM's breakeven, and the TSVM's lead over it, with so many labelled positives.
#let svm(positives) = mean("svm", ..mix(positives))
#let tsvm(positives) = gap("tsvm", "svm", ..mix(positives))
The label mix may also solve a puzzle in the paper's table.
#sure(
  svm(8).ci_low > paper.svm + 0.1,
  rising((svm("natural").mean, paper.svm, svm(2).mean)),
  clearly-gains(gap("svm", "nb")),
)[
  The SVM that it quotes, at #num(paper.svm), is behind NB, whereas ours reaches #val(svm(8)) with 8
  positives and is well ahead. With 2 positives ours falls to #val(svm(2)), and at the topic's own
  share to #val(svm("natural")), on either side of the quoted value.
]
#sure(
  clearly-loses(tsvm(8)),
  rising((tsvm("natural").topics_low, 0, paper.tsvm - paper.svm, tsvm("natural").topics_high)),
  mean("tsvm", ..own-share).ci_high < paper.tsvm - smallest,
)[
  Our TSVM differs from the SVM by #diff(tsvm(8)) with 8 positives, but by #diff(tsvm("natural")) at
  the topic's share. That interval admits both the quoted gain of #num(paper.tsvm - paper.svm) and
  none, and our TSVM's #val(mean("tsvm", ..own-share)) stays well short of the quoted
  #num(paper.tsvm).
]
We conjecture that the quoted columns come from representative labels, in which case they are not
comparable with the paper's own. We could not confirm how they were drawn, and did not test our TSVM
against Joachims's program.
