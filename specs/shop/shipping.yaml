swagger: "2.0"
info:
  title: Shipping API
  version: "1.0"
  description: Parcels handed to carriers, and their tracking scans.
host: 127.0.0.1:8000
schemes: [http]
produces: [application/json]
paths:
  /orders/{id}/shipments:
    get:
      tags: [Shipments]
      operationId: findByOrderUsingGET
      summary: List the shipments of an order
      description: Empty until the warehouse has dispatched the order.
      parameters:
        - { name: id, in: path, required: true, type: string, description: Order ID }
      responses:
        "200":
          description: OK
          schema:
            type: array
            items: { $ref: "#/definitions/Shipment" }
        "404":
          description: No such order.
          schema: { $ref: "#/definitions/Error" }
  /shipments/{id}:
    get:
      tags: [Shipments]
      operationId: findOneUsingGET
      summary: Get a shipment
      description: Returns the parcel's carrier, status and expected delivery date.
      parameters:
        - $ref: "#/parameters/ShipmentId"
      responses:
        "200":
          description: OK
          schema: { $ref: "#/definitions/Shipment" }
        "404": { $ref: "#/responses/NotFound" }
  /shipments/by-tracking-number/{trackingNumber}:
    get:
      tags: [Shipments]
      operationId: findByTrackingNumberUsingGET
      summary: Get a shipment by tracking number
      parameters:
        - name: trackingNumber
          in: path
          required: true
          type: string
          description: The carrier's tracking number.
      responses:
        "200":
          description: OK
          schema: { $ref: "#/definitions/Shipment" }
        "404": { $ref: "#/responses/NotFound" }
  /shipments/{id}/events:
    get:
      tags: [Tracking]
      operationId: eventsUsingGET
      summary: List a shipment's tracking events
      description: The carrier's scans, oldest first.<br>They can lag by up to an hour.
      parameters:
        - $ref: "#/parameters/ShipmentId"
      responses:
        "200":
          description: OK
          schema:
            type: array
            items: { $ref: "#/definitions/TrackingEvent" }
        "404": { $ref: "#/responses/NotFound" }
  /shipments/{id}/package:
    get:
      tags: [Shipments]
      operationId: packageUsingGET
      summary: Get a shipment's weight and contents
      parameters:
        - $ref: "#/parameters/ShipmentId"
      responses:
        "200":
          description: OK
          schema: { $ref: "#/definitions/Package" }
        "404": { $ref: "#/responses/NotFound" }
parameters:
  ShipmentId: { name: id, in: path, required: true, type: string, description: Shipment ID }
responses:
  NotFound:
    description: No such shipment.
    schema: { $ref: "#/definitions/Error" }
definitions:
  Shipment:
    type: object
    required: [shipmentId, orderId, carrier, trackingNumber, status, shippedAt]
    properties:
      shipmentId: { type: string }
      orderId: { type: string }
      carrier: { type: string }
      trackingNumber: { type: string }
      status: { type: string, enum: [IN_TRANSIT, DELAYED, DELIVERED] }
      shippedAt: { type: integer, format: int64, description: Epoch milliseconds }
      estimatedDelivery: { type: string, format: date }
      trackingUrl: { type: string }
  TrackingEvent:
    type: object
    required: [timestamp, location, description]
    properties:
      timestamp: { type: integer, format: int64, description: Epoch milliseconds }
      location: { type: string }
      description: { type: string }
  Package:
    type: object
    required: [weightGrams, skus]
    properties:
      weightGrams: { type: integer }
      skus:
        type: array
        items: { type: string }
  Error:
    type: object
    required: [errorCode, errorMessage]
    properties:
      errorCode: { type: string }
      errorMessage: { type: string }
