"""A build's results as LaTeX tables, which need only the package booktabs under pdflatex.

`scores`, `ranks`, `variations` and `listings` choose what a table says, `typesetting` fits it to a
page, and `escaping` keeps its words as text.
"""
