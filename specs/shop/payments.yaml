openapi: 3.1.0
info:
  title: Payments
  version: 2.7.1
  description: Card payments, refunds and invoices. All amounts are in cents.
servers:
  - url: http://127.0.0.1:8000
paths:
  /v2/payments:
    get:
      tags: [payments]
      operationId: list_payments_v2_payments_get
      summary: List payments
      description: Returns payments, newest first, including failed attempts.
      parameters:
        - name: status
          in: query
          schema: { $ref: "#/components/schemas/PaymentStatus" }
        - name: min_amount
          in: query
          description: Only payments of at least this amount, in cents.
          schema: { type: integer, minimum: 0 }
        - name: created_since
          in: query
          description: Only payments made at or after this time, as a Unix timestamp in seconds.
          schema: { type: integer }
        - name: cursor
          in: query
          description: The `next_cursor` of the previous page.
          schema: { type: string }
        - name: page_size
          in: query
          schema: { type: integer, minimum: 1, maximum: 100, default: 25 }
      responses:
        "200":
          description: One page of payments.
          content:
            application/json:
              schema:
                type: object
                required: [data, has_more, next_cursor]
                properties:
                  data:
                    type: array
                    items: { $ref: "#/components/schemas/Payment" }
                  has_more: { type: boolean }
                  next_cursor: { type: [string, "null"] }
  /v2/payments/{payment_id}:
    get:
      tags: [payments]
      operationId: read_payment_v2_payments__payment_id__get
      summary: Get a payment
      description: Returns the payment's status, its amount and how much of it was refunded.
      parameters:
        - $ref: "#/components/parameters/PaymentId"
      responses:
        "200":
          description: The payment.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Payment" }
        "404": { $ref: "#/components/responses/NotFound" }
  /v2/payments/{payment_id}/refunds:
    get:
      tags: [refunds]
      operationId: list_refunds_v2_payments__payment_id__refunds_get
      summary: List a payment's refunds
      parameters:
        - $ref: "#/components/parameters/PaymentId"
      responses:
        "200":
          description: The refunds, oldest first.
          content:
            application/json:
              schema:
                type: array
                items: { $ref: "#/components/schemas/Refund" }
        "404": { $ref: "#/components/responses/NotFound" }
  /v2/payments/{payment_id}/refund:
    post:
      tags: [refunds]
      operationId: refund_payment_v2_payments__payment_id__refund_post
      summary: Refund a payment
      description: Returns money to the customer's card. A refund cannot be undone.
      parameters:
        - $ref: "#/components/parameters/PaymentId"
        - name: Idempotency-Key
          in: header
          description: A repeated request with the same key returns the first refund.
          schema: { type: string }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [amount, reason]
              properties:
                amount:
                  type: integer
                  minimum: 1
                  description: Amount to refund, in cents.
                reason: { $ref: "#/components/schemas/RefundReason" }
      responses:
        "201":
          description: The refund.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Refund" }
        "404": { $ref: "#/components/responses/NotFound" }
        "422":
          description: The amount is more than what is left to refund.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Error" }
  /v2/orders/{order_id}/payments:
    get:
      tags: [payments]
      operationId: list_order_payments_v2_orders__order_id__payments_get
      summary: List an order's payments
      parameters:
        - $ref: "#/components/parameters/OrderId"
      responses:
        "200":
          description: Every attempt to pay for the order.
          content:
            application/json:
              schema:
                type: array
                items: { $ref: "#/components/schemas/Payment" }
        "404": { $ref: "#/components/responses/NotFound" }
  /v2/orders/{order_id}/invoice:
    get:
      tags: [invoices]
      operationId: read_invoice_v2_orders__order_id__invoice_get
      summary: Get an order's invoice
      parameters:
        - $ref: "#/components/parameters/OrderId"
      responses:
        "200":
          description: The invoice.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Invoice" }
        "404": { $ref: "#/components/responses/NotFound" }
  /v2/customers/{customer_id}/cards:
    get:
      tags: [cards]
      operationId: list_cards_v2_customers__customer_id__cards_get
      summary: List a customer's saved cards
      parameters:
        - name: customer_id
          in: path
          required: true
          schema: { type: string }
      responses:
        "200":
          description: The cards, without their full numbers.
          content:
            application/json:
              schema:
                type: array
                items: { $ref: "#/components/schemas/Card" }
        "404": { $ref: "#/components/responses/NotFound" }
components:
  parameters:
    PaymentId:
      name: payment_id
      in: path
      required: true
      schema: { type: string, examples: [pay_17] }
    OrderId:
      name: order_id
      in: path
      required: true
      schema: { type: string }
  responses:
    NotFound:
      description: Not found.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
  schemas:
    PaymentStatus:
      type: string
      enum: [succeeded, failed, partially_refunded, refunded]
    RefundReason:
      type: string
      enum: [damaged, not_received, returned, order_cancelled, goodwill]
    Payment:
      type: object
      required: [payment_id, order_id, status, amount, amount_refunded, currency, created]
      properties:
        payment_id: { type: string }
        order_id: { type: string }
        status: { $ref: "#/components/schemas/PaymentStatus" }
        amount: { type: integer, description: In cents. }
        amount_refunded: { type: integer, description: In cents. }
        currency: { type: string }
        card: { $ref: "#/components/schemas/Card" }
        failure_reason: { type: [string, "null"] }
        created: { type: integer, description: Unix timestamp in seconds. }
    Refund:
      type: object
      required: [refund_id, payment_id, amount, reason, created]
      properties:
        refund_id: { type: string }
        payment_id: { type: string }
        amount: { type: integer, description: In cents. }
        reason: { $ref: "#/components/schemas/RefundReason" }
        created: { type: integer, description: Unix timestamp in seconds. }
    Invoice:
      type: object
      required: [invoice_number, order_id, net, tax, total, currency, paid]
      properties:
        invoice_number: { type: string }
        order_id: { type: string }
        net: { type: integer, description: In cents. }
        tax: { type: integer, description: In cents. }
        total: { type: integer, description: In cents. }
        currency: { type: string }
        paid: { type: boolean }
    Card:
      type: object
      required: [id, brand, last4]
      properties:
        id: { type: string }
        brand: { type: string }
        last4: { type: string }
    Error:
      type: object
      required: [detail]
      properties:
        detail:
          description: A message, or the fields that failed validation.
          type: [string, array]
          items: { type: object }
