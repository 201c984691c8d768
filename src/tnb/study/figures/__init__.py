"""The study's figures: each is a function from tables of results to a matplotlib `Figure`.

workflow/report/figures.yaml declares which function draws which figure. In this folder, a *panel*
is a matplotlib `Axes`, and an *axis* is something that an experiment varies, such as `rounds`.
"""
