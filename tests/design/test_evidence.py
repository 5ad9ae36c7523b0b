"""Names, where the path, the id and the prose disagree."""

import pytest
from designing import groups, many, only_tool, operation, ref, said, thing, tools_of

TYPES = {
    name: thing("id", "title", "colour")
    for name in ("Run", "Message", "Schedule", "Endpoint", "Secret", "NoteModel", "Entry")
}
GROUP = "/accounts/{account}/providers/Acme.Storage"


def tool(key, *words, **more):
    return only_tool(key, said(*words, **more), **TYPES)


@pytest.mark.parametrize(
    "key, coded, description, name",
    [
        # What only says where is no part of a name.
        (f"GET {GROUP}/disks/{{name}}", "Disks_Get", "", "get_disk"),
        ("POST /tasks/v2/{path}:undelete", "tasks.lists.undelete", "", "undelete_list"),
        ("POST /notes/{id}/acme.crm.archive", "", "", "archive_note"),
        ("POST /apis/apps/v1/deployments", "createAppsV1Deployment", "", "create_deployment"),
        ("GET /v2/notes/{id}", "GET--version-notes--id---format-", "", "get_note"),
        ("GET /posts/{id}/likers", "postsIdLikers", "", "search_post_likers"),
        ("GET /2020-05-31/policies/{id}", "GetCachePolicy2020_05_31", "", "get_cache_policy"),
        # A lone part is named with its whole.
        (f"PATCH {GROUP}/disks/{{name}}", "Disks_UpdateTags", "", "update_disk_tags"),
        ("POST /v1/{name}:setSize", "k.pools.setSize", "", "set_pool_size"),
        ("GET /disks/{name}", "Disks_GetItem", "", "get_disk"),
        ("PATCH /groups/{id}", "Groups_Update", "Updates a group's tags.", "update_group_tags"),
        # The path's noun is not what is acted on.
        ("POST /o/watch", "storage.objects.watchAll", "", "watch_objects"),
        ("GET /qrcode/text", "", "Get a QR image for a block of text", "get_text_qr_image"),
        (
            "DELETE /zones/{zone}/{type}/{name}",
            "Records_Delete",
            "Deletes a record from a zone.",
            "delete_record",
        ),
        (
            "POST /templates",
            "a.templates.create",
            "Creates a job from a template.",
            "create_job_from_template",
        ),
        ("POST /auth/revoke", "", "Revokes a token.", "revoke_auth_token"),
        ("POST /v1/{name}:test", "rules.projects.test", "Test source for errors.", "test_source"),
        (
            "DELETE /user/{user}",
            "a.seatLicenses.delete",
            "Revoke a license.",
            "delete_seat_license",
        ),
        (
            "GET /runs/{run}/hosts/{id}",
            "HostTrials_Get",
            "Gets a host trial.",
            "get_run_host_trial",
        ),
        ("GET /v1/{name}", "a.telemetry.users.get", "Get telemetry user.", "get_telemetry_user"),
        (
            "POST /#Target=GetPurgeByTypeStatus",
            "GetPurgeByTypeStatus",
            "Retrieves the status of a purge.",
            "get_purge_by_type_status",
        ),
        ("POST /RoomMute", "", "Mutes one or more room members.", "mute_room_members"),
        ("DELETE /sas/{sas-policy-name}", "", "Deletes a SAS policy.", "delete_sas_policy"),
        ("POST /seats/{id}/keys/{key}:ack", "a.seats.ack", "Acks a purchase.", "ack_seat"),
        # What narrows a name stays in it.
        ("POST /#Target=UpdateMyProfile", "UpdateMyProfile", "", "update_my_profile"),
        (
            "POST /#Target=DeleteAccessPointPolicyForObjectFunction",
            "DeleteAccessPointPolicyForObjectFunction",
            "",
            "delete_access_point_policy_for_object_function",
        ),
        # A verb is not swapped for one that promises something else.
        ("POST /users/{id}/makeAdmin", "a.users.makeAdmin", "", "make_user_admin"),
        ("POST /zones", "", "This API provides the zones.", "get_zones"),
        ("POST /admin/changePassword", "changePassword", "", "update_password"),
        ("POST /cancelbooking", "", "", "cancel_booking"),
        ("POST /pools/{id}/syncKeys", "Pools_SyncKeys", "Force a pool to sync.", "sync_pool_keys"),
        # Two readings outvote one.
        ("POST /jobs/{name}/cancel", "Cancellations_Trigger", "Cancels a job.", "cancel_job"),
        ("POST /MuteRules", "UpdateMuteRule", "Update the Mute Rules", "update_mute_rules"),
        ("POST /svc.download_chart", "", "Downloads the data of a permit.", "download_svc_chart"),
        ("DELETE /themes/{name}", "Themes_Delete", "Reset the theme to default.", "reset_theme"),
        ("GET /v1/{name}:access", "a.versions.access", "Accesses a version.", "access_version"),
        ("DELETE /pods/{id}", "deletePod", "Stops the pod and removes it.", "delete_pod"),
        ("GET /pods/{id}:status", "", "Status of the pod.", "get_pod_status"),
        # A sentence that only leads up to the action says none.
        ("GET /matches", "", "Before you call this, turn it on: set Matching.", "search_matches"),
        ("POST /upgradeDomain", "", "Allows you to either upgrade a domain.", "upgrade_domain"),
        # A procedure's name starts with its verb, and a namespace is a noun.
        ("POST /#Target=SignalWorkflow", "SignalWorkflow", "", "signal_workflow"),
        ("POST /#Target=PutRecord", "PutRecord", "", "put_record"),
        ("POST /#Target=SetRuleSet", "SetRuleSet", "", "set_rule_set"),
        ("POST /GrantPermissions", "GrantPermissions", "", "grant_permissions"),
        ("POST /v1/{name}:wait", "a.operations.wait", "", "wait_operation"),
        ("POST /v1/{parent}/restorePlans", "a.restorePlans.create", "", "create_restore_plan"),
        ("POST /nodes/{name}/PowerOff", "Nodes_PowerOff", "", "poweroff_node"),
        ("GET /isSearchSupported", "", "", "check_search_supported"),
        ("PUT /aliases/{name}", "PutAlias", "Creates an alias.", "set_alias"),
        ("POST /hubs/{id}/scan", "Hubs_GetScan", "Starts a scan.", "start_hub_scan"),
        ("PUT /nodes/{name}", "Node_Create", "Creates or updates a node.", "set_node"),
        ("PUT /caches/{name}", "Caches_Create", "Create or replace a cache.", "set_cache"),
        ("PUT /tables/{name}", "Tables_CreateUpdateTable", "", "set_table"),
        ("PUT /blobs/{name}", "PutBlob", "Upload a blob.", "set_blob"),
        ("GET /intents/{id}/suggest", "", "", "suggest_for_intent"),
        # A parent is spelt as its key has it, and does not own a name.
        ("GET /loadbalancers/{loadBalancerId}/nodes", "", "", "search_load_balancer_nodes"),
        ("POST /tickets/{id}/checkNameAvailability", "", "", "check_name_availability"),
        (
            "POST /sites/{id}/checkNameAvailability",
            "Clusters_CheckNameAvailability",
            "Checks that the cluster name is free.",
            "check_cluster_name_availability",
        ),
        ("POST /keys/{id}/encrypt", "EncryptData", "Encrypts data using a key.", "encrypt_data"),
        ("GET /stats/query/{name}", "", "", "get_stats_query"),
        # One or many.
        ("GET /v2/{name}", "logging.metrics.get", "Gets a logs-based metric.", "get_metric"),
        ("POST /#Target=BatchDeleteRow", "BatchDeleteRow", "", "delete_rows"),
        ("POST /#Target=CreateBatchJob", "CreateBatchJob", "", "create_batch_job"),
        ("POST /v1/documents:import", "", "Imports documents from a bucket.", "import_documents"),
        ("POST /v1/documents:import", "", "Imports a document.", "import_document"),
        ("PUT /users", "sql.users.update", "Updates an existing user.", "update_user"),
        ("DELETE /v1/roles", "deleteCollectionRole", "", "delete_roles"),
        ("POST /lists/{id}/accounts", "", "Add accounts to the list.", "add_list_accounts"),
        ("GET /users/show.json", "", "", "get_user"),
        # Nothing is said twice, and a name starts with a letter.
        ("POST /validate_for_voice", "ValidateForVoice", "", "validate_for_voice"),
        ("POST /users/{id}:2fa", "", "", "post_user_2fa"),
        ("GET /users/delete.php/{id}", "", "", "delete_user"),
    ],
)
def test_a_name_from_an_id_and_a_description(key, coded, description, name):
    assert tool(key, "", coded, description).name == name


