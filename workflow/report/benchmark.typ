// Which method to use. Every finding is computed from the tables, so any config fits.
#import "data.typ": *
#import "style.typ": *
#import "comparisons.typ": *
#import "method_names.typ": class-and-name, in-the-command, reuters-use
#import "own_data.typ": *
#import "tuning.typ": tuning-section
#import "gains.typ": test-of-gains
#import "curves.typ": curves-section
#import "ranks.typ": ranks-section

#let cases = facts.comparisons.filter(case => case.views != none and have(settings-run(case)))
// Whether a method was compared with others on some corpus.
#let ran(method) = cases.any(case => have(standings-of(case, method: method)))
// TextClassifier with and without an embedding, or else what it grew from.
#let ours = if facts.ours.slice(0, 2).any(ran) { facts.ours.slice(0, 2) } else { facts.ours.slice(2) }
// The standing against the strongest rival at each number of labels that the overview shows.
#let headline(case, method) = case.views.equal.settings.map(setting => first(standings-of(
  case,
  method: method,
  strongest: true,
  setting: setting,
  metric: case.views.equal.metric,
)))
// The comparisons in which a method has this outcome against its strongest rival, or is "behind" any.
#let corpora-with(method, outcome, view: "equal") = cases.filter(case => {
  let (metric, settings) = case.views.at(view)
  let rows = standings-of(case, method: method, metric: metric, is_rival: true)
  rows.any(row => row.setting in settings and row.outcome == outcome and (row.strongest or outcome == "behind"))
})
// The titles of the comparisons' corpora, as a list in words.
#let titled(cases) = listed(cases.map(case => case.title.replace(regex(", (.*)"), m => " (" + m.captures.first() + ")")))
// The numbers of labels that the overview shows of a comparison, as text.
#let label-counts(case) = case.views.equal.settings.filter(s => s in settings-run(case)).map(setting => {
  let point = first(means-of(case, case.measures.last(), setting: setting)).point
  let grid = facts.grids.at(case.experiment) + point
  str(if takes-all-classes(case) { grid.labels_per_class } else { grid.labels })
})

// A paragraph on where a method loses to a rival, and where it leads them all.
#let finding(method) = if ran(method) {
  let name = label-of(method)
  let (behind, natural) = ("equal", "natural").map(view => corpora-with(method, "behind", view: view))
  let ahead = cases.filter(case => headline(case, method).all(row => have(row) and row.outcome == "ahead"))
  [
    #if have(behind) [*#name loses to a rival on #titled(behind)*, at one number of labels or both.] else if have(
      corpora-with(method, "too few trials"),
    ) [There are too few trials to say where #name loses.] else [
      With equal shares of labels, no rival is shown to beat #name.
    ]
    #if have(ahead) [It leads every rival, at each number of labels, on #titled(ahead).]
    #if have(natural) [
      With labels at the classes' natural shares, it loses in macro-F1 on #titled(natural)
      (@fig-benchmark.natural_shares).
    ]
  ]
}
// A table of a method's lead over its strongest rival on each corpus.
#let leads-table(method) = if ran(method) {
  let name = label-of(method)
  let cell(row) = if row == none { ("–", "–") } else { (label-of(row.rival), lead(row)) }
  data-table(
    ([Corpus], [Strongest rival], [Lead], [Strongest rival], [Lead]),
    groups: (([], 1), ([Fewer labels], 2), ([More labels], 2)),
    cases.map(case => (titled((case,)), (headline(case, method) + (none, none)).slice(0, 2).map(cell))),
    caption: [The lead of #name over its strongest rival. #how-leads-are-judged],
  )
}

#if facts.synthetic { notice[*Synthetic data.* Generated files stand in for Reuters-21578.] }
#absent-notice()

#if "benchmark.overview" in facts.figures and have(cases) {
  let at-once = cases.find(takes-all-classes)
  let by-topic = cases.filter(case => not takes-all-classes(case)).map(label-counts).flatten().dedup()
  plot("benchmark.overview", note: [
    #if have(at-once) and have(label-counts(at-once)) [
      Accuracy is over all classes at once, with #listed(label-counts(at-once)) labels a class.
    ]
    #if have(by-topic) [
      Breakeven is for each topic against the rest, with #listed(by-topic) labels;
      a single dot is for the fewest.
    ]
  ])
  let judged = (..ours, ..facts.own_methods.keys())
  [#label-of(ours.last()) is this project's own method. On words alone, its rivals are the other methods
    that use no pretrained model.]
  for method in judged { par(finding(method)) }
  let unlearnt = cases.filter(case => {
    let floor = facts.commonest_class.at(case.corpus)
    let rows = means-of(case, "accuracy").filter(row => row.setting in case.views.equal.settings)
    takes-all-classes(case) and have(floor, rows) and rows.all(row => row.ci_low <= floor)
  })
  if have(unlearnt) [
    On #titled(unlearnt), no method in the figure is shown to be more accurate than always naming the
    commonest class, so a lead there is worth little.
  ]
  [@earlier-use says which corpora were used in developing which method.]
  if have(tables.at("gain_summary", default: ())) [ @gains asks when TNB beats NB.]
  if "searches" in tables [ Simulated reviews begin in @finding.]
  context if target() != "html" { pagebreak(weak: true) }
  for method in judged { leads-table(method) }
}

