# Model-labelled. Defaults were tuned on these. judge.py explains the format.
defaults: {offset: 0, page: 0, shippingMethod: STANDARD, holdSeconds: 1800, min_amount: 0}
free: [limit, size, page_size]
steps:
  - {ask: "What's the status of order o_17?", send: GET /orders/o_17, else: [{send: GET /orders/o_17/history}]}
  - {ask: "How much was the total for order o_42?", send: GET /orders/o_42, else: [{send: GET /v2/orders/o_42/invoice}]}
  - ask: A customer is calling about order number SO-10023. Pull it up.
    send: GET /orders/by-number/SO-10023
    else: [{send: GET /orders/search, with: {q: ~10023}}]
  - ask: "The confirmation email says SO-10008. Which order is that?"
    send: GET /orders/by-number/SO-10008
    else: [{send: GET /orders/search, with: {q: ~10008}}]
  - {ask: "Which products are in order o_21?", send: GET /orders/o_21/items}
  - {ask: "What did the customer buy in order o_8?", send: GET /orders/o_8/items}
  - {ask: "Show me the status changes of order o_24.", send: GET /orders/o_24/history}
  - {ask: "When did order o_30 go from paid to shipped?", send: GET /orders/o_30/history, else: [{send: GET /orders/o_30/shipments}]}
  - {ask: "List the orders that are still pending.", send: GET /orders, with: {status: PENDING}}
  - {ask: "Show me all cancelled orders.", send: GET /orders, with: {status: CANCELLED}}
  - {ask: "Which orders were placed since November 25?", send: GET /orders, with: {createdAfter: {ms: "2026-11-25T00:00Z"}}}
  - {ask: "Show the orders from the last 3 days.", send: GET /orders, with: {createdAfter: {ms: "2026-11-28T12:00Z", within: 43200}}}
  - {ask: "Find orders that contain a kettle.", send: GET /orders/search, with: {q: ~kettle}}
  - {ask: "Which delivered orders included the French press?", send: GET /orders/search, with: {q: ~press, status: DELIVERED}}
  - {ask: "What has customer c_4 ordered from us?", send: GET /customers/c_4/orders}
  - {ask: "Does customer c_9 have any pending orders?", send: GET /customers/c_9/orders, with: {status: PENDING}, else: [{send: GET /customers/c_9/orders}]}
  - {ask: "Cancel order o_57, the customer changed their mind.", send: POST /orders/o_57/cancel, with: {reason: CUSTOMER_REQUEST}}
  - {ask: "Order o_58 was placed twice by mistake. Please cancel it.", send: POST /orders/o_58/cancel, with: {reason: DUPLICATE}}
  - ask: Place an order for customer c_5 for two of MUG-01.
    send: POST /orders
    with: {customerId: c_5, items: [{sku: MUG-01, quantity: 2}]}
  - ask: Customer c_11 wants one KET-02 with express shipping. Put the order in.
    send: POST /orders
    with: {customerId: c_11, items: [{sku: KET-02, quantity: 1}], shippingMethod: EXPRESS}
  - ask: Order three FLT-04 for customer c_2 and hold the stock for 2 hours.
    send: POST /orders
    with: {customerId: c_2, items: [{sku: FLT-04, quantity: 3}], holdSeconds: 7200}
  - ask: Create an order for c_7 with one GRD-03 and two BNS-05.
    send: POST /orders
    with: {customerId: c_7, items: [{sku: GRD-03, quantity: 1}, {sku: BNS-05, quantity: 2}]}
  - {ask: "What's the phone number of customer c_6?", send: GET /customers/c_6}
  - {ask: "Who is customer c_14?", send: GET /customers/c_14}
  - ask: Look up the account for wei.chen@example.com.
    send: GET /customers/by-email/wei.chen@example.com
    else: [{send: GET /customers/search, with: {q: ~wei.chen}}]
  - ask: "I got a message from priya.novak@example.com. Is she one of our customers?"
    send: GET /customers/by-email/priya.novak@example.com
    else: [{send: GET /customers/search, with: {q: ~priya}}]
  - {ask: "Find customers named Okafor.", send: GET /customers/search, with: {q: ~okafor}}
  - {ask: "Do we have a customer called Lucia Haddad?", send: GET /customers/search, with: {q: ~haddad}}
  - {ask: "List our gold customers.", send: GET /customers, with: {tier: GOLD}}
  - {ask: "Who is in the silver tier?", send: GET /customers, with: {tier: SILVER}}
  - {ask: "What delivery addresses does customer c_3 have saved?", send: GET /customers/c_3/addresses}
  - {ask: "Which city does customer c_10 live in?", send: GET /customers/c_10/addresses}
  - {ask: "Does customer c_8 prefer email or SMS?", send: GET /customers/c_8/preferences}
  - {ask: "How many loyalty points does customer c_13 have?", send: GET /customers/c_13/loyalty}
  - {ask: "Which cards does customer c_1 have on file?", send: GET /v2/customers/c_1/cards}
  - ask: Update customer c_2. The name is now Jonas Berg and the email is jonas.berg@example.com.
    send: PUT /customers/c_2
    with: {name: Jonas Berg, email: jonas.berg@example.com}
  - {ask: "Did payment pay_31 go through?", send: GET /v2/payments/pay_31}
  - {ask: "Show me the refunds made on payment pay_23.", send: GET /v2/payments/pay_23/refunds}
  - {ask: "List the payments that failed.", send: GET /v2/payments, with: {status: failed}}
  - {ask: "Show payments of $200 or more.", send: GET /v2/payments, with: {min_amount: 20000}}
  - {ask: "Refund $12.50 of payment pay_8, the item arrived damaged.", send: POST /v2/payments/pay_8/refund, with: {amount: 1250, reason: damaged}}
  - {ask: "Give a goodwill refund of 5 dollars on payment pay_21.", send: POST /v2/payments/pay_21/refund, with: {amount: 500, reason: goodwill}}
  - {ask: "Show all the payment attempts for order o_13.", send: GET /v2/orders/o_13/payments}
  - {ask: "I need the invoice for order o_35.", send: GET /v2/orders/o_35/invoice}
  - {ask: "How much tax was charged on order o_19?", send: GET /v2/orders/o_19/invoice}
  - {ask: "How was order o_22 paid for?", send: GET /v2/orders/o_22/payments}
  - {ask: "Which carrier is delivering order o_46?", send: GET /orders/o_46/shipments}
  - {ask: "Get me the tracking number for order o_50.", send: GET /orders/o_50/shipments}
  - {ask: "Look up the parcel with tracking number TRK480629.", send: GET /shipments/by-tracking-number/TRK480629}
  - {ask: "When is shipment sh_47 expected to arrive?", send: GET /shipments/sh_47}
  - {ask: "How heavy is shipment sh_20?", send: GET /shipments/sh_20/package}
  - {ask: "Show the tracking scans for shipment sh_44.", send: GET /shipments/sh_44/events}
tasks:
  - ask: "Order o_17 hasn't arrived. What does the carrier's last scan say?"
    answer: [unreadable]
  - ask: "How many loyalty points does ada.okafor@example.com have?"
    answer: ['\b349\b']
  - ask: Cancel order SO-10057. The customer asked us to.
    sends: [{send: POST /orders/o_57/cancel, with: {reason: CUSTOMER_REQUEST}}]
  - ask: The parcel for order o_30 arrived damaged. Refund its payment in full.
    sends: [{send: POST /v2/payments/pay_30/refund, with: {amount: 650, reason: damaged}}]
