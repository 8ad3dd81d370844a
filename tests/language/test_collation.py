from regress.base.collation import sort_text


def test_text_sorts_as_in_an_english_locale(r):
    assert sort_text(sorted(r.values["sorted"])) == r.values["sorted"]