#contents()

= How the methods were compared

A _trial_ draws a few labelled documents from a corpus's training part, and every method then
classifies the same test part. With _equal shares_, each class gets the same number of labels. With
_natural shares_, the same total is divided as the training part is, with at least one label for each
class. _Accuracy_ is the share of test documents that get the right class, and _macro-F1_ is the mean
of the classes' F1 scores, in which a rare class counts as much as a common one. A Reuters story can
have several topics, so each topic is taken against the rest. With $k$ positives in the test set, the
_breakeven_ is the share of positives among the $k$ top-ranked documents.

/ NB and TNB: Naive Bayes, and the transductive naive Bayes of Branson @branson, which is trained again
  on its own guesses.
/ Self-training: scikit-learn's `SelfTrainingClassifier` around naive Bayes, at its defaults.
/ SVM and gap-weighted SVM: A linear support vector machine on log-tf-idf rows, and the same with each
  word weighted by the gap between its means in the class and in the rest.
/ LSA + logistic: Latent semantic analysis, which projects the log-tf-idf rows onto the
  #facts.lsa.dimensions main directions of the test texts, then logistic regression with
  $C = #facts.lsa.C$.
/ FewLabel: A blend of linear SVMs on words and on clusters of the test texts. It is the
  #class-and-name("fewlabel"). #in-the-command.fewlabel

Those read stemmed word counts, with English stop words removed; that drops “not” and the question
words. The next two also count those words, numbers and emoji, and give a text's first words more weight.

/ SVM, all words: The linear SVM on those terms.
/ TextClassifier: The #class-and-name("fewlabel_text"). #in-the-command.fewlabel_text It extends FewLabel,
  and falls back on plainer rules where the labels do not bear out the clusters.
#if facts.embedding_model != none [
  The others use MiniLM, a pretrained model that turns a text into a vector, its _embedding_.

  / MiniLM + logistic: Logistic regression on the embeddings, with $C = #facts.logistic.C$.
  / MiniLM, nearest name: With no labels, the class whose name has the nearest embedding.
  / TextClassifier + MiniLM: With embeddings, the #class-and-name("fewlabel_embed").
    #in-the-command.fewlabel_embed It also learns from each text's embedding,
    and from those of its neighbours and clusters among the test texts. With no labels, either form of
    TextClassifier takes the classes' names as their descriptions.

  MiniLM was trained on public text, which may overlap these corpora.
]

NB and the two plain uses of MiniLM see the labelled texts only. *The others also see the test texts*, the
SVMs only to count how rare each word is. None is given a test label. Published results that do not look at the test texts
are therefore not comparable with these. An interval over trials covers the choice of labels, and not
that of the test set. The strongest rival is the one with the best mean in the same run, and no
interval is widened for the number of comparisons.

#own-methods-list()

= Which corpora shaped which method <earlier-use>

A method is flattered by the corpora that it was developed on. NB, TNB, self-training and the SVM have
their usual constants. The gap-weighted SVM's scaling was chosen from three on the test set of the
paper's ten Reuters topics. The two constants of LSA + logistic were chosen from nine pairs on the
training parts alone of SMS spam, Banking77, TREC, SST-5, CR and six common Reuters topics. The $C$ of
MiniLM + logistic lies between the best two of three values on those corpora's training parts.
TextClassifier was developed on them too, and frozen before it was scored on any test part.

#data-table(
  ([Corpus], [Earlier use]),
  (
    ..if facts.has_reuters { (("Reuters-21578", words(reuters-use)),) },
    ..facts.titles.pairs().map(((name, title)) => (
      title,
      words(facts.earlier_use.at(name, default: [Not stated.])),
    )),
  ),
  text-columns: 2,
  widths: (auto, 1fr),
  caption: [What had been done with each corpus before this benchmark.],
)

#if "benchmark.natural_shares" in facts.figures [
  = Labels at natural shares

  #plot("benchmark.natural_shares")
]

#if facts.has_reuters [
  = Reuters-21578

  #how-split("reuters")
  #if facts.grids.at("benchmark_topics", default: (:)).at("train_positives", default: none) == "half" [
    On the held-out topics, half the labels are positive, or as many as a topic has.
  ]

  #comparisons("reuters")
  #for case in where(facts.comparisons, corpus: "reuters") {
    for method in ours { calibration-table(case, method) }
  }
]
#for (name, title) in facts.titles { section(name, title) }
#curves-section()
#ranks-section()
#tuning-section()
#skipped-section()
#if have(tables.at("gain_summary", default: ())) [
  = When does transduction gain? <gains>

  #test-of-gains(tables)
]
#include "reviews.typ"

= Data, provenance and citation

#include "provenance.typ"
#bibliography("references.bib", title: "References", style: "ieee")
