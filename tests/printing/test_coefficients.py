from regress.printing.coefficients import coefficient_table_text

COLUMNS = ["Estimate", "Std. Error", "t value", "Pr(>|t|)"]


def test_values_of_very_different_sizes(r):
    for name in r.texts:
        digits, table = int(r.numbers(name)[0]), r.numbers(name)[1:].reshape(-1, 4)
        roles = {} if int(name) % 3 else {"estimates": (), "zapped": (0, 1)}
        text = coefficient_table_text("abc"[: len(table)], COLUMNS, table, digits, **roles)
        r.assert_prints(name, text)
