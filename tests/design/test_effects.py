"""Reads told from writes, where the method and the words disagree."""

import pytest
from designing import only_tool, operation, tools_of

from support.edits import TEXT


@pytest.mark.parametrize(
    "key, summary, coded, description, risk",
    [
        ("GET /#Action=VerifyEmail", "", "GET_VerifyEmail", "", "L3"),
        ("GET /#Action=OptInNumber", "", "GET_OptInNumber", "", "L3"),
        ("GET /#Action=DescribeNumbers", "", "GET_DescribeNumbers", "", "L1"),
        ("GET /feed?cmd=status", "", "", "", "L1"),
        ("GET /pods/{name}/exec", "", "", "", "L4"),
        ("GET /hooks/execute/{name}", "Executes a hook", "HookQuery", "", "L4"),
        ("GET /hooks/{id}", "Resolve and execute a hook", "", "", "L4"),
        ("GET /fares", "Fare alerts", "", "Create a subscription to fares.", "L3"),
        ("GET /queue/first", "", "", "Get the first item. This request sets the pointer.", "L3"),
        ("GET /plans/{id}/run", "Handle GET request to run a test", "idRunLoadTest", "", "L4"),
        ("POST /pay/sessions", "Get a pay session", "", "", "L3"),
        ("GET /tax/run", "Runs the tax report", "GetTaxReport", "", "L1"),
        ("GET /reports/{id}/run", "Run a report", "runReport", "", "L4"),
        ("GET /firewall/apply", "Apply packet filter rules", "applyRules", "", "L3"),
        ("POST /orders", "Get order | Update order", "getOrder", "", "L3"),
        ("GET /cron", "Endpoint used by the nightly cron job: deletes all sessions", "", "", "L4"),
        ("POST /backups/{id}/list", "Gets a status. Also can be used to update it.", "", "", "L3"),
        ("GET /channels/{channel}/messages/{message}", "", "", "", "L1"),
        ("GET /cancelpolicy", "", "", "", "L1"),
        ("GET /copyPad", "", "copyPadUsingGET", "", "L3"),
        ("GET /copyStatus", "", "", "", "L1"),
        ("GET /time", "Request the current time", "", "", "L1"),
        ("HEAD /clean", "", "", "Clean up the uploads.", "L4"),
        ("POST /#Target=DescribeApps", "", "DescribeApps", "Requests a description of apps.", "L1"),
        ("POST /credit-inquiry", "Returns information on merchants", "", "", "L3"),
        # The caller picks the action, or the link in an email takes it.
        ("GET /pods/{id}/{action}", "Act on a pod", "", "Allowed are reboot and boot.", "L4"),
        ("GET /self/verify/{token}", "Verify email change", "", "", "L3"),
        # To be given a new credential is a change.
        ("GET /usertoken", "Returns a token", "", "This resource creates the user session.", "L5"),
        ("GET /credentials", "", "", "Returns the short-term credentials of a role.", "L5"),
        ("GET /getToken", "Get a JWT", "makeToken", "", "L5"),
        ("POST /DescribeToken", "", "DescribeToken", "Requests a new token.", "L5"),
        ("POST /GetParameters", "", "GetParameters", "Gets the import token and a key.", "L3"),
        # Something belies "get".
        ("POST /quote", "", "CREATE_Quote_for_User", "Used to get quotes.", "L3"),
        ("POST /profile", "Retrieve a profile", "", "Finds it. We will save the reply.", "L3"),
        ("GET /orders/{id}/refund", "Request the refund of an order", "", "", "L5"),
        ("POST /notes", "", "", "Retrieve a note. If there is none, one will be created.", "L3"),
        ("GET /hooks/{id}/activate", "", "get_hook_activation", "", "L3"),
        # What is left out of a name still counts.
        ("GET /users/account.delete/{id}", "", "", "", "L4"),
        ("GET /deleteUser", "", "DeleteUser_Index", "", "L4"),
        ("GET /unsubscribe/v1/{token}", "", "mail.link", "", "L4"),
        ("GET /deleteuser/{id}", "", "", "Use the deleteuser call for that.", "L4"),
        # What is done to the reply is no change.
        ("GET /notes", "", "", "Lists notes. It removes duplicates from the result.", "L1"),
        ("GET /notes/{id}", "", "", "Get a note and set the ETag header.", "L1"),
        ("POST /#Action=BatchGetItem", "", "BatchGetItem", "", "L1"),
        ("GET /?action=user_list", "List users", "", "", "L1"),
    ],
)
def test_the_method_is_not_the_last_word_on_a_change(key, summary, coded, description, risk):
    each = operation(summary) | {"operationId": coded, "description": description}
    assert only_tool(key, each).risk == risk


def test_a_verb_that_ends_every_path_still_counts():
    nouns = "user", "order", "note"
    tools = tools_of({f"POST /{n}s/{{id}}/delete": operation(f"Returns the {n}") for n in nouns})
    assert {name: tool.risk for name, tool in tools.items()} == {f"delete_{n}": "L4" for n in nouns}


def test_a_pasted_summary_makes_no_read_of_a_write():
    tools = tools_of(dict.fromkeys(("POST /orders", "GET /users/{id}"), operation("Get user")))
    assert {name: tool.writes for name, tool in tools.items()} == {
        "create_order": True,
        "get_user": False,
    }


def test_a_get_that_takes_a_message_and_its_recipient_sends_it():
    inputs = [{"name": name, "in": "query", "schema": TEXT} for name in ("to", "message")]
    sends = only_tool("GET /sms", operation("", *inputs))
    assert (sends.name, sends.risk) == ("send_sms", "L4")
    assert only_tool("GET /sms", operation("Get the price", *inputs)).risk == "L1"


def test_a_get_that_trades_a_password_for_a_key_issues_it():
    login = [
        {"name": name, "in": "query", "required": True, "schema": TEXT}
        for name in ("username", "password")
    ]
    assert only_tool("GET /api-key", operation("Get API key")).risk == "L2"
    assert only_tool("GET /certificates", operation("List certificates", *login)).risk == "L2"
    assert only_tool("GET /api-key", operation("Get API key", *login)).risk == "L5"
