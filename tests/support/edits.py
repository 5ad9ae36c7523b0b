"""A small spec of a library, and edits to it."""

from copy import deepcopy

from support.specs import spec

TEXT = {"type": "string"}
BOOK = {"$ref": "#/components/schemas/Book"}
BOOK_ID = {"name": "book_id", "in": "path", "required": True, "schema": TEXT}


def content(schema):
    return {"description": "OK", "content": {"application/json": {"schema": schema}}}


def query(name, description="", required=False, **schema):
    described = {"description": description} if description else {}
    return {"name": name, "in": "query", "required": required, "schema": schema, **described}


def fields(required=(), **properties):
    return {"type": "object", "properties": properties} | (
        {"required": list(required)} if required else {}
    )


def library():
    search = {
        "summary": "List the books on the shelves",
        "parameters": [
            query("genre", "Its shelf.", type="string", enum=["poetry", "crime"]),
            query("stars", "Lowest rating.", type="integer", minimum=1, maximum=5),
            query("wait", "Longest wait, in seconds.", type="integer"),
        ],
        "responses": {"200": content({"type": "array", "items": BOOK})},
    }
    draft = fields(
        ["title"], title={"type": "string", "maxLength": 80}, author=fields(name=TEXT, born=TEXT)
    )
    create = {"summary": "Add a book", "requestBody": content(draft) | {"required": True}}
    paths = {
        "/books": {"get": search, "post": create},
        "/books/{book_id}": {
            "parameters": [BOOK_ID],
            "get": {"summary": "Get a book", "responses": {"200": content(BOOK)}},
            "delete": {"summary": "Delete a book"},
        },
    }
    loan = {"type": "integer", "description": "Length of a loan, in days."}
    book = fields(
        ["id"],
        loan_duration=loan,
        id=TEXT,
        pages={"type": "integer"},
        author=fields(name=TEXT),
        sequel=BOOK,
    )
    servers = [{"url": "https://library.example"}]
    return _unshared(spec(paths, servers=servers, components={"schemas": {"Book": book}}))


def _unshared(value):
    if isinstance(value, dict):
        return {key: _unshared(inner) for key, inner in value.items()}
    return [_unshared(each) for each in value] if isinstance(value, list) else value


def edited(document, place, value):
    """A copy with the value at a place, whose keys are apart by spaces. None removes."""
    document = holder = deepcopy(document)
    *keys, last = [int(key) if key.isdigit() else key for key in place.split()]
    for key in keys:
        holder = holder[key]
    if value is None:
        del holder[last]
    elif last == "+":
        holder.append(value)
    else:
        holder[last] = value
    return document
