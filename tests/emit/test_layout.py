"""What the layout writes, black leaves alone, whatever the lengths of names and types."""

import ast

import black
from hypothesis import given, settings
from hypothesis import strategies as st

from acigen.emit import layout

seeded = settings(derandomize=True, max_examples=80, deadline=None, database=None)

names = st.integers(1, 75).map(lambda length: "n" * length)
awkward = st.text("ab \"'\\\n\t{}#状\u202e\0", max_size=40)
literals = st.lists(awkward | st.integers(-5, 5), min_size=1, max_size=6).map(
    lambda values: f"Literal[{', '.join(map(layout.literal, values))}]"
)
members = st.recursive(
    names | literals,
    lambda inner: st.builds(
        "{}[{}]".format,
        st.sampled_from(["list", "Required"]),
        st.lists(inner, min_size=1, max_size=2).map(" | ".join),
    )
    | inner.map("dict[str, {}]".format),
    max_leaves=3,
)
unions = st.lists(members, min_size=1, max_size=3)
annotations = unions.map(" | ".join)


def assert_stable(source):
    assert black.format_str(source + "\n", mode=black.Mode()) == source + "\n"


@seeded
@given(names, annotations)
def test_attribute(name, annotation):
    assert_stable("class A:\n" + layout.attribute(name, annotation))


@seeded
@given(names, unions)
def test_alias(name, union):
    assert_stable(layout.assignment(name, union))


@seeded
@given(
    names,
    annotations,
    st.lists(st.tuples(names, annotations, st.sampled_from(["", " = UNSET"])), max_size=2),
)
def test_signature(name, result, parameters):
    head = layout.signature(f"def {name}", parameters, f"Result[{result}]")
    assert_stable(f"class A:\n{head}\n        pass")


@seeded
@given(
    st.lists(awkward | names, min_size=1, max_size=3),
    st.lists(st.builds("{}: {}".format, names, awkward)),
)
def test_docstring_is_one_string(paragraphs, rows):
    source = f"class A:\n{layout.docstring([*paragraphs, 'End'], 1, {'Args': rows})}"
    assert_stable(source)
    [statement] = ast.parse(source).body[0].body
    assert "End" in statement.value.value


@seeded
@given(awkward)
def test_text_survives_as_a_literal_and_in_a_short_docstring(text):
    assert ast.literal_eval(layout.literal(text)) == text
    assert_stable(f"x = {layout.literal(text[:10])}")
    assert_stable(f"class A:\n{layout.docstring(['a' + text], 1)}")
