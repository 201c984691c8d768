def test_an_entry_has_the_details_of_a_reference_and_only_web_links(papers):
    first = papers.entry(0)
    assert (first.title, first.authors, first.year) == ("Owls at night", "One; Two", "2001")
    assert (first.doi, first.texts) == ("10.0000/a<b>", [("Abstract", "They hunt voles.")])
    assert [papers.entry(row).link for row in range(3)] == [
        "https://doi.org/10.0000/a%3Cb%3E",
        "",
        "HTTPS://example.org/x",
    ]
    assert papers.entry(2).texts == []
    papers.label(0, "owl")
    assert (papers.entry(3).duplicate_of, papers.entry(3).label) == (0, "owl")
