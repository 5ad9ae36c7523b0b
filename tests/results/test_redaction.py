import base64
import json
from urllib.parse import quote

import pytest

from acigen.runtime.redaction import MARK, Redactor, find_mark

OURS = "p@ss/word+0123456789"
REDACTOR = Redactor(lambda: [OURS, "test"])
# Put together here, so that no scanner takes them for real ones.
JWT = ".".join(["eyJ" + "hbGciOiJIUzI1NiJ9", "eyJ" + "zdWIiOiIxMjMifQ", "c2lnbmF0dXJl"])
KEY = "-----BEGIN RSA {0}-----\nMIIEow\nIBAAKC\n-----END RSA {0}-----".format("PRIVATE KEY")


@pytest.mark.parametrize(
    "name",
    "password db_passwd clientSecret X-Api-Key access_token token privateKey Authorization "
    "secret_access_key phone mobileNumber card_number ssn idCardNo 手机号".split(),
)
def test_a_sensitive_name_is_masked(name):
    assert REDACTOR.value({"inner": [{name: "ab 1234 cd"}]}) == {"inner": [{name: MARK}]}


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("use {} now", "ghp" + "_" + "a1B2" * 9),
        ("key {}.", "sk" + "_live_" + "a1B2" * 6),
        ("{}", "AKIA" + "A1B2" * 4),
        ("jwt={}", JWT),
        ("postgres://app:{}@db/x", "hunter2"),
        ("Authorization: Bearer {}", "abcdefghijk"),
        ("Set-Cookie: {}", "a=1; session=xyz"),
        ("/x?api_key={}&page=2", "abcd1234efgh"),
        ("/x?X-Amz-Signature={}", "ab12" * 8),
        ("DB_PASSWORD={}\nPORT=1", "hunter"),
        ("password: {}\nport: 1", "s3cr3t!"),
        ('{{"client_secret": "{}"}}', "two words"),
        ("<user><password>{}</password></user>", "hunter"),
        ("login ok phone={} in 3 ms", "5551234567"),
        ("call {} today", "+1 415 555 2671"),
        ("call {}.", "(415) 555-2671"),
        ("电话{}，谢谢", "13812345678"),
        ("{}", "+8613812345678"),
        ("card {}", "4242424242424242"),
        ("card number: {}", "4242 4242 4242 4242"),
        ("amex {}", "3782-822463-10005"),
        ("SSN {}", "123-45-6789"),
        ("身份证{}", "11010519491231002X"),
    ],
)
def test_a_sensitive_value_is_masked_and_nothing_around_it(template, secret):
    assert REDACTOR.text(template.format(secret)) == template.format(MARK)
    assert REDACTOR.value({"note": template.format(secret)}) == {"note": template.format(MARK)}


def test_a_private_key_goes_and_later_lines_keep_their_numbers():
    assert REDACTOR.text(f"a\n{KEY}\nb") == f"a\n{MARK}\n\n\n\nb"
    assert "MIIE" not in REDACTOR.text(KEY[:40])


@pytest.mark.parametrize(
    "text",
    [
        "6dcb09b5b57875f334f61aebed695e2e4193db5e",
        "550e8400-e29b-41d4-a716-446655440000",
        "1712345678 1712345678123 1512085950.000216",
        "2024-04-05 19:34:38+08:00 192.168.100.200 v1.200.3000",
        "4242424242424241 110105194912310021",  # their check digits are wrong
        "run 13812345678, /runs/13812345678, order_id=4242424242424242, 订单号13812345678",
        "?pageToken=abcd1234efgh&max_tokens=100000000",
        "token = read_token()\npassword = settings.password\nconnect(password=password)",
        "password: ${DB_PASSWORD}\npassword: required\nsecret: str",
        "the latest task-0123456789abcdefghijkl",
    ],
)
def test_ids_hashes_times_and_code_survive(text):
    assert REDACTOR.text(text) == text


def test_ids_counts_and_paging_tokens_survive_by_name():
    value = {
        "id": "4242424242424242",
        "order_no": "13812345678",
        "nextPageToken": JWT,
        "next_cursor": JWT,
        "file_token": "boxcn123",
        "total_tokens": 120,
        "token_type": "bearer",
        "has_password": "yes",
        "secret": False,
        "mobile": "ios",
        "secrets": [{"name": "DEPLOY_KEY"}],
    }
    assert REDACTOR.value(value) == value


@pytest.mark.parametrize(
    "value",
    [
        {"name": "DB_PASSWORD", "value": "planted"},
        {"secret": {"value": "planted"}},
        {"recovery_codes": ["planted"]},
        {"sha1": "planted12345678", "token_last_eight": "12345678"},
        {"card": {"number": "4242424242424242"}},
        {"phone": 4242424242},
        {OURS: 1},
    ],
)
def test_a_secret_is_found_by_what_is_around_it(value):
    text = json.dumps(REDACTOR.value(value))
    assert MARK in text and "planted" not in text and "4242" not in text


@pytest.mark.parametrize("before", ["", "u", "u:", "user:"])
def test_our_credential_is_masked_in_any_encoding(before):
    raw = (before + OURS).encode()
    for form in (raw.decode(), quote(raw, safe=""), raw.hex(), base64.b64encode(raw).decode()):
        assert len(REDACTOR.value({"cursor": form})["cursor"].replace(MARK, "")) <= 12


def test_fields_can_be_revealed_or_added_but_our_credential_never_shows():
    redactor = Redactor(lambda: [OURS], redact=["homeAddress"]).revealing(["phone", "token"])
    value = {"phone": "13812345678", "token": OURS, "home_address": {"street": "A"}}
    assert redactor.value(value) == {"phone": "13812345678", "token": MARK, "home_address": MARK}


def test_a_mark_is_found_with_its_place():
    assert find_mark({"a": [1, {"b": f"x {MARK}"}]}) == "a.1.b"
    assert find_mark({"a": "redacted"}) is None


@pytest.mark.parametrize(
    "piece",
    ["eyJ", "1", "+1 ", "key=", 'password="', "://a:", "sk-", "bearer ", "\n", "-----BEGIN "],
)
def test_repetitive_text_takes_linear_time(piece):
    # At this length a quadratic pattern would not finish.
    text = piece * (300_000 // len(piece)) + " @ private key 13812345678"
    assert "13812345678" not in REDACTOR.text(text)


def test_a_planted_secret_is_in_no_text_dict_error_or_stored_state(things, state_dir):
    file = "# filler\n" * 3000 + f"API_KEY=planted0123\nours: {things.credential}\n"
    content = base64.encodebytes(file.encode()).decode()
    result = things.get({"password": "planted", "encoding": "base64", "content": content})
    assert result.data["password"] == "planted"
    shown = result.to_dict()
    failure = things.raw(f"{'word ' * 78}{things.credential}", status=400)
    outputs = [
        json.dumps(shown),
        base64.b64decode(shown["data"]["content"]).decode(),
        repr(result),
        json.dumps(failure.to_dict()),
        things.raw(b"\0" + things.credential.encode(), "application/zip").text,
        *(
            path.read_bytes().decode(errors="replace")
            for path in state_dir.rglob("*")
            if path.is_file()
        ),
    ]
    assert any("API_KEY=[redacted]" in each for each in outputs[5:])
    assert not any("planted" in each or things.credential[:9] in each for each in outputs)
