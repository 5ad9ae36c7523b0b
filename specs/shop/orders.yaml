openapi: 3.0.3
info:
  title: Order Service
  version: 1.18.2
  description: Takes orders and follows them from checkout to delivery.
servers:
  - url: http://127.0.0.1:8000
tags:
  - name: order-controller
  - name: actuator
paths:
  /orders:
    get:
      tags: [order-controller]
      operationId: listOrders
      summary: List orders
      description: Returns orders, newest first.
      parameters:
        - $ref: "#/components/parameters/Status"
        - $ref: "#/components/parameters/CreatedAfter"
        - $ref: "#/components/parameters/CreatedBefore"
        - $ref: "#/components/parameters/Offset"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": { $ref: "#/components/responses/OrderList" }
    post:
      tags: [order-controller]
      operationId: createOrder
      summary: Create an order
      description: Places an order for a customer. It stays `PENDING` until the customer pays.
      parameters:
        - name: Idempotency-Key
          in: header
          description: A repeated request with the same key returns the first order.
          schema: { type: string }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewOrder" }
            example:
              customerId: c_3
              items: [{ sku: MUG-01, quantity: 2 }]
      responses:
        "201": { $ref: "#/components/responses/Order" }
        "422":
          description: The customer or a SKU is unknown.
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
  /orders/search:
    get:
      tags: [order-controller]
      operationId: searchOrders
      summary: Search orders
      description: Finds orders by order number, product name or SKU.
      parameters:
        - name: q
          in: query
          required: true
          description: Part of an order number, product name or SKU.
          schema: { type: string, minLength: 2 }
          example: kettle
        - $ref: "#/components/parameters/Status"
        - $ref: "#/components/parameters/CreatedAfter"
        - $ref: "#/components/parameters/CreatedBefore"
        - $ref: "#/components/parameters/Offset"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": { $ref: "#/components/responses/OrderList" }
  /customers/{custId}/orders:
    get:
      tags: [order-controller]
      operationId: listOrdersForCustomer
      summary: List a customer's orders
      parameters:
        - name: custId
          in: path
          required: true
          description: ID of the customer.
          schema: { type: string }
        - $ref: "#/components/parameters/Status"
        - $ref: "#/components/parameters/CreatedAfter"
        - $ref: "#/components/parameters/CreatedBefore"
        - $ref: "#/components/parameters/Offset"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": { $ref: "#/components/responses/OrderList" }
        "404":
          description: No such customer.
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
  /orders/by-number/{orderNumber}:
    get:
      tags: [order-controller]
      operationId: getOrderByNumber
      summary: Get an order by number
      parameters:
        - name: orderNumber
          in: path
          required: true
          description: The number on the customer's confirmation email, such as SO-10017.
          schema: { type: string }
      responses:
        "200": { $ref: "#/components/responses/Order" }
        "404": { $ref: "#/components/responses/NotFound" }
  /orders/{orderId}:
    get:
      tags: [order-controller]
      operationId: getOrderById
      summary: Get an order
      description: Returns the order's status, customer and total.
      parameters:
        - $ref: "#/components/parameters/OrderId"
      responses:
        "200": { $ref: "#/components/responses/Order" }
        "404": { $ref: "#/components/responses/NotFound" }
  /orders/{orderId}/items:
    get:
      tags: [order-controller]
      operationId: getOrderItems
      summary: List an order's items
      parameters:
        - $ref: "#/components/parameters/OrderId"
      responses:
        "200":
          description: The products ordered, at the prices paid.
          content:
            application/json:
              schema:
                type: array
                items: { $ref: "#/components/schemas/OrderItem" }
        "404": { $ref: "#/components/responses/NotFound" }
  /orders/{orderId}/history:
    get:
      tags: [order-controller]
      operationId: getOrderHistory
      summary: Get an order's status history
      parameters:
        - $ref: "#/components/parameters/OrderId"
      responses:
        "200":
          description: Each change of status, oldest first.
          content:
            application/json:
              schema:
                type: array
                items: { $ref: "#/components/schemas/StatusChange" }
        "404": { $ref: "#/components/responses/NotFound" }
  /orders/{orderId}/cancel:
    post:
      tags: [order-controller]
      operationId: cancelOrder
      summary: Cancel an order
      description: Cancels an order that has not shipped. **Its payment is not refunded.**
      parameters:
        - $ref: "#/components/parameters/OrderId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [reason]
              properties:
                reason:
                  type: string
                  enum: [CUSTOMER_REQUEST, OUT_OF_STOCK, SUSPECTED_FRAUD, DUPLICATE]
      responses:
        "200": { $ref: "#/components/responses/Order" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409":
          description: The order has shipped or is already cancelled.
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
  /v0/orders:
    get:
      tags: [order-controller]
      operationId: listOrdersLegacy
      summary: List all orders
      description: Not paged. Use `GET /orders`.
      deprecated: true
      responses:
        "200":
          description: Every order.
          content:
            application/json:
              schema:
                type: array
                items: { $ref: "#/components/schemas/Order" }
  /actuator/health:
    get:
      tags: [actuator]
      operationId: health
      summary: Actuator web endpoint 'health'
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: { type: object }
components:
  parameters:
    OrderId:
      name: orderId
      in: path
      required: true
      schema: { type: string }
      example: o_17
    Status:
      name: status
      in: query
      schema: { $ref: "#/components/schemas/OrderStatus" }
    CreatedAfter:
      name: createdAfter
      in: query
      description: Only orders placed at or after this time, in epoch milliseconds.
      schema: { type: integer, format: int64 }
    CreatedBefore:
      name: createdBefore
      in: query
      description: Only orders placed before this time, in epoch milliseconds.
      schema: { type: integer, format: int64 }
    Offset:
      name: offset
      in: query
      description: Number of orders to skip.
      schema: { type: integer, minimum: 0, default: 0 }
    Limit:
      name: limit
      in: query
      description: Maximum number of orders to return.
      schema: { type: integer, minimum: 1, maximum: 200, default: 50 }
  responses:
    Order:
      description: The order.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Order" }
    OrderList:
      description: The matching orders.
      content:
        application/json:
          schema:
            type: object
            required: [items, total, offset, limit]
            properties:
              items:
                type: array
                items: { $ref: "#/components/schemas/Order" }
              total: { type: integer }
              offset: { type: integer }
              limit: { type: integer }
    NotFound:
      description: No such order.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
  schemas:
    OrderStatus:
      type: string
      enum: [PENDING, PAID, SHIPPED, DELIVERED, CANCELLED]
    NewOrder:
      type: object
      required: [customerId, items]
      properties:
        customerId: { type: string }
        items:
          type: array
          minItems: 1
          items:
            type: object
            required: [sku, quantity]
            properties:
              sku: { type: string }
              quantity: { type: integer, minimum: 1, maximum: 99 }
        shippingMethod: { type: string, enum: [STANDARD, EXPRESS], default: STANDARD }
        holdSeconds:
          type: integer
          minimum: 60
          maximum: 86400
          default: 1800
          description: How long stock is held for the unpaid order, in seconds.
        note: { type: string, maxLength: 500, description: Instructions for the warehouse. }
    Order:
      type: object
      required: [id, orderNumber, customerId, status, total, currency, createdAt]
      properties:
        id: { type: string }
        orderNumber: { type: string }
        customerId: { type: string }
        status: { $ref: "#/components/schemas/OrderStatus" }
        total: { type: integer, description: "Order total, in cents." }
        currency: { type: string }
        shippingMethod: { type: string, enum: [STANDARD, EXPRESS] }
        note: { type: string, nullable: true }
        createdAt: { type: integer, format: int64, description: Epoch milliseconds. }
        holdUntil: { type: integer, format: int64, nullable: true, description: Epoch milliseconds. }
        _links:
          type: object
          additionalProperties:
            type: object
            properties:
              href: { type: string }
    OrderItem:
      type: object
      required: [sku, name, quantity, unitPrice]
      properties:
        sku: { type: string }
        name: { type: string }
        quantity: { type: integer }
        unitPrice: { type: integer, description: "Price of one, in cents." }
    StatusChange:
      type: object
      required: [status, changedAt]
      properties:
        status: { $ref: "#/components/schemas/OrderStatus" }
        changedAt: { type: integer, format: int64, description: Epoch milliseconds. }
        reason: { type: string }
    Problem:
      type: object
      required: [title, status, detail]
      properties:
        title: { type: string }
        status: { type: integer }
        detail: { type: string }
