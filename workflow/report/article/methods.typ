#import "findings.typ": *
#import "../method_names.typ": class-and-name, in-the-command
#import "../verdicts.typ": the-rule

= Methods

We rewrote both sources' methods from their descriptions. @choices lists what they leave open, and
what we chose.

== Data and draws

#let reuters = first(where(tables.corpora, corpus: "reuters"))
The text is the ModApte split of Reuters-21578 @reuters, with #count(reuters.train_documents)
training and #count(reuters.test_documents) test documents. A document is its title and body, as
counts of lower-case Porter stems without function words. Each of the paper's ten topics is a task
of its own, against all other documents. A _trial_ follows the paper: it draws 8 positive and 9
negative documents from the training set, and ranks the whole test set, whose text a method may
read. We run #count(mean("nb").trials) trials a topic where the paper runs ten, and say so where a
slow method or a large grid has fewer. All methods see the same draws. Test labels reach no model
except those that we call _oracles_.

== Naive Bayes and the transductive loop

The paper used the toolkit rainbow @rainbow, so we compute naive Bayes as rainbow does, and our
tests check it against rainbow's output. With $n_(w c)$ occurrences of word $w$ in class $c$, $n_c$
words in all, and $V$ distinct words in the documents trained on, a document with counts $x_w$ has
$ P(w|c) = (1 + n_(w c)) / (V + n_c), quad P(c|x) prop P(c) product_w P(w|c)^(x_w). $
The prior $P(c)$ is the share of documents, and unknown words are skipped. A _round_ of TNB trains a
second model on the guessed labels of the test documents alone, and relabels them by the mixture
$ h(c|x) = (a P_"train" (c|x) + b P_"test" (c|x)) / (a + b). $
The paper calls $a$ TrainWeight and $b$ TestWeight; $b$ starts at 1 and doubles each round
(@fig-loop). Its main result, and ours unless we say otherwise, has $a = 0$ and one round.

== Three rankings

Suppose that $g$ documents score above the cut, $p$ of them positive, and that $t$ tie at it, $q$ of
them positive. The mean of the breakeven over all orders of the tie is then
$(p + (k - g) q \/ t) \/ k$. Our two _valid_ rankings use that mean. The _exact_ ranking sorts by
log-odds, which we compute without rounding, or by the margin of a support vector machine. Log-odds
grow with the number of words, so long documents crowd its top, and the _per-token_ ranking divides
them by the document's length. The third ranking, _positives first_, rounds each probability to ten
significant digits, as rainbow prints it, and puts the positives first among equals. It uses the
test labels and is therefore not a valid measure; we compute it only to explain the paper. Beside it
we sometimes rank the same rounded scores with _no order_ preferred, which is valid but coarse, or
with negatives first. We also give the F1 of each method's final guesses, the harmonic mean of their
precision and recall, which needs no ranking at all.

== Variants and rivals

The paper proposes two variants without running them. The _pooled_ one trains a single model on the
labelled and the guessed documents, with a weight for each. The _error-minimising_ one follows a
round by flipping guesses as long as a flip lowers the error on the labelled documents. We take that
error as a count of mistakes or as log-loss, allow #facts.max_flips flips, and rank by a model
trained on the final guesses. To these we add ten rounds of _soft EM_, which pools both sets and
keeps the guesses as probabilities.

The support vector machine (SVM) is linear, with squared hinge loss and $C = 1$, on log-tf-idf rows
whose document frequencies come from the test set. The _gap-weighted_ SVM first multiplies each
word's column by the distance between its means in the labelled positives and negatives, and
rescales the labelled rows to a root mean square length of 1. The TSVM must be told what share of
the test set is positive. We give it the share among the labels, and as an oracle the true share.
_FewLabel_ is our own method. It clusters the unlabelled documents many times over without using any
label, trains gap-weighted SVMs on words and on clusters, and blends them while it estimates the
topic's share. @fewlabel describes it. In our software it is the #class-and-name("fewlabel"), and
it reads word counts. #in-the-command.fewlabel No result here is that of `TextClassifier`.

== The post's classifiers

Spambase @spambase has #count(tables.spambase_classes.map(row => row.rows).sum()) e-mails and
#tables.spambase_summary.len() numeric columns. Following the post, we split it #facts.splits.count
times, each row being a test row with probability #facts.splits.test_share, and measure the F1 for
spam. Every model takes the classes to be Gaussian @esl. Linear discriminant analysis (LDA) gives
both one covariance matrix, quadratic discriminant analysis (QDA) gives each its own, and Gaussian
NB keeps only each class's variances. The post ran QDA and a second naive Bayes through the R
package caret, after its near-zero-variance _filter_. That drops a column whose commonest value is
over 19 times as frequent as the next, if its distinct values number at most a tenth of the rows. We
rewrote the filter, and our tests check the filtered models against caret's output.

== Intervals and verdicts <rule>

Two kinds of chance enter a comparison on Reuters, and we give a 95% interval for each. The interval
_over trials_ is a percentile bootstrap of paired differences. It says what would happen on these
topics with other labels. The interval _over topics_ is Student's, on the topics' mean differences,
and says what to expect of other topics like them. It is several times wider. A claim about how a
method behaves, such as that TNB beats NB, is judged over topics, and *square brackets in the text
hold that interval* unless we say otherwise. A claim about a printed number, or about particular
topics, is judged over trials. A published mean has chance error of its own, which we add, on the
assumption that its trials vary as ours do.

Spambase poses the same two questions. Whether we reach the post's numbers concerns this one table,
and given the table the splits are independent. Whether one model beats another concerns e-mail at
large, and there the $J$ splits overlap, so we multiply their variance by
$1 \/ J + n_"test" \/ n_"train"$ in place of $1 \/ J$ @nadeau.

#the-rule A real but smaller effect therefore fails, and the text says where that happens. The
threshold is our judgement and was not registered in advance, and no interval is corrected for
multiple comparisons. Readers who would draw the line elsewhere will find the intervals of the
sources' claims in @ledger and @post-verdicts.
