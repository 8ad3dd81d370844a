def test_each_line_prints_what_r_prints(differences):
    assert not differences, differences
