import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from spec_helpers import refusal

from acigen.spec import line_of, load_document, render
from acigen.spec.documents import open_document, parse_document
from acigen.spec.ir import Diagnostic, InputError, Source
from acigen.spec.limits import MAX_BYTES


def parse(text, name="a.yaml"):
    return parse_document(text, name).value


@pytest.mark.parametrize("text", ["2031-05-09", "on", "no", "Y", "12:30", "1_000", "=", ".inf"])
def test_yaml_text_stays_text(text):
    assert parse(f"value: {text}") == {"value": text}


def test_yaml_has_the_types_of_version_1_2():
    values = parse(
        "a: [010, 0x1F, 1e3, 0.1, true, ~, '5', !!str 6, 123456789012345678901234567890]"
    )
    assert (
        json.dumps(values["a"])
        == '[10, 31, 1000, 0.1, true, null, "5", "6", 123456789012345678901234567890]'
    )


def test_keys_are_as_written():
    assert parse("404: a\n1.10: b\nnull: c") == {"404": "a", "1.10": "b", "null": "c"}


def test_values_of_a_string_schema_are_as_written():
    schema = parse("enum: [1.10, 007, TRUE, null, a]\ndefault: 1.10\nmaxLength: 4\ntype: string")
    assert schema["enum"] == ["1.10", "007", "TRUE", None, "a"]
    assert (schema["default"], schema["maxLength"]) == ("1.10", 4)


def test_merge_keys_yield_to_own_keys_and_to_earlier_ones():
    merged = parse("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  x: 0\n  <<: [*a, *b]")["c"]
    assert merged == {"x": 0, "y": 1, "z": 2}


def test_valid_yaml_that_libyaml_refuses():
    assert parse('a: |-\n  \tcode\nb: "\\ud83d\\ude00"') == {"a": "\tcode", "b": "😀"}


def test_a_lone_surrogate_can_be_written_out_again():
    assert parse('["\\ud83d\\ude00", "\\ud83d"]', "a.json") == ["😀", "\ufffd"]


@pytest.mark.parametrize(
    "name, text",
    [
        ("a.yaml", "a:\n  b: 1\n  b: 2\nc: 1\nc: 1"),
        ("a.json", '{"a": {\n"b": 1,\n"b": 2}, "c": 1, "c": 1}'),
    ],
)
def test_a_key_with_two_values_is_reported(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    document = open_document(str(tmp_path / name))
    assert document.value["a"] == {"b": 2}
    assert len(document.duplicates) == 1
    assert f"{name}:3 #/a/b" in render(document.duplicates)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["名: é\r\n", '{\r\n\t"名": "é"\r\n}'])
def test_files_as_editors_save_them(tmp_path, encoding, text):
    (tmp_path / "a").write_bytes(("\r\n" + text).encode(encoding))
    assert load_document(tmp_path / "a") == {"名": "é"}


@pytest.mark.parametrize(
    "name, data, place, cause",
    [
        ("a.yaml", b"a: 1\nb: caf\xe9", "a.yaml:2", "save it as UTF-8"),
        ("a.yaml", b"a:\n\tb: 1", "a.yaml:2", "not tabs"),
        ("a.yaml", "a:\n\xa0\xa0b: 1".encode(), "a.yaml:2", "no-break"),
        ("a.yaml", "a:\xa01\nb: 2".encode(), "a.yaml:2", "no-break"),
        ("a.yaml", b"```yaml\na: 1\n```", "a.yaml:1", "Markdown"),
        ("a.json", b"// note\n{}", "a.json:1", "no comments"),
        ("a.yaml", b"a: 1\nb: \x07", "a.yaml:2", "U+0007"),
        ("a.yaml", b"a: 1\n---\nb: 2", "a.yaml", "2 YAML documents"),
        ("a.yaml", b"a: &a [*a]", "a.yaml:1", "use $ref for a cycle"),
        ("a.yaml", b"a: {{name}}", "a.yaml:1", "put quotes"),
        ("a.json", b'{\n"a": 1,}', "a.json:2", "trailing commas"),
        ("a.json", b"[" + b"9" * 5000 + b"]", "a.json", "too many digits"),
        ("a.json", b"[" * 300 + b"]" * 300, "a.json", "256 levels"),
        ("a.json", b"[" * 100_000, "a.json", "256 levels"),
        ("a.yaml", b"a: " + b"[" * 100_000, "a.yaml:1", "256 levels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_text_is_refused_with_its_place_and_cause(tmp_path, name, data, place, cause):
    (tmp_path / name).write_bytes(data)
    message = refusal(load_document, tmp_path / name)
    assert place in message and cause in message


def test_aliases_may_not_expand_without_bound():
    lines = ["a0: &a0 x"] + [f"a{i}: &a{i} [{f'*a{i - 1}, ' * 9}]" for i in range(1, 30)]
    assert "too-many-aliases" in refusal(parse, "\n".join(lines))
    assert "too-many-aliases" in refusal(parse, f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 2000}]")


def test_aliases_count_towards_nesting():
    lines = ["a0: &a0 x"] + [f"a{i}: &a{i} [*a{i - 1}]" for i in range(1, 300)]
    assert "too-deep" in refusal(parse, "\n".join(lines))


def test_a_file_over_the_limit_is_not_read(tmp_path):
    with (tmp_path / "a.json").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert "256 MB" in refusal(load_document, tmp_path / "a.json")


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text("ab :#'é\n-", max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("ab/1", max_size=2), inner),
    max_leaves=10,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(VALUES)
def test_json_and_yaml_in_any_order_read_the_same(value):
    from_json = parse(json.dumps({"a": value}), "a.json")
    assert json.dumps(parse(yaml.safe_dump({"a": value}))) == json.dumps(from_json)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from([*"a1[]{}:,-?|>'\"\n\t #", ": ", "- ", "&a ", "*a", "<<: ", "!!int "]))
)
def test_any_text_gives_json_values_or_a_diagnostic(pieces):
    try:
        value = parse("".join(pieces))
    except InputError as error:
        assert error.diagnostics[0].source.file == "a.yaml"
    else:
        assert json.loads(json.dumps(value)) == value


@pytest.mark.parametrize(
    "name, text",
    [("a.yaml", "x: 1\n/a:\n  - 0\n  - b: 1\n"), ("a.json", '{"x": "}",\n"/a": [\n0,\n{"b": 1}]}')],
)
def test_the_line_of_a_pointer(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    pointers = "/x", "/~1a", "/~1a/1/b", "/~1a/0/absent", ""
    assert [line_of(Source(str(tmp_path / name), each)) for each in pointers] == [1, 2, 4, 3, None]


def test_reports_put_errors_first_and_count_long_runs():
    warnings = [Diagnostic("same", "warning", Source("a", f"/{i}"), "text") for i in range(25)]
    error = Diagnostic("bad", "error", Source("a"), "x\x1b[2J\ny", "mend it", line=7)
    lines = render([*warnings, error]).splitlines()
    assert lines[:3] == ["a:7", "  error[bad]: x\\x1b[2J\\ny", "  hint: mend it"]
    assert lines[23:] == ["... and 15 more of warning[same]"]
