openapi: 3.0.3
info:
  title: Metrics
  version: 1.3.0
  description: Time series of every production service, in Prometheus's response format.
servers:
  - url: http://127.0.0.1:8000
paths:
  /api/v1/metrics/query:
    get:
      operationId: queryMetrics
      summary: Query a metric over a time range
      description: Returns one series for each service.
      parameters:
        - $ref: "#/components/parameters/Metric"
        - $ref: "#/components/parameters/Service"
        - $ref: "#/components/parameters/Start"
        - $ref: "#/components/parameters/End"
        - $ref: "#/components/parameters/Step"
      responses:
        "200": { $ref: "#/components/responses/Matrix" }
        "400": { $ref: "#/components/responses/BadQuery" }
  /api/v1/metrics/baseline:
    get:
      operationId: getMetricBaseline
      summary: Get a metric's baseline
      description: The usual values for the same time of day, averaged over the previous week.
      parameters:
        - $ref: "#/components/parameters/Metric"
        - $ref: "#/components/parameters/Service"
        - $ref: "#/components/parameters/Start"
        - $ref: "#/components/parameters/End"
        - $ref: "#/components/parameters/Step"
      responses:
        "200": { $ref: "#/components/responses/Matrix" }
        "400": { $ref: "#/components/responses/BadQuery" }
  /api/v1/metric-names:
    get:
      operationId: listMetricNames
      summary: List metric names
      responses:
        "200":
          description: The metrics that can be queried.
          content:
            application/json:
              schema:
                type: object
                required: [status, data]
                properties:
                  status: { $ref: "#/components/schemas/Status" }
                  data:
                    type: array
                    items: { type: string }
components:
  parameters:
    Metric:
      name: metric
      in: query
      required: true
      description: Name of the metric, such as error_rate.
      schema: { type: string }
      example: error_rate
    Service:
      name: service
      in: query
      description: Only this service, such as checkout.
      schema: { type: string }
    Start:
      name: start
      in: query
      required: true
      description: Start of the range, as a Unix timestamp in seconds.
      schema: { type: integer, format: int64 }
    End:
      name: end
      in: query
      description: End of the range, as a Unix timestamp in seconds. Defaults to now.
      schema: { type: integer, format: int64 }
    Step:
      name: step
      in: query
      description: Time between points, in seconds.
      schema: { type: integer, minimum: 15, maximum: 86400, default: 60 }
  responses:
    Matrix:
      description: The series.
      content:
        application/json:
          schema:
            type: object
            required: [status, data]
            properties:
              status: { $ref: "#/components/schemas/Status" }
              data:
                type: object
                required: [resultType, result]
                properties:
                  resultType: { type: string, enum: [matrix] }
                  result:
                    type: array
                    items: { $ref: "#/components/schemas/Series" }
    BadQuery:
      description: The metric is unknown, or the range has more than 11,000 points.
      content:
        application/json:
          schema:
            type: object
            required: [status, errorType, error]
            properties:
              status: { $ref: "#/components/schemas/Status" }
              errorType: { type: string }
              error: { type: string }
  schemas:
    Status:
      type: string
      enum: [success, error]
    Series:
      type: object
      required: [metric, values]
      properties:
        metric:
          type: object
          description: The labels of the series.
          additionalProperties: { type: string }
        values:
          type: array
          description: Pairs of a Unix timestamp and a value.
          items:
            type: array
            minItems: 2
            maxItems: 2
            items:
              oneOf: [{ type: number }, { type: string }]
