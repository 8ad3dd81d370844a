import pytest

from regress import RegressError, stem


def test_random_samples_print_as_in_r(r, capsys):
    for number, case in enumerate(r.values["cases"], 1):
        x = [None if each == "NA" else float(each) for each in case["x"].split()]
        stem(x, case["scale"], case["width"])
        r.assert_prints(str(number), capsys.readouterr().out)


def test_an_empty_sample_is_refused():
    with pytest.raises(RegressError, match="no finite values"):
        stem([])
