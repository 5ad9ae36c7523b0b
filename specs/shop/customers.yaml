openapi: 3.0.3
info:
  title: Customer Service
  version: 2.4.0
  description: Customer accounts, with their addresses, preferences and loyalty points.
servers:
  - url: http://127.0.0.1:8000
tags:
  - name: customer-controller
paths:
  /customers:
    get:
      tags: [customer-controller]
      operationId: listCustomers
      summary: List customers
      description: Returns customers, most recently registered first.
      parameters:
        - $ref: "#/components/parameters/Tier"
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/Size"
      responses:
        "200": { $ref: "#/components/responses/CustomerPage" }
  /customers/search:
    get:
      tags: [customer-controller]
      operationId: searchCustomers
      summary: Search customers
      description: Finds customers by part of their name or email address.
      parameters:
        - name: q
          in: query
          required: true
          description: Part of a name or email address. Case is ignored.
          schema: { type: string, minLength: 2 }
          example: okafor
        - $ref: "#/components/parameters/Tier"
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/Size"
      responses:
        "200": { $ref: "#/components/responses/CustomerPage" }
  /customers/by-email/{email}:
    get:
      tags: [customer-controller]
      operationId: getCustomerByEmail
      summary: Get a customer by email
      parameters:
        - name: email
          in: path
          required: true
          description: The exact address that the customer signs in with.
          schema: { type: string, format: email }
      responses:
        "200": { $ref: "#/components/responses/Customer" }
        "404": { $ref: "#/components/responses/NotFound" }
  /customers/{customerId}:
    parameters:
      - $ref: "#/components/parameters/CustomerId"
    get:
      tags: [customer-controller]
      operationId: getCustomerById
      summary: Get a customer
      description: Returns the customer's profile and contact details.
      responses:
        "200": { $ref: "#/components/responses/Customer" }
        "404": { $ref: "#/components/responses/NotFound" }
    put:
      tags: [customer-controller]
      operationId: updateCustomer
      summary: Update a customer
      description: Replaces the customer's profile. Optional fields that are left out are cleared.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/CustomerProfile" }
      responses:
        "200": { $ref: "#/components/responses/Customer" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409":
          description: Another customer has this email address.
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
  /customers/{customerId}/addresses:
    get:
      tags: [customer-controller]
      operationId: getCustomerAddresses
      summary: List a customer's addresses
      parameters:
        - $ref: "#/components/parameters/CustomerId"
      responses:
        "200":
          description: The saved delivery addresses.
          content:
            application/json:
              schema:
                type: array
                items: { $ref: "#/components/schemas/Address" }
        "404": { $ref: "#/components/responses/NotFound" }
  /customers/{customerId}/preferences:
    get:
      tags: [customer-controller]
      operationId: getCustomerPreferences
      summary: Get a customer's contact preferences
      parameters:
        - $ref: "#/components/parameters/CustomerId"
      responses:
        "200":
          description: How the customer wants to be contacted.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Preferences" }
        "404": { $ref: "#/components/responses/NotFound" }
  /customers/{customerId}/loyalty:
    get:
      tags: [customer-controller]
      operationId: getCustomerLoyalty
      summary: Get a customer's loyalty points
      parameters:
        - $ref: "#/components/parameters/CustomerId"
      responses:
        "200":
          description: The points earned on delivered orders.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Loyalty" }
        "404": { $ref: "#/components/responses/NotFound" }
components:
  parameters:
    CustomerId:
      name: customerId
      in: path
      required: true
      schema: { type: string }
      example: c_3
    Tier:
      name: tier
      in: query
      description: Only customers in this loyalty tier.
      schema: { $ref: "#/components/schemas/Tier" }
    Page:
      name: page
      in: query
      description: Zero-based page index.
      schema: { type: integer, minimum: 0, default: 0 }
    Size:
      name: size
      in: query
      description: The size of the page to be returned.
      schema: { type: integer, minimum: 1, maximum: 50, default: 20 }
  responses:
    Customer:
      description: The customer.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Customer" }
    CustomerPage:
      description: One page of customers.
      content:
        application/json:
          schema:
            type: object
            required: [content, number, size, totalElements, totalPages]
            properties:
              content:
                type: array
                items: { $ref: "#/components/schemas/Customer" }
              number: { type: integer }
              size: { type: integer }
              totalElements: { type: integer, format: int64 }
              totalPages: { type: integer }
    NotFound:
      description: No such customer.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
  schemas:
    Tier:
      type: string
      enum: [STANDARD, SILVER, GOLD]
    CustomerProfile:
      type: object
      required: [name, email]
      properties:
        name: { type: string, minLength: 1, description: Full name. }
        email: { type: string, format: email }
        phone: { type: string, nullable: true, description: In E.164 format., example: "+12025550103" }
        company: { type: string, nullable: true, description: Printed on invoices. }
    Customer:
      allOf:
        - type: object
          required: [id, tier, createdAt]
          properties:
            id: { type: string }
            tier: { $ref: "#/components/schemas/Tier" }
            createdAt: { type: string, format: date-time }
        - $ref: "#/components/schemas/CustomerProfile"
    Address:
      type: object
      required: [id, street, city, postalCode, country, isDefault]
      properties:
        id: { type: string }
        label: { type: string }
        street: { type: string }
        city: { type: string }
        postalCode: { type: string }
        country: { type: string, description: ISO 3166-1 alpha-2 code. }
        isDefault: { type: boolean }
    Preferences:
      type: object
      required: [language, channel, newsletter]
      properties:
        language: { type: string }
        channel: { type: string, enum: [EMAIL, SMS] }
        newsletter: { type: boolean }
    Loyalty:
      type: object
      required: [tier, points]
      properties:
        tier: { $ref: "#/components/schemas/Tier" }
        points: { type: integer, description: One point for each dollar spent. }
    Problem:
      type: object
      required: [title, status, detail]
      properties:
        title: { type: string }
        status: { type: integer }
        detail: { type: string }
