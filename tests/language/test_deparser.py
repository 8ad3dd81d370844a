from hypothesis import given
from hypothesis import strategies as st

from regress.language.deparser import deparse, deparse_lines
from regress.language.parser import parse

ATOMS = st.sampled_from(
    ["x", "a.b", "yield", "`a b`", "`if`", "größe", "1", "0.5", "1e5", "3L", "NA", "'it\\'s\\n'"]
)
OPERATORS = st.sampled_from(["+", "-", "*", "/", "^", "**", ":", "%in%", "%%", "&", "||"])


def compound(parts):
    return st.one_of(
        st.builds("{} {} {}".format, parts, OPERATORS, parts),
        st.builds("{}{}".format, st.sampled_from("-+!"), parts),
        st.builds("({} < {})".format, parts.map("({})".format), ATOMS),
        st.builds("f({}, `n m` = {})".format, parts, parts),
        st.builds("x[{}, ]$y[[{}]]".format, parts, parts),
    )


def test_expressions_are_written_and_broken_as_in_r(r):
    assert {text: deparse_lines(parse(text)) for text in r.values} == r.values


@given(st.recursive(ATOMS, compound, max_leaves=15))
def test_deparsed_text_parses_to_the_same_tree(text):
    tree = parse(text)
    assert parse(deparse(tree)) == tree
    assert parse("\n".join(deparse_lines(tree, cutoff=20))) == tree
