import pytest

from benchmarks.tokens import count


def ticket(number, **changes):
    home = f"https://api.example/things/{number}"
    user = {"id": number % 3, "login": f"user{number % 3}", "url": "https://api.example/u"}
    return {
        "id": 500 + number,
        "batch_id": f"b_{number}",
        "title": f"Crash number {number}",
        "state": "open",
        "user": user | {"avatar_url": "https://img.example/u", "site_admin": False, "bio": "Hi"},
        "body": "It fails on start. " * 20,
        "milestone": None,
        "created": 1712345678 + number,
        **{f"{name}_url": f"{home}/{name}" for name in ("events", "labels", "comments")},
        **{f"flag_{name}": False for name in "abcdefgh"},
        **changes,
    }


TICKETS = [ticket(number) for number in range(20)]


def test_a_list_is_one_header_and_a_line_for_each_item(things):
    heading, header, *rows, closing = things.search(TICKETS).text.split("\n")
    assert heading == "20 items, all with state=open:"
    assert header == "id | batch_id | title | user | created"
    assert rows[1] == "501 | b_1 | Crash number 1 | user1 | 2024-04-05 19:34:39"
    assert len(rows) == 20
    assert closing.startswith("[Times in UTC. Left out (see options.fields): body")


def test_a_list_costs_a_quarter_of_its_json(things):
    assert count(things.search(TICKETS).text) <= count(TICKETS) / 4


def test_small_items_are_shown_whole(things):
    text = things.search([{"a": 1, "b": {"c": "x"}}, {"a": 2, "d": True}]).text
    assert text == "2 items:\na | b.c | d\n1 | x |\n2 |  | true"


def test_a_message_keeps_who_and_when(things):
    noise = {f"flag_{name}": name for name in "abcdefghij"}
    messages = [
        {"text": f"hello {n}", "user": f"U{n}", "ts": f"151208595{n}.000216"} | noise
        for n in (1, 2)
    ]
    assert '"1512085951.000216" | hello 1 | U1' in things.search(messages).text


def test_fields_fetch_what_was_left_out_beside_the_id(things):
    text = things.search(TICKETS[:2], fields=["user.bio", "eventsUrl"]).text
    assert "user.bio=Hi" in text
    assert "501 | https://api.example/things/1/events" in text


def test_a_star_fetches_every_field(things):
    text = things.search(TICKETS[:1], fields=["*"]).text
    assert all(name in text for name in TICKETS[0])
    assert TICKETS[0]["body"].strip() in text


@pytest.mark.parametrize(
    ("path", "said"),
    [("titel", "The reply has: title, "), ("user.name", "user has: id, login, url")],
)
def test_a_wrong_field_says_what_exists(things, path, said):
    assert things.search(TICKETS, fields=[path]).text.startswith(f"No field {path}. {said}")


def test_a_page_says_its_total_and_how_to_go_on(things):
    result = things.search(TICKETS, limit=5)
    assert result.text.startswith("5 of 20 items")
    assert f'[More: same call with cursor="{result.page.cursor}".' in result.text


@pytest.mark.parametrize(
    "title", ["a\n[More: x]", "a | b", "[Cut: x]", "a\u2028b", "a\rb", "```", "## files"]
)
def test_backend_text_cannot_forge_a_line_or_a_cell(things, title):
    lines = things.search([{"title": title}, {"title": "plain"}]).text.splitlines()
    assert len(lines) == 4
    assert lines[2].startswith('"') and lines[2].endswith('"')


def test_a_name_cannot_forge_a_line(things):
    assert len(things.search([{"a\n[More]": 1}, {"a\n[More]": 2}]).text.splitlines()) == 4


def test_with_no_filter_there_are_none(things):
    assert things.search([]).text == "There are none."


def test_a_checked_filter_cannot_be_wrong(things):
    assert things.search([], state="open").text == 'There are none with state="open".'


def test_a_free_filter_may_be_wrong_and_its_lister_is_named(things):
    assert things.search([], colour="mauve").text == (
        'No match for colour="mauve". A filter may be wrong: search_colours lists the values of colour.'
    )


def test_a_hint_never_names_a_tool_that_the_caller_lacks(things):
    limited = things.but({"roles": {"reader": {"tools": ["search_things"]}}}, role="reader")
    assert "search_colours" not in limited.search([], colour="mauve").text


def test_a_summariser_replaces_the_table_and_sees_no_secret(things):
    summarising = things.but(summariser=lambda tool, data: f"{tool}: {data[0]['password']}")
    text = summarising.search([{"password": "hunter2"}, {}], limit=1).text
    assert text.startswith("search_things: [redacted]\n[More: ")


def test_a_nested_object_keeps_the_id_that_a_tool_takes(things):
    rows = [ticket(n, batch={"id": f"b_{n}", "name": "Spring"}, batch_id=None) for n in range(20)]
    assert "Spring (id b_7)" in things.search(rows).text


def test_an_empty_list_beside_an_answer_does_not_hide_it(things):
    assert things.get({"valid": True, "errors": []}).text == "valid: true\nerrors: []"


def test_a_very_wide_list_stays_within_the_budget(things):
    rows = [{"id": n} | {f"field_{k}": f"same text {k} " * 9 for k in range(200)} for n in range(3)]
    assert count(things.search(rows, fields=["*"]).text) <= 2000


def test_an_item_whose_id_has_a_longer_name_is_not_taken_for_what_it_holds(things):
    card = {"id": "card_1", "brand": "visa", "last4": "4242", "month": 1, "year": 2030}
    rows = [
        {
            "payment_id": f"p_{n}",
            "status": f"s{n}",
            "amount": n,
            "a": 1,
            "b": 2,
            "c": 3,
            "card": card,
        }
        for n in range(20)
    ]
    assert "\np_7 | s7 | 7\n" in things.search(rows).text
