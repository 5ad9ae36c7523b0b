"""A spec that is too large to send whole."""

from support import make_tools, spec
from support.edits import TEXT, content, fields, query

_THINGS = "invoice", "room", "webhook", "employee", "organization", "topup"
_RECORD = fields(id=TEXT, name=TEXT)


def _key(thing):
    return {"name": f"{thing}_id", "in": "path", "required": True, "schema": TEXT}


def _read(summary, schema=_RECORD, *parameters):
    return {
        "summary": summary,
        "parameters": list(parameters),
        "responses": {"200": content(schema)},
    }


def _list(summary, *parameters):
    return _read(summary, {"type": "array", "items": _RECORD}, *parameters)


def _write(summary, body=None):
    return {"summary": summary} | ({"requestBody": content(body)} if body else {})


def resource(thing, body=None):
    body = body or fields(["name"], name=TEXT)
    return {
        f"/{thing}s": {"get": _list(f"List {thing}s"), "post": _write(f"Create a {thing}", body)},
        f"/{thing}s/{{{thing}_id}}": {
            "parameters": [_key(thing)],
            "get": _read(f"Get a {thing}"),
            "patch": _write(f"Update a {thing}", body),
            "delete": _write(f"Delete a {thing}"),
        },
    }


def clinic():
    rare = dict.fromkeys("alias colour diet floor hobby insurer mood nurse".split(), TEXT)
    rare["ward"] = {"type": "integer", "description": "Where they lie."}
    paths = resource("patient", fields(["name"], name=TEXT, **rare))
    for thing in _THINGS:
        paths |= resource(thing)
    patient, invoice = [_key("patient")], [_key("invoice")]
    paths |= {
        "/patients/{patient_id}/allergies": {"parameters": patient, "get": _list("List allergies")},
        "/patients/{patient_id}/scans": {"parameters": patient, "get": _list("List scans")},
        "/patients/{patient_id}/discharge": {
            "parameters": patient,
            "post": _write("Discharge a patient"),
        },
        "/invoices/{invoice_id}/cancel": {
            "parameters": invoice,
            "post": _write("Cancel an invoice"),
        },
        "/visits": {
            "get": _list(
                "List visits",
                query("state", type="string", enum=["planned", "missed"]),
                query("max_wait_ms", "Longest wait in milliseconds.", type="integer"),
            )
        },
        "/weather": {"get": _read("Get the weather", fields(humidity=TEXT, wind=TEXT))},
    }
    paths["/invoices/{invoice_id}"]["get"]["responses"]["200"]["content"]["text/csv"] = {}
    return spec(paths)


def clinic_tools(config=None, **options):
    return make_tools(clinic(), config, **options)


def search(tools, text, **more):
    return tools.call("search_tools", {"query": text, **more})


def found(tools, text, **more):
    return [each["name"] for each in search(tools, text, **more).data]
