# Model-labelled. Each task lists the requests that it needs, in rounds: those of one round can be
# asked for together. `shows` is what the results must hold for the task to be answered.
shop:
  - ask: Order o_17 has not arrived. Where is it?
    rounds:
      - "GET /orders/{id}/shipments": {id: o_17}
      - "GET /shipments/{id}/events": {id: sh_17}
    shows: [unreadable]
  - ask: Summarise order o_23, with its items, payments and delivery.
    rounds:
      - "GET /orders/{orderId}": {orderId: o_23}
        "GET /orders/{orderId}/items": {orderId: o_23}
        "GET /v2/orders/{order_id}/payments": {order_id: o_23}
        "GET /orders/{id}/shipments": {id: o_23}
    shows: [French press, partially_refunded, TRK480851]
  - ask: How many loyalty points does ada.okafor@example.com have?
    rounds:
      - "GET /customers/by-email/{email}": {email: ada.okafor@example.com}
      - "GET /customers/{customerId}/loyalty": {customerId: c_3}
    shows: [points]
  - ask: Which orders are still pending?
    rounds:
      - "GET /orders": {status: PENDING}
    shows: [o_57, o_60]
  - ask: Cancel order SO-10057 at the customer's request.
    rounds:
      - "GET /orders/by-number/{orderNumber}": {orderNumber: SO-10057}
      - "POST /orders/{orderId}/cancel": {orderId: o_57, reason: CUSTOMER_REQUEST}
    shows: [CANCELLED]
  - ask: Refund order o_30 in full. It arrived damaged.
    rounds:
      - "GET /v2/orders/{order_id}/payments": {order_id: o_30}
      - "POST /v2/payments/{payment_id}/refund": {payment_id: pay_30, amount: 650, reason: damaged}
    shows: [pay_30]
  - ask: What has Wei Chen ordered?
    rounds:
      - "GET /customers/search": {q: Wei Chen}
      - "GET /customers/{custId}/orders": {custId: c_4}
    shows: [o_4, o_28, o_52]
  - ask: Which payments failed, and why?
    rounds:
      - "GET /v2/payments": {status: failed}
    shows: [Insufficient funds, pay_104]
  - ask: Order two MUG-01 for lucia.alvarez@example.com.
    rounds:
      - "GET /customers/by-email/{email}": {email: lucia.alvarez@example.com}
      - "POST /orders": {customerId: c_5, items: [{sku: MUG-01, quantity: 2}]}
    shows: [o_61]
  - ask: What is in the parcel TRK481628, and what was its last scan?
    rounds:
      - "GET /shipments/by-tracking-number/{trackingNumber}": {trackingNumber: TRK481628}
      - "GET /shipments/{id}/events": {id: sh_44}
        "GET /shipments/{id}/package": {id: sh_44}
    shows: [unreadable, PRS-07]
ops:
  - ask: Is checkout's error rate in the last hour above its usual level?
    rounds:
      - "GET /api/v1/metrics/query": {metric: error_rate, service: checkout, start: 1796122800}
        "GET /api/v1/metrics/baseline": {metric: error_rate, service: checkout, start: 1796122800}
    shows: ["0.12", "0.004"]
  - ask: What errors has checkout logged in the last 30 minutes?
    rounds:
      - "POST /logs/search": {service: checkout, level: ERROR, start: 1796124600000}
    shows: [KeyError]
  - ask: What did the last commit to services/checkout change?
    rounds:
      - "GET /repo/commits": {path: services/checkout}
      - "GET /repo/commits/{sha}/files": {sha: 2b3e52b}
    shows: [discount]
  - ask: What timeout does the gateway's routes file set?
    rounds:
      - "GET /repo/tree": {path: services/gateway}
      - "GET /repo/files/{path}": {path: services/gateway/routes.yaml}
    shows: [8s]
  - ask: Is checkout-1 short of disk space?
    rounds:
      - "POST /commands": {host: checkout-1, command: df -h}
    shows: [39%]
