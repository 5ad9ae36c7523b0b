# Model-labelled, and written from the specs alone. judge.py explains the format.
defaults: {page: 1}
free: [limit, per_page, step, timeout_ms, max_output_bytes]
steps:
  - ask: "People say the site feels slow. What has gateway's latency_p99_ms done in the last 20 minutes?"
    send: GET /api/v1/metrics/query
    with: {metric: latency_p99_ms, service: gateway, start: {s: "2026-12-01T11:40Z"}}
  - ask: catalog request_rate since 07:30 UTC please
    send: GET /api/v1/metrics/query
    with: {metric: request_rate, service: catalog, start: {s: "2026-12-01T07:30Z"}}
  - ask: "A batch job ran yesterday from 22:00 to 23:30 UTC. Did cpu_percent on checkout spike during it?"
    send: GET /api/v1/metrics/query
    with: {metric: cpu_percent, service: checkout, start: {s: "2026-11-30T22:00Z"}, end: {s: "2026-11-30T23:30Z"}}
  - ask: I want to compare error_rate across services for the past 12 hours, at 15-minute resolution.
    send: GET /api/v1/metrics/query
    with: {metric: error_rate, start: {s: "2026-12-01T00:00Z"}, step: 900}
  - ask: "On a normal day, what would catalog's cpu_percent have been over these last 45 minutes?"
    send: GET /api/v1/metrics/baseline
    with: {metric: cpu_percent, service: catalog, start: {s: "2026-12-01T11:15Z"}}
  - ask: I'm setting an alert threshold and need checkout's latency_p99_ms baseline from 06:00 to 08:00 today.
    send: GET /api/v1/metrics/baseline
    with: {metric: latency_p99_ms, service: checkout, start: {s: "2026-12-01T06:00Z"}, end: {s: "2026-12-01T08:00Z"}}
  - {ask: "Do we even collect a metric for memory usage?", send: GET /api/v1/metric-names}
  - {ask: "I'm building a dashboard. Tell me what metrics exist so I can pick some.", send: GET /api/v1/metric-names}
  - ask: "Has gateway logged anything at ERROR level in the past 4 hours?"
    send: POST /logs/search
    with: {service: gateway, level: ERROR, start: {ms: "2026-12-01T08:00Z"}}
  - ask: tail the gateway debug logs, last 40 min
    send: POST /logs/search
    with: {service: gateway, level: DEBUG, start: {ms: "2026-12-01T11:20Z"}}
  - ask: "How often did \"Slow query\" show up in the logs between 02:00 and 05:00 UTC today?"
    send: POST /logs/search
    with: {query: ~slow query, start: {ms: "2026-12-01T02:00Z"}, end: {ms: "2026-12-01T05:00Z"}}
  - ask: grep the logs of all services for total_cents, going back 10 minutes
    send: POST /logs/search
    with: {query: ~total_cents, start: {ms: "2026-12-01T11:50Z"}}
  - {ask: "Who made the most recent commit to the repo?", send: GET /repo/commits}
  - {ask: "I need the change history of docs/runbooks/checkout.md.", send: GET /repo/commits, with: {path: ~docs/runbooks/checkout.md}}
  - {ask: "Did anyone commit anything in the past 5 hours?", send: GET /repo/commits, with: {since: {iso: "2026-12-01T07:00Z"}}}
  - {ask: "For the changelog, get only the commits made before November 29.", send: GET /repo/commits, with: {until: {iso: "2026-11-29T00:00Z"}}}
  - {ask: "The deploy bot just posted f2c691a. What's its commit message?", send: GET /repo/commits/f2c691a}
  - {ask: "Give me the full SHA and the web link for 0a8ec74.", send: GET /repo/commits/0a8ec74}
  - {ask: "Before I revert 2b3e52b, let me see the exact lines it changed.", send: GET /repo/commits/2b3e52b/files}
  - {ask: "How many lines were added and removed in d7b610b040fc?", send: GET /repo/commits/d7b610b040fc/files, else: [{send: GET /repo/commits/d7b610b/files}]}
  - {ask: "ls services/checkout in the repo", send: GET /repo/tree, with: {path: ~services/checkout}}
  - {ask: "Which file in the whole monorepo is the biggest?", send: GET /repo/tree}
  - {ask: "I just got paged. What does docs/runbooks/checkout.md tell me to do?", send: GET /repo/files/docs/runbooks/checkout.md}
  - ask: Print services/catalog/search.py as of 16f077c, not the current version.
    send: GET /repo/files/services/catalog/search.py
    with: {ref: 16f077c}
  - {ask: "Is catalog-2 running low on RAM?", send: POST /commands, with: {host: catalog-2, command: ~free}}
  - {ask: "Ask systemctl on gateway-1 for the status of the gateway service.", send: POST /commands, with: {host: gateway-1, command: ~systemctl status gateway}}
  - {ask: "checkout-2 is sluggish, so allow it half a minute to answer: git log", send: POST /commands, with: {host: checkout-2, command: git log, timeout_ms: 30000}}
  - {ask: "On gateway-1, execute df -i. Don't wait longer than 2.5 seconds.", send: POST /commands, with: {host: gateway-1, command: df -i, timeout_ms: 2500}}
tasks:
  - ask: "The logs of the past hour say that a commit was deployed to checkout. What is that commit's message?"
    answer: [simplify line discounts]
  - ask: "Which chat channel does the checkout runbook say to ask for help in? It's in the repo's docs."
    answer: [checkout-oncall]
  - ask: "Ines raised the gateway's timeout in a recent commit. What was it before?"
    answer: ['\b5 ?s']
  - ask: "Look at catalog's warnings from the last 2 hours. Which database query is the slow one?"
    answer: [products by category]
