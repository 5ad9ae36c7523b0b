"""Whether a name says one or many, where an author's number cannot be taken on trust."""

import pytest
from designing import many, operation, ref, said, thing, tools_of

from support.edits import content, fields

TYPES = {"Order": thing("id", "title"), "Link": thing("url") | {"required": ["url"]}}
ITEM = {"DELETE /orders/{id}": operation("Delete an order")}


def name_of(key, each, beside=None):
    tools = tools_of({key: each} | (beside or {}), **TYPES)
    return next(name for name, tool in tools.items() if tool.steps[0].operation == key)


@pytest.mark.parametrize(
    "key, coded, description, name",
    [
        ("GET /stations/{eventId}", "getStations", "Get stations in an event.", "get_stations"),
        ("GET /{queue}/#Action=GetQueueTags", "GetQueueTags", "Gets tags.", "search_queue_tags"),
        ("POST /cells/{range}:clear", "a.cells.clear", "Clears cells of a sheet.", "clear_cells"),
        ("DELETE /chart", "", "Deletes multiple charts in bulk.", "delete_charts"),
        ("PUT /conversion", "", "Updates a batch of conversions.", "update_conversions"),
        ("POST /RoomRules", "UpdateRoomRule", "Update the room rules", "update_room_rules"),
        # Its own key, or an article, outweighs a plural.
        ("DELETE /tags/{tagId}", "DeleteTags", "Deletes tags.", "delete_tag"),
        ("POST /stop", "StopJob", "Stops a job and all jobs under it.", "stop_job"),
        ("POST /b", "a.buckets.insert", "Creates a new bucket.", "create_bucket"),
    ],
)
def test_words_that_the_path_bears_out(key, coded, description, name):
    assert name_of(key, said("", coded, description)) == name


def test_a_summary_that_ends_in_all_changes_many():
    assert name_of("POST /preference", operation("Set up SKU All")) == "setup_skus"


def test_a_post_to_a_collection_creates_as_many_as_its_body_holds():
    created = {"responses": {"201": content(ref("Order"))}}
    for body, name in (
        (ref("Order"), "create_order"),
        (many("Order"), "create_orders"),
        (fields(orders=many("Order")), "create_orders"),
    ):
        assert (
            name_of("POST /orders", operation("Create Orders", body=body) | created, ITEM) == name
        )


def test_a_list_that_its_own_id_selects_is_one_thing():
    for summary in "Get Orders", "Retrieves a sale or purchase of any kind":
        wrapped = operation(summary, returns=many("Order"))
        assert name_of("GET /orders/{orderId}", wrapped) == "get_order"


def test_a_list_call_that_gets_the_one_thing_is_no_search():
    listing = said("", "Hooks_ListLink", "Get the link of a hook.", returns=ref("Link"))
    assert name_of("POST /hooks/{name}/listLink", listing) == "get_hook_link"