@pytest.mark.parametrize(
    "key, summary, name",
    [
        ("GET /", "All airports", "search_airports"),
        ("POST /policies/{id}", "Create a rule", "create_policy_rule"),
        ("DELETE /policies/{step}/{rule}", "Delete a rule from a policy step", "delete_rule"),
        ("DELETE /podcasts/{id}", "Request to delete a podcast", "delete_podcast"),
        ("GET /spins", "Returns spins optionally filtered by date", "search_spins"),
        ("GET /stops", "JSON - Bus stops", "search_bus_stops"),
        ("POST /login", "Login and get bearer token", "login_and_get_bearer_token"),
        ("PUT /calls/{id}/hold", "Put call on hold", "put_call_on_hold"),
        ("PUT /my/wishlist/{id}", "Add a listing to your wishlist", "add_listing_to_wishlist"),
        ("GET /me", "Get user", "get_current_user"),
        ("POST /me", "Create user", "create_user"),
        ("POST /restoreSnapshot", "Restores an app from a snapshot", "restore_app_from_snapshot"),
        ("DELETE /jobs/{jobName}", "Delete all jobs with the name", "delete_jobs"),
        ("GET /progress", "Get all progress", "get_progress"),
        ("POST /cart/items/removeAll", "Remove all items", "remove_all_cart_items"),
        ("POST /patches", "Apply updates", "apply_updates"),
        ("GET /files/{id}/download", "Return a file", "download_file"),
        ("GET /categories/{category}", "Get sub-categories", "get_sub_categories"),
        ("POST /reports", "Run report(s)", "run_reports"),
        ("GET /products/title-search", "", "search_products_by_title"),
        ("PUT /shares/{name}", "Creates a share or updates an existing one", "set_share"),
    ],
)
def test_a_name_from_a_summary(key, summary, name):
    assert tool(key, summary).name == name


