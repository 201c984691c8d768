// The article's words fit one study. Any other config gets the plain report.
#import "data.typ": facts
#import "style.typ": layout

#let (name, file) = if facts.article {
  ("[Re] Transductive naive Bayes for text, and discriminant analysis for spam", "article/article.typ")
} else if facts.target == "benchmark" {
  ("Which few-label text classifier should I use?", "benchmark.typ")
} else {
  ("Results of a run of transductive-bayes", "plain.typ")
}
#show: layout.with(name)

#include file
