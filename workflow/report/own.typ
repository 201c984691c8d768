// The report on a user's methods. Every finding in it is computed.
#import "data.typ": *
#import "style.typ": *
#import "own_data.typ": absent-notice, section, skipped-section
#import "own_protocol.typ": protocol-section
#import "own_results.typ": corpora-of-methods, results-section, summary-section
#import "curves.typ": curves-section
#import "ranks.typ": ranks-section
#import "times.typ": times-section
#import "tuning.typ": tuning-section

#if facts.synthetic {
  notice[*Synthetic data.* Generated files stand in for Reuters-21578, so the numbers on it show only
    that the workflow runs.]
}
#absent-notice()

#summary-section()
#contents()
#protocol-section()
#for corpus in corpora-of-methods { results-section(corpus) }

#curves-section()
#ranks-section()
#tuning-section()
#times-section()

// The config's numeric tables, and any corpus that ran none of its methods.
#for (name, title) in facts.titles {
  if name not in corpora-of-methods { section(name, title) }
}
#if facts.has_reuters and "reuters" not in corpora-of-methods { section("reuters", "Reuters-21578") }
#skipped-section()

= Data, provenance and citation

#include "provenance.typ"
#bibliography("references.bib", title: "References", style: "ieee")
