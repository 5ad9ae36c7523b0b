"""Names by kind of evidence. A row is an operation, its summary, its id, its reply, and the name."""

import pytest
from designing import groups, many, only_tool, operation, ref, thing, tools_of

ONE, MANY = ref("Thing"), many("Thing")
THING = thing("id", "title", "colour")


def name_of(key, summary="", coded="", returns=None, **more):
    said = operation(summary, returns=returns, **more) | ({"operationId": coded} if coded else {})
    return only_tool(key, said, Thing=THING).name


@pytest.mark.parametrize(
    "key, summary, coded, name",
    [
        # What two readings share.
        ("GET /venues/{id}", "Get venue details", "", "get_venue"),
        ("PUT /agents/{id}/status", "Update an agent", "putAgentStatus2", "update_agent_status"),
        ("GET /ridetypes", "List ride types", "", "search_ride_types"),
        ("GET /people", "Teams Resource", "", "search_people"),
        ("GET /products", "Retrieve all products visible in shops", "", "search_products_visible"),
        ("GET /users/count", "Returns the number of users", "", "get_user_count"),
        # Else the author's phrase, whole.
        ("GET /lucky", "Fetch a random podcast episode", "", "get_random_podcast_episode"),
        ("GET /zip/{zip}", "Get the city by zip", "", "get_city_by_zip"),
        ("POST /wishlist", "Add items to wishlist", "addWishlist", "add_items_to_wishlist"),
        ("POST /notes/{id}/move", "Move note to folder", "", "move_note_to_folder"),
        ("POST /#Target=SetLoadBasedScaling", "", "SetLoadBasedScaling", "set_load_based_scaling"),
        ("POST /#Target=AddToCart", "", "AddToCart", "add_to_cart"),
        ("POST /deleteStickerFromSet", "", "", "delete_sticker_from_set"),
        ("POST /forms", "Validate and save a form", "", "validate_and_save_form"),
        ("GET /gettax", "", "", "get_tax"),
        ("POST /teams.users.update", "", "teams_users_update", "update_team_user"),
        ("POST /notes/deleteAll", "", "", "delete_all_notes"),
        ("GET /areas/route-query", "", "", "search_areas_by_route"),
        ("GET /users/me", "About me", "", "get_current_user"),
        ("GET /checkToken", "Returns ok when it is valid", "checkToken", "check_token"),
        # A verb that is last, unknown or only a noun.
        ("GET /live", "Are games in progress", "", "check_games_in_progress"),
        ("GET /places", "Place search", "", "search_places"),
        ("POST /ships/{id}/dock", "Dock ship", "", "dock_ship"),
        ("POST /stays/{id}/check_in", "Performs a check in", "", "checkin_stay"),
        ("GET /exports/{id}/status", "Export status", "", "get_export_status"),
        (
            "DELETE /rules/{id}/enforce_admins",
            "Delete admin enforcement",
            "",
            "delete_rule_admin_enforcement",
        ),
        ("GET /IPLookup", "", "", "lookup_ip"),
        ("POST /article", "Extracting the main article", "", "extract_main_article"),
        ("PUT /jobs/{id}/cancel", "Cancel a bulk job", "replaceJobsCancel", "cancel_bulk_job"),
        ("POST /video/stream", "Returns urls for streaming", "stream", "get_urls_for_streaming"),
        ("GET /accounts/{id}", "Get an example.com account", "", "get_account"),
        ("GET /blocks/{id}", "Returns information regarding a block", "", "get_block"),
        # No word twice, and none that says nothing.
        (
            "GET /currency-conversion",
            "Convert a currency",
            "currency_conversion",
            "convert_currency",
        ),
        ("GET /taxes/all", "Return all taxes", "", "search_taxes"),
        ("DELETE /history/{history_item_id}", "Delete history item", "", "delete_history_item"),
        # A POST creates only on evidence.
        ("POST /correction", "Performs text correction", "", "perform_text_correction"),
        ("POST /pricing/bundle", "Bundle pricing", "", "post_bundle_pricing"),
        ("POST /matrix/bounds", "Matrix bounds", "", "post_matrix_bounds"),
        ("POST /sessions", "Get an access token", "", "get_access_token"),
        ("OPTIONS /cities", "CORS support", "", "get_http_options_of_cities"),
    ],
)
def test_a_name_quotes_its_best_witness(key, summary, coded, name):
    assert name_of(key, summary, coded) == name


