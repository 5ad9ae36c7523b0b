# An on-call toolkit: metrics, logs, the deployed source, and read-only commands on hosts.
name: ops
description: Find out what is wrong in production, without changing anything.
version: 0.1.0

# The traces show that a metric is nearly always followed by its baseline.
traces: [traces.har]

tools:
  query_metrics:
    operations: [queryMetrics, getMetricBaseline]
    arguments:
      metric: {kind: enum, lister: search_metric_names}
      start: {max: now}

  search_logs:
    arguments:
      start: {max: now}
      level:
        aliases: {warning: WARN, err: ERROR}

  read_repo_file:
    operations: [readRepoFile]
    arguments:
      path:
        description: The file to read.
        root: /repo
        lister: search_repo_files

  search_repo_files:
    operations: [listRepoFiles]
    arguments:
      path: {kind: path, root: /repo}

  run_readonly_cmd:
    operations: [runCommand]
    # The allow-list is what makes this a read.
    risk: L2
    arguments:
      command:
        kind: command
        allow: [uptime, df, free, ps, systemctl status, git log]
      timeout_ms: {max: 30s}
