# docs/runbook.md has an entry for each alert. The rules take one Prometheus to watch one
# installation. Every scheduler reports the same gauges, hence `max`.
groups:
  - name: keelson
    rules:
      - alert: KeelsonProcessDown
        expr: up{job="keelson"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."
          runbook: docs/runbook.md#keelsonprocessdown

      - alert: KeelsonNoScheduler
        expr: absent(keelson_workers)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "No scheduler is reporting, so a dead worker's operations would not be recovered."
          runbook: docs/runbook.md#keelsonnoscheduler

      - alert: KeelsonNoWorkers
        expr: max(keelson_workers) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "No worker is alive."
          runbook: docs/runbook.md#keelsonnoworkers

      - alert: KeelsonQueueStalled
        expr: max(keelson_queue_oldest_age_seconds) > 300 unless max(keelson_paused) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "An operation has waited over 5 minutes for a worker."
          runbook: docs/runbook.md#keelsonqueuestalled

      - alert: KeelsonTasksStalled
        expr: |
          max(keelson_tasks_queued) > 0
          unless sum(increase(keelson_operations_ended_total{kind="task"}[10m])) > 0
          unless max(keelson_paused) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Tasks are queued, and none is ending."
          runbook: docs/runbook.md#keelsontasksstalled

      - alert: KeelsonPaused
        expr: max(keelson_paused) == 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Dispatch has been paused for 30 minutes."
          runbook: docs/runbook.md#keelsonpaused

      - alert: KeelsonNeedsAttention
        expr: max(keelson_operations_needing_attention) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "An operation is stopped until a person recovers it."
          runbook: docs/runbook.md#keelsonneedsattention

      - alert: KeelsonOperationsFailing
        expr: |
          sum by (kind) (rate(keelson_operations_ended_total{status="failed"}[10m]))
            / sum by (kind) (rate(keelson_operations_ended_total[10m])) > 0.1
          and sum by (kind) (increase(keelson_operations_ended_total{status="failed"}[10m])) >= 5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 10% of {{ $labels.kind }} operations are failing."
          runbook: docs/runbook.md#keelsonoperationsfailing

      # A counter is born at its first event, which increase() cannot see, so a new series counts in
      # full. The threshold is 2.5 because increase() extrapolates.
      - alert: KeelsonWorkersLost
        expr: |
          sum(
            (keelson_workers_lost_total unless last_over_time(keelson_workers_lost_total[1h] offset 15m))
            or increase(keelson_workers_lost_total[15m])
          ) > 2.5
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "Three or more workers died in 15 minutes."
          runbook: docs/runbook.md#keelsonworkerslost

      - alert: KeelsonLocksContended
        expr: max(keelson_lock_waiters) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "Operations have been in line for locks for an hour without a break."
          runbook: docs/runbook.md#keelsonlockscontended

      # `for` is longer than the window, so that one burst of errors does not fire it.
      - alert: KeelsonSchedulerFailing
        expr: sum by (chore) (increase(keelson_scheduler_errors_total[5m])) > 0
        for: 6m
        labels: {severity: critical}
        annotations:
          summary: "The scheduler's chore {{ $labels.chore }} keeps failing."
          runbook: docs/runbook.md#keelsonschedulerfailing

      - alert: KeelsonApiErrors
        expr: |
          sum(rate(keelson_http_requests_total{status=~"5.."}[5m]))
            / sum(rate(keelson_http_requests_total[5m])) > 0.05
        for: 6m
        labels: {severity: critical}
        annotations:
          summary: "Over 5% of requests get a 5xx."
          runbook: docs/runbook.md#keelsonapierrors

      # The routes left out can hold a request open on purpose.
      - alert: KeelsonApiSlow
        expr: |
          histogram_quantile(0.95, sum by (le) (rate(
            keelson_http_request_duration_seconds_bucket{route=~"/v1/.*", route!~".*/(operations|plans|claim).*"}[5m]
          ))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 5% of requests take more than a second."
          runbook: docs/runbook.md#keelsonapislow

      - alert: KeelsonOldSnapshot
        expr: max(keelson_database_oldest_snapshot_seconds) > 600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A snapshot over 10 minutes old is keeping PostgreSQL from vacuuming the queue."
          runbook: docs/runbook.md#keelsonoldsnapshot

      - alert: KeelsonLanesOverdue
        expr: max(keelson_lanes_overdue_seconds) > 60
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "A live blueprint's lane has waited over a minute for a worker."
          runbook: docs/runbook.md#keelsonlanesoverdue

      # This series comes from /v1/live-metrics or by remote write; see docs/live.md.
      - alert: KeelsonResourceDrifted
        expr: max by (blueprint, resource, kind) (keelson_resource_drifted) == 1
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.resource }} in {{ $labels.blueprint }} was changed outside Keelson."
          runbook: docs/runbook.md#keelsonresourcedrifted