gitea-whole:
  - ask: Which issues are open in acme/web?
    rounds:
      - "GET /repos/{owner}/{repo}/issues": {owner: acme, repo: web, type: issues}
    shows: [Search ignores accents, Dark mode]
  - ask: Summarise issue 1 of acme/web and its discussion.
    rounds:
      - "GET /repos/{owner}/{repo}/issues/{index}": {owner: acme, repo: web, index: 1}
        "GET /repos/{owner}/{repo}/issues/{index}/comments": {owner: acme, repo: web, index: 1}
    shows: [login page hangs, release 1.4]
  - ask: Which pull requests are open in acme/web, and who opened them?
    rounds:
      - "GET /repos/{owner}/{repo}/pulls": {owner: acme, repo: web}
    shows: [Add src/login.py, maria]
  - ask: Can pull request 9 of acme/web be merged, and which files does it change?
    rounds:
      - "GET /repos/{owner}/{repo}/pulls/{index}": {owner: acme, repo: web, index: 9}
        "GET /repos/{owner}/{repo}/pulls/{index}/files": {owner: acme, repo: web, index: 9}
    shows: [mergeable, src/login.py]
  - ask: Which port does docs/setup.md of acme/web name?
    rounds:
      - "GET /repos/{owner}/{repo}/contents/{filepath}": {owner: acme, repo: web, filepath: docs/setup.md}
    shows: ["8443"]
  - ask: Which repositories does acme have?
    rounds:
      - "GET /orgs/{org}/repos": {org: acme}
    shows: [web, api]
  - ask: What are the latest commits of acme/web?
    rounds:
      - "GET /repos/{owner}/{repo}/commits": {owner: acme, repo: web}
    shows: [Add docs/setup.md]
  - ask: Which branches does acme/web have?
    rounds:
      - "GET /repos/{owner}/{repo}/branches": {owner: acme, repo: web}
    shows: [old-experiment, release]
  - ask: Who are the members of acme?
    rounds:
      - "GET /orgs/{org}/members": {org: acme}
    shows: [maria]
  - ask: Find the issue about accents in acme/web and close it.
    rounds:
      - "GET /repos/{owner}/{repo}/issues": {owner: acme, repo: web, q: accents}
      - "PATCH /repos/{owner}/{repo}/issues/{index}": {owner: acme, repo: web, index: 2, state: closed}
    shows: [closed]
  - ask: File a bug "Avatars do not load" in acme/web, with the bug label.
    rounds:
      - "GET /repos/{owner}/{repo}/labels": {owner: acme, repo: web}
      - "POST /repos/{owner}/{repo}/issues": {owner: acme, repo: web, title: Avatars do not load, labels: [1]}
    shows: [Avatars]
  - ask: Reply "Fixed in 1.5" to issue 3 of acme/web and close it.
    rounds:
      - "POST /repos/{owner}/{repo}/issues/{index}/comments": {owner: acme, repo: web, index: 3, body: Fixed in 1.5}
        "PATCH /repos/{owner}/{repo}/issues/{index}": {owner: acme, repo: web, index: 3, state: closed}
    shows: [closed]
  - ask: Put issue 5 of acme/web in the milestone v1.0.
    rounds:
      - "GET /repos/{owner}/{repo}/milestones": {owner: acme, repo: web}
      - "PATCH /repos/{owner}/{repo}/issues/{index}": {owner: acme, repo: web, index: 5, milestone: 1}
    shows: [v1.0]
  - ask: Publish release v1.5 of acme/web from the release branch.
    rounds:
      - "POST /repos/{owner}/{repo}/releases": {owner: acme, repo: web, tag_name: v1.5, target_commitish: release}
    shows: [v1.5]
  - ask: Delete the branch old-experiment of acme/web, if it has no open pull request.
    rounds:
      - "GET /repos/{owner}/{repo}/pulls": {owner: acme, repo: web}
      - "DELETE /repos/{owner}/{repo}/branches/{branch}": {owner: acme, repo: web, branch: old-experiment}
    shows: [fix-login, add-export]
