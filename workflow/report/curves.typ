// The learning curves that no comparison of methods shows. No sentence here states a finding.
#import "data.typ": *
#import "style.typ": *

// The section with those curves, or nothing if there are none.
#let curves-section() = {
  let compared = facts.comparisons.map(case => case.corpus + "." + case.experiment + ".curve")
  let names = facts.figures.filter(name => name.ends-with(".curve") and name not in compared)
  if have(names) [= Learning curves]
  for name in names {
    let (corpus, experiment, _) = name.split(".")
    plot(name, note: [The experiment is #raw(experiment), on #corpus-title(corpus).])
  }
}