@pytest.mark.parametrize(
    "key, summary, returns, name",
    [
        ("GET /events/{year}/simple", "", MANY, "search_events_simple"),
        ("GET /event/{key}/simple", "", ONE, "get_event_simple"),
        ("GET /bills/status/partiallySent", "", MANY, "search_bills_status_partially_sent"),
        ("GET /listing/car/auction/{id}", "Listing by id", ONE, "get_listing_car_auction"),
        ("GET /drivers", "Available drivers nearby", MANY, "search_available_drivers_nearby"),
        ("GET /games/deleted", "listDeleted", MANY, "search_games_deleted"),
        ("GET /connection", "", MANY, "search_connections"),
        ("GET /process", "Get process list", ONE, "search_processes"),
        ("GET /rates", "Get a list of rates", ONE, "search_rates"),
        ("GET /issues/{id}/timeline", "", MANY, "get_issue_timeline"),
        ("GET /settings", "Get settings", None, "get_settings"),
        ("GET /settings/{user_id}", "", ONE, "get_settings"),
        ("GET /reviews/{review_id}", "Get reviews by id", ONE, "get_review"),
        ("GET /files.info", "", ONE, "get_file"),
        ("GET /getDeparturesByStation/{station}", "", None, "search_departures"),
        ("GET /search/code", "Search code", MANY, "search_code"),
    ],
)
def test_a_name_has_a_noun_in_the_number_of_its_reply(key, summary, returns, name):
    assert name_of(key, summary, returns=returns) == name


def test_a_description_names_only_what_the_path_does_not():
    assert (
        name_of("GET /base/octal", description="Convert a number to octal.")
        == "convert_number_to_octal"
    )
    assert name_of("POST /sendLocation", description="Send a point on the map.") == "send_location"


def test_a_post_that_reads_creates_nothing():
    said = "Retrieve the latest messages."
    assert name_of("POST /messages", returns=MANY, description=said) == "search_messages"


def test_a_lone_noun_is_read_with_its_section():
    reads = {"GET /health/db": "Get DB", "GET /users": "", "GET /teams": "", "GET /files": ""}
    assert "get_health_db" in tools_of({key: operation(said) for key, said in reads.items()})


def test_a_get_that_withdraws_is_a_write_whatever_its_id():
    said = operation("Withdraws coins to an address", operationId="getFaucet")
    assert only_tool("GET /faucet", said).risk == "L5"


def test_twins_say_how_they_differ():
    tools = tools_of({"GET /setText": {}, "POST /setText": {}})
    assert groups(tools) == {"set_text_via_get": ["GET /setText"], "set_text": ["POST /setText"]}


def test_a_parent_is_not_named_for_one_side_of_it():
    tools = tools_of(
        {
            "GET /baskets/{name}": operation("Get basket settings"),
            "DELETE /baskets/{name}/requests": operation("Delete all requests"),
        }
    )
    assert "delete_basket_requests" in tools


@pytest.mark.parametrize(
    "paths, returns",
    [
        (("/tags", "/tags/{id}"), ONE),
        (("/shops/{id}/data/customers", "/shops/{id}/data/disputes"), MANY),
    ],
)
def test_different_things_stay_apart(paths, returns):
    reads = {f"GET {path}": operation(returns=returns) for path in paths}
    assert len(tools_of(reads, Thing=THING)) == 2


@pytest.mark.parametrize(
    "key, summary, name",
    [
        ("GET /users/{id}/confirm-email/{token}", "Retrieves a user", "confirm_user_email"),
        ("GET /login", "Login", "login"),
        ("GET /login", "", "login"),
        ("GET /clean", "Clean all scans", "clean_scans"),
        ("GET /setvolume", "", "set_volume"),
    ],
)
def test_a_get_that_writes_is_named_for_that(key, summary, name):
    tool = only_tool(key, operation(summary))
    assert (tool.name, tool.writes) == (name, True)