@pytest.mark.parametrize(
    "key, summary, returns, name",
    [
        ("GET /runs/route/{route_id}", "", many("Run"), "search_runs_by_route"),
        (
            "GET /batch/{id}",
            "Get all messages in a batch",
            many("Message"),
            "search_batch_messages",
        ),
        ("GET /job/{id}", "Get the schedule of a job", ref("Schedule"), "get_job_schedule"),
        ("POST /vaults/{id}/listSecret", "", ref("Secret"), "get_vault_secret"),
        ("GET /entry/diary/{id}", "Entry by id", ref("Entry"), "get_diary_entry"),
        ("GET /entries/latest", "", ref("Entry"), "get_latest_entry"),
    ],
)
def test_the_reply_says_what_is_read(key, summary, returns, name):
    assert tool(key, summary, returns=returns).name == name


@pytest.mark.parametrize(
    "key, summary, coded, description, name",
    [
        ("POST /priceFeeds", "Assign items to a plan", "getPriceFeed", "", "assign_items_to_plan"),
        ("PATCH /{disk}/{path}", "Append Data | Set Properties", "Path_Update", "", "update_path"),
        ("GET /token", "Returns a token", "", "It creates the user session.", "issue_token"),
        ("GET /pods/{id}/{action}", "Perform action", "", "Such as reboot.", "perform_pod_action"),
    ],
)
def test_a_write_is_named_for_what_it_does(key, summary, coded, description, name):
    assert tool(key, summary, coded, description).name == name


def test_a_word_that_the_prose_uses_as_a_noun_is_no_verb():
    computes = tool("POST /analysis/return", "Mean Return", "", "Compute the mean return.")
    assert computes.name == "compute_mean_return"


def test_to_find_by_a_search_is_to_list():
    value = {"name": "value", "in": "query", "required": True, "schema": {"type": "string"}}
    finds = tool("GET /item.find", "", "", "Search an item.", value, returns=thing("result"))
    assert finds.name.startswith("search_item")


def test_a_description_may_be_in_another_language_than_its_summary():
    assert tool("PUT /order", "Update order", "", "更新订单").name == "update_order"


def test_a_write_to_all_keeps_the_parent_that_limits_it():
    path = "/hosting-environments/{name}/recommendations/disable"
    sweep = tool(f"POST {path}", "Disable all recommendations")
    assert sweep.name == "disable_hosting_environment_recommendations"


def test_an_id_that_gets_and_a_reply_of_one_outweigh_a_plural():
    assert tool("GET /runs", "", "Runs_GetByAccount", returns=ref("Run")).name == "get_runs"


def test_to_verify_and_be_given_the_document_is_to_get_it():
    document = {"200": {"description": "", "content": {"application/pdf": {}}}}
    assert tool("POST /licence", "Verify a licence").name == "verify_licence"
    assert tool("POST /licence", "Verify a licence", responses=document).name == "get_licence"


def test_a_body_of_one_thing_changes_one():
    assert tool("PATCH /notes", body=ref("NoteModel")).name == "update_note"


def test_a_summary_pasted_from_another_operation_names_nothing():
    pasted = operation("Get consent status")
    assert set(tools_of({"GET /consent/status": pasted, "GET /heartbeat": pasted})) == {
        "get_consent_status",
        "get_heartbeat",
    }


def test_titles_tell_codes_apart():
    titles = {"aa": "Policy - Car", "bb": "Policy - Home", "cc": "Licence for Street Trading"}
    checks = {
        f"POST /{code}/certificate": said(title, code, f"API to verify {title}.")
        for code, title in titles.items()
    }
    assert set(tools_of(checks)) == {
        "verify_policy_car",
        "verify_policy_home",
        "verify_licence_for_street_trading",
    }


def test_calls_that_would_share_a_name_keep_their_own_verb_or_say_batch():
    ids = "GetDocument", "DescribeDocument", "DeleteRows", "BatchDeleteRow"
    assert set(tools_of({f"POST /#Target={each}": said("", each) for each in ids})) == {
        "get_document",
        "describe_document",
        "delete_rows",
        "delete_rows_in_batch",
    }


def test_a_patch_beside_a_put_that_sets_only_updates():
    both = said("Create or update a note")
    tools = tools_of({"PUT /notes/{id}": both, "PATCH /notes/{id}": both})
    assert groups(tools) == {"set_note": ["PUT /notes/{id}"], "update_note": ["PATCH /notes/{id}"]}


def test_what_is_under_the_caller_is_mine():
    paths = "/repos/{id}", "/users/{id}", "/user/repos", "/user/keys"
    tools = tools_of({f"GET {path}": {} for path in paths} | {"POST /user/repos": {}})
    assert "create_my_repo" in tools
