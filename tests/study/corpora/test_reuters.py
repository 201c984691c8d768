from tnb.study.corpora.reuters import read_modapte


def story(number, split, text, topics="", marked="YES"):
    head = f'<REUTERS TOPICS="{marked}" LEWISSPLIT="{split}" NEWID="{number}">'
    return f"{head}<TOPICS>{topics}</TOPICS><PLACES><D>atlantis</D></PLACES>{text}</REUTERS>"


def test_modapte_keeps_titles_and_bodies_but_never_tags(tmp_path):
    full = "<TEXT><TITLE>Caf\xe9</TITLE><DATELINE>Oz</DATELINE><BODY>&lt;ACME> up</BODY></TEXT>"
    stories = [
        story(3, "TEST", '<TEXT TYPE="UNPROC">loose words</TEXT>'),
        story(1, "TRAIN", full, "<D>tea</D><D>tin</D>"),
        story(2, "TRAIN", '<TEXT TYPE="BRIEF"><TITLE>headline</TITLE></TEXT>'),
        story(4, "NOT-USED", full),
        story(5, "TRAIN", full, marked="NO"),
    ]
    (tmp_path / "a.sgm").write_bytes("\n".join(stories).encode("latin-1"))
    found = [
        (d.id, d.text.split(), d.topics, d.is_test) for d in read_modapte([tmp_path / "a.sgm"])
    ]
    assert found == [
        (1, ["Café", "<ACME>", "up"], {"tea", "tin"}, False),
        (2, ["headline"], set(), False),
        (3, ["loose", "words"], set(), True),
    ]
