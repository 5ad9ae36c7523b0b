"""The usual media types, and JSON as it is sent and stored."""

import msgspec

BYTES = "application/octet-stream"
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data"

to_json = msgspec.json.Encoder(decimal_format="number").encode
