openapi: 3.0.3
info:
  title: Logs
  version: 4.0.2
  description: Application logs of every production service, kept for 24 hours.
servers:
  - url: http://127.0.0.1:8000
paths:
  /logs/search:
    post:
      operationId: searchLogs
      summary: Search logs
      description: Returns matching log entries, newest first. Logs are kept for 24 hours.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [start]
              properties:
                query: { type: string, description: Text that the message contains. Case is ignored. }
                service: { type: string, description: "Only this service, such as checkout." }
                level: { $ref: "#/components/schemas/Level" }
                start:
                  type: integer
                  format: int64
                  description: Start of the range, in epoch milliseconds.
                end:
                  type: integer
                  format: int64
                  description: End of the range, in epoch milliseconds. Defaults to now.
                limit: { type: integer, minimum: 1, maximum: 1000, default: 100 }
                cursor: { type: string, description: The `nextCursor` of the previous page. }
      responses:
        "200":
          description: One page of entries.
          content:
            application/json:
              schema:
                type: object
                required: [entries, total, nextCursor]
                properties:
                  entries:
                    type: array
                    items: { $ref: "#/components/schemas/LogEntry" }
                  total: { type: integer }
                  nextCursor: { type: string, nullable: true }
components:
  schemas:
    Level:
      type: string
      enum: [DEBUG, INFO, WARN, ERROR]
    LogEntry:
      type: object
      required: [timestamp, level, service, host, message]
      properties:
        timestamp: { type: integer, format: int64, description: Epoch milliseconds. }
        level: { $ref: "#/components/schemas/Level" }
        service: { type: string }
        host: { type: string }
        message: { type: string }
