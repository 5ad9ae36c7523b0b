# Model-labelled. Defaults were tuned on these. judge.py explains the format.
defaults: {page: 1}
free: [limit, per_page, step, timeout_ms, max_output_bytes]
steps:
  - ask: Show the error_rate of checkout for the last hour.
    send: GET /api/v1/metrics/query
    with: {metric: error_rate, service: checkout, start: {s: "2026-12-01T11:00Z"}}
  - ask: "How has cpu_percent looked on the gateway service over the past 30 minutes?"
    send: GET /api/v1/metrics/query
    with: {metric: cpu_percent, service: gateway, start: {s: "2026-12-01T11:30Z"}}
  - ask: Get latency_p99_ms for catalog between 09:00 and 10:00 today.
    send: GET /api/v1/metrics/query
    with: {metric: latency_p99_ms, service: catalog, start: {s: "2026-12-01T09:00Z"}, end: {s: "2026-12-01T10:00Z"}}
  - ask: Plot request_rate for all services over the last 6 hours, one point every 5 minutes.
    send: GET /api/v1/metrics/query
    with: {metric: request_rate, start: {s: "2026-12-01T06:00Z"}, step: 300}
  - ask: "What is the usual error_rate of checkout for this time of day? Use the last hour."
    send: GET /api/v1/metrics/baseline
    with: {metric: error_rate, service: checkout, start: {s: "2026-12-01T11:00Z"}}
  - ask: Give me the baseline of request_rate for gateway over the last 2 hours.
    send: GET /api/v1/metrics/baseline
    with: {metric: request_rate, service: gateway, start: {s: "2026-12-01T10:00Z"}}
  - {ask: "Which metrics can I query?", send: GET /api/v1/metric-names}
  - {ask: "I forget what the latency metric is called. What names are there?", send: GET /api/v1/metric-names}
  - ask: Show the error logs of checkout from the last 15 minutes.
    send: POST /logs/search
    with: {service: checkout, level: ERROR, start: {ms: "2026-12-01T11:45Z"}}
  - ask: "Any warnings from the catalog service in the past 3 hours?"
    send: POST /logs/search
    with: {service: catalog, level: WARN, start: {ms: "2026-12-01T09:00Z"}}
  - ask: Search the logs since 08:00 today for "KeyError".
    send: POST /logs/search
    with: {query: ~keyerror, start: {ms: "2026-12-01T08:00Z"}}
  - ask: Find log lines that mention "Deployed" in the last hour.
    send: POST /logs/search
    with: {query: ~deployed, start: {ms: "2026-12-01T11:00Z"}}
  - {ask: "What are the latest commits?", send: GET /repo/commits}
  - {ask: "Which commits touched services/checkout?", send: GET /repo/commits, with: {path: ~services/checkout}}
  - {ask: "List the commits from the last 24 hours.", send: GET /repo/commits, with: {since: {iso: "2026-11-30T12:00Z"}}}
  - {ask: "What was committed since November 27?", send: GET /repo/commits, with: {since: {iso: "2026-11-27T00:00Z"}}}
  - {ask: "Who wrote commit 2b3e52b?", send: GET /repo/commits/2b3e52b}
  - {ask: "When was commit d7b610b made?", send: GET /repo/commits/d7b610b}
  - {ask: "Show me the diff of commit 0a8ec74.", send: GET /repo/commits/0a8ec74/files}
  - {ask: "Which files did commit 16f077c change?", send: GET /repo/commits/16f077c/files}
  - {ask: "What files are in the docs folder?", send: GET /repo/tree, with: {path: ~docs}}
  - {ask: "List every file in the repository.", send: GET /repo/tree}
  - {ask: "Open services/checkout/pricing.py.", send: GET /repo/files/services/checkout/pricing.py}
  - ask: "What did services/gateway/routes.yaml look like at commit 4485919?"
    send: GET /repo/files/services/gateway/routes.yaml
    with: {ref: "4485919"}
  - {ask: "Check the disk space on checkout-1.", send: POST /commands, with: {host: checkout-1, command: ~df}}
  - {ask: "How long has gateway-2 been up?", send: POST /commands, with: {host: gateway-2, command: ~uptime}}
  - {ask: "Run ps aux on catalog-1, and give up after 5 seconds.", send: POST /commands, with: {host: catalog-1, command: ps aux, timeout_ms: 5000}}
  - {ask: "Run free -h on checkout-2 with a 20 second timeout.", send: POST /commands, with: {host: checkout-2, command: free -h, timeout_ms: 20000}}
tasks:
  - ask: "Checkout has been failing for the last 5 minutes. Which exception is in its error logs?"
    answer: [KeyError]
  - ask: "Who last changed services/checkout/pricing.py?"
    answer: [dana]
  - ask: "What timeout is set in the gateway's routes file? It is somewhere under services/gateway."
    answer: ['\b8 ?s']
  - ask: "Find the commit about showing more products on a page. What did it set PAGE_SIZE to?"
    answer: ['\b24\b']
