# Model-labelled, and written from the specs alone. judge.py explains the format.
defaults: {offset: 0, page: 0, shippingMethod: STANDARD, holdSeconds: 1800, min_amount: 0}
free: [limit, size, page_size]
steps:
  - {ask: "Whose order is o_33? The customer id is enough.", send: GET /orders/o_33}
  - {ask: "o_53 - did they pick express or standard shipping?", send: GET /orders/o_53}
  - ask: "Ticket subject: \"Where is SO-10049??\" Can you check what state it's in?"
    send: GET /orders/by-number/SO-10049
    else: [{send: GET /orders/search, with: {q: ~10049}}]
  - ask: Accounting wants the date SO-10036 was placed.
    send: GET /orders/by-number/SO-10036
    else: [{send: GET /orders/search, with: {q: ~10036}}]
  - {ask: "I'm packing o_55. What goes in the box, and how many of each?", send: GET /orders/o_55/items}
  - {ask: "What unit price did we charge for the grinder on o_27?", send: GET /orders/o_27/items}
  - {ask: "Why was o_48 cancelled, and at what time?", send: GET /orders/o_48/history}
  - {ask: "Walk me through every stage that order o_11 went through, with dates.", send: GET /orders/o_11/history}
  - {ask: "The warehouse needs today's pick list: all orders that are paid but haven't shipped.", send: GET /orders, with: {status: PAID}}
  - {ask: "how many orders are sitting in shipped status right now", send: GET /orders, with: {status: SHIPPED}}
  - {ask: "I'm archiving old records. Pull every order placed before November 6.", send: GET /orders, with: {createdBefore: {ms: "2026-11-06T00:00Z"}}}
  - {ask: "How many orders have come in over the past two weeks?", send: GET /orders, with: {createdAfter: {ms: "2026-11-17T12:00Z", within: 43200}}}
  - {ask: "The supplier is recalling SCL-06. Which orders had it?", send: GET /orders/search, with: {q: ~scl-06}}
  - {ask: "Were any orders with a grinder in them cancelled?", send: GET /orders/search, with: {q: ~grinder, status: CANCELLED}}
  - {ask: "c_19 says they're a regular. How many times have they ordered?", send: GET /customers/c_19/orders}
  - {ask: "For customer c_6, I only want the orders that were delivered.", send: GET /customers/c_6/orders, with: {status: DELIVERED}}
  - {ask: "We've run out of beans and can't fill o_54. Cancel it.", send: POST /orders/o_54/cancel, with: {reason: OUT_OF_STOCK}}
  - {ask: "The risk team thinks o_59 is fraudulent, so cancel that order now.", send: POST /orders/o_59/cancel, with: {reason: SUSPECTED_FRAUD}}
  - ask: "Phone order: 6 x BNS-05, account c_18."
    send: POST /orders
    with: {customerId: c_18, items: [{sku: BNS-05, quantity: 6}]}
  - ask: c_21 needs a dozen MUG-01 for an opening on Friday. Order them and send them express.
    send: POST /orders
    with: {customerId: c_21, items: [{sku: MUG-01, quantity: 12}], shippingMethod: EXPRESS}
    free: [note]
  - ask: Set up an order of a single SCL-06 for c_16. He'll pay shortly, so keep the stock reserved for 45 minutes.
    send: POST /orders
    with: {customerId: c_16, items: [{sku: SCL-06, quantity: 1}], holdSeconds: 2700}
    free: [note]
  - ask: "Can you ring up 2 PRS-07 plus 5 FLT-04 as one order for customer c_23?"
    send: POST /orders
    with: {customerId: c_23, items: [{sku: PRS-07, quantity: 2}, {sku: FLT-04, quantity: 5}]}
    else: [{send: POST /orders, with: {customerId: c_23, items: [{sku: FLT-04, quantity: 5}, {sku: PRS-07, quantity: 2}]}}]
  - {ask: "Is there a company name on account c_15?", send: GET /customers/c_15}
  - {ask: "When did c_22 sign up with us?", send: GET /customers/c_22}
  - ask: "tom.moreau@example.com can't remember his customer id. What is it?"
    send: GET /customers/by-email/tom.moreau@example.com
    else: [{send: GET /customers/search, with: {q: ~tom.moreau}}]
  - ask: "Mail to ada.alvarez@example.com keeps bouncing. Do we have a phone number for her?"
    send: GET /customers/by-email/ada.alvarez@example.com
    else: [{send: GET /customers/search, with: {q: ~ada.alvarez}}]
  - {ask: "Someone called Omar left a voicemail, no surname. Which accounts could that be?", send: GET /customers/search, with: {q: ~omar}}
  - {ask: "Of the customers with the last name Lindqvist, which ones are gold tier?", send: GET /customers/search, with: {q: ~lindqvist, tier: GOLD}, else: [{send: GET /customers/search, with: {q: ~lindqvist}}]}
  - {ask: "Marketing wants to send an upgrade offer to everyone on the standard tier. Get me those customers.", send: GET /customers, with: {tier: STANDARD}}
  - {ask: "Who are our newest sign-ups?", send: GET /customers}
  - {ask: "I need the zip code of c_12's work address.", send: GET /customers/c_12/addresses}
  - {ask: "Where do we ship to by default for customer c_24?", send: GET /customers/c_24/addresses}
  - {ask: "Is c_17 subscribed to the newsletter?", send: GET /customers/c_17/preferences}
  - {ask: "A reward costs 300 points. Has c_4 earned enough for it?", send: GET /customers/c_4/loyalty}
  - {ask: "The caller on account c_20 says her saved card ends in 7740. Does that match?", send: GET /v2/customers/c_20/cards}
  - ask: "c_7 got married. Her profile should read Priya Shah, priya.shah@example.com, phone +12025550177."
    send: PUT /customers/c_7
    with: {name: Priya Shah, email: priya.shah@example.com, phone: "+12025550177"}
  - {ask: "Why was pay_140 declined?", send: GET /v2/payments/pay_140}
  - {ask: "We sent some money back on pay_37. What reason was recorded, and when?", send: GET /v2/payments/pay_37/refunds}
  - {ask: "For the month-end report I need the payments that were only partly refunded.", send: GET /v2/payments, with: {status: partially_refunded}}
  - {ask: "Audit reviews any charge of at least $165.50. Which payments qualify?", send: GET /v2/payments, with: {min_amount: 16550}}
  - {ask: "One kettle came back to us as a return. Put $69 back on pay_45.", send: POST /v2/payments/pay_45/refund, with: {amount: 6900, reason: returned}}
  - {ask: "pay_44: the customer never received the parcel, so refund them $162.90.", send: POST /v2/payments/pay_44/refund, with: {amount: 16290, reason: not_received}}
  - {ask: "The buyer of o_49 thinks we charged their card twice. Did we?", send: GET /v2/orders/o_49/payments}
  - {ask: "What invoice number goes with o_26?", send: GET /v2/orders/o_26/invoice}
  - {ask: "Bookkeeping needs the net amount of order o_41, before tax.", send: GET /v2/orders/o_41/invoice}
  - {ask: "Find the payment id that belongs to order o_38.", send: GET /v2/orders/o_38/payments}
  - {ask: "Send me a link the customer can use to track order o_51.", send: GET /orders/o_51/shipments}
  - {ask: "What's the estimated delivery date for order o_47?", send: GET /orders/o_47/shipments}
  - {ask: "The courier is asking about TRK481628. Which order does it belong to?", send: GET /shipments/by-tracking-number/TRK481628}
  - {ask: "Did sh_29 go out with Swiftpost or Parcelway?", send: GET /shipments/sh_29}
  - {ask: "For an insurance claim, list the SKUs that were packed in sh_32.", send: GET /shipments/sh_32/package}
  - {ask: "In which city was sh_50 last seen?", send: GET /shipments/sh_50/events}
tasks:
  - ask: "I have to phone whoever placed order o_44. What's their number?"
    answer: ['555\D?0112']
  - ask: "How many grams does the parcel with tracking number TRK481221 weigh?"
    answer: ['\b2,?040\b']
  - ask: Customer c_20 has one order that is still pending. It's a duplicate, so cancel it.
    sends: [{send: POST /orders/o_60/cancel, with: {reason: DUPLICATE}}]
  - ask: Everything in order o_39 was returned. Give the customer all of their money back.
    sends: [{send: POST /v2/payments/pay_39/refund, with: {amount: 7190, reason: returned}}]
