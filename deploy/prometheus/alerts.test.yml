# promtool test rules alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: KeelsonProcessDown fires for a process that stays down
    interval: 1m
    input_series:
      - series: 'up{job="keelson", instance="a"}'
        values: 1 0x10
    alert_rule_test:
      - alertname: KeelsonProcessDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, job: keelson, instance: a}
            exp_annotations:
              summary: "a cannot be scraped."
              runbook: docs/runbook.md#keelsonprocessdown

  - name: KeelsonProcessDown is quiet through a restart, and for other jobs
    interval: 1m
    input_series:
      - series: 'up{job="keelson", instance="a"}'
        values: 1 1 1 1 0 0 1
      - series: 'up{job="other"}'
        values: 0x10
    alert_rule_test:
      - alertname: KeelsonProcessDown
        eval_time: 5m
        exp_alerts: []

  - name: KeelsonNoScheduler fires once the last scheduler has gone
    interval: 1m
    input_series:
      - series: 'keelson_workers'
        values: 2 2 stale
    alert_rule_test:
      - alertname: KeelsonNoScheduler
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: "No scheduler is reporting, so a dead worker's operations would not be recovered."
              runbook: docs/runbook.md#keelsonnoscheduler

  - name: KeelsonNoScheduler is quiet while one is left
    interval: 1m
    input_series:
      - series: 'keelson_workers{instance="a"}'
        values: 2 2 stale
      - series: 'keelson_workers{instance="b"}'
        values: 2x10
    alert_rule_test:
      - alertname: KeelsonNoScheduler
        eval_time: 5m
        exp_alerts: []

  - name: KeelsonNoWorkers fires with none
    interval: 1m
    input_series:
      - series: 'keelson_workers'
        values: 1 0x10
    alert_rule_test:
      - alertname: KeelsonNoWorkers
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: "No worker is alive."
              runbook: docs/runbook.md#keelsonnoworkers

  - name: KeelsonNoWorkers is quiet with one
    interval: 1m
    input_series:
      - series: 'keelson_workers'
        values: 1x10
    alert_rule_test:
      - alertname: KeelsonNoWorkers
        eval_time: 5m
        exp_alerts: []

  - name: KeelsonQueueStalled fires as the oldest grows older
    interval: 1m
    input_series:
      - series: 'keelson_queue_oldest_age_seconds'
        values: 0+60x20
      - series: 'keelson_paused'
        values: 0x20
    alert_rule_test:
      - alertname: KeelsonQueueStalled
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: "An operation has waited over 5 minutes for a worker."
              runbook: docs/runbook.md#keelsonqueuestalled

  - name: KeelsonQueueStalled is quiet for a queue that moves
    interval: 1m
    input_series:
      - series: 'keelson_queue_oldest_age_seconds'
        values: 200x20
      - series: 'keelson_paused'
        values: 0x20
    alert_rule_test:
      - alertname: KeelsonQueueStalled
        eval_time: 15m
        exp_alerts: []

  - name: KeelsonQueueStalled is quiet during a pause
    interval: 1m
    input_series:
      - series: 'keelson_queue_oldest_age_seconds'
        values: 0+60x20
      - series: 'keelson_paused'
        values: 1x20
    alert_rule_test:
      - alertname: KeelsonQueueStalled
        eval_time: 15m
        exp_alerts: []

  - name: KeelsonTasksStalled fires though no task has ever ended
    interval: 1m
    input_series:
      - series: 'keelson_tasks_queued'
        values: 5x30
    alert_rule_test:
      - alertname: KeelsonTasksStalled
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "Tasks are queued, and none is ending."
              runbook: docs/runbook.md#keelsontasksstalled

  - name: KeelsonTasksStalled is quiet while tasks end
    interval: 1m
    input_series:
      - series: 'keelson_tasks_queued'
        values: 5x30
      - series: 'keelson_operations_ended_total{kind="task", status="succeeded"}'
        values: 0+1x30
    alert_rule_test:
      - alertname: KeelsonTasksStalled
        eval_time: 20m
        exp_alerts: []

  - name: KeelsonTasksStalled is quiet with none queued
    interval: 1m
    input_series:
      - series: 'keelson_tasks_queued'
        values: 0x30
    alert_rule_test:
      - alertname: KeelsonTasksStalled
        eval_time: 20m
        exp_alerts: []

  - name: KeelsonTasksStalled is quiet during a pause
    interval: 1m
    input_series:
      - series: 'keelson_tasks_queued'
        values: 5x30
      - series: 'keelson_paused'
        values: 1x30
    alert_rule_test:
      - alertname: KeelsonTasksStalled
        eval_time: 20m
        exp_alerts: []

  - name: KeelsonPaused fires for a long pause
    interval: 1m
    input_series:
      - series: 'keelson_paused'
        values: 1x40
    alert_rule_test:
      - alertname: KeelsonPaused
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "Dispatch has been paused for 30 minutes."
              runbook: docs/runbook.md#keelsonpaused

  - name: KeelsonPaused is quiet for a short one
    interval: 1m
    input_series:
      - series: 'keelson_paused'
        values: 0x20 1x20
    alert_rule_test:
      - alertname: KeelsonPaused
        eval_time: 35m
        exp_alerts: []

  - name: KeelsonNeedsAttention fires for one
    interval: 1m
    input_series:
      - series: 'keelson_operations_needing_attention'
        values: 1x10
    alert_rule_test:
      - alertname: KeelsonNeedsAttention
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "An operation is stopped until a person recovers it."
              runbook: docs/runbook.md#keelsonneedsattention

  - name: KeelsonNeedsAttention is quiet once it is recovered
    interval: 1m
    input_series:
      - series: 'keelson_operations_needing_attention'
        values: 1x6 0x4
    alert_rule_test:
      - alertname: KeelsonNeedsAttention
        eval_time: 8m
        exp_alerts: []

  - name: KeelsonOperationsFailing fires for the kind that fails
    interval: 1m
    input_series:
      - series: 'keelson_operations_ended_total{kind="http", status="failed"}'
        values: 0+2x30
      - series: 'keelson_operations_ended_total{kind="http", status="succeeded"}'
        values: 0+8x30
      - series: 'keelson_operations_ended_total{kind="echo", status="succeeded"}'
        values: 0+1000x30
    alert_rule_test:
      - alertname: KeelsonOperationsFailing
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning, kind: http}
            exp_annotations:
              summary: "Over 10% of http operations are failing."
              runbook: docs/runbook.md#keelsonoperationsfailing

  - name: KeelsonOperationsFailing is quiet for a small share
    interval: 1m
    input_series:
      - series: 'keelson_operations_ended_total{kind="http", status="failed"}'
        values: 0+2x30
      - series: 'keelson_operations_ended_total{kind="http", status="succeeded"}'
        values: 0+98x30
    alert_rule_test:
      - alertname: KeelsonOperationsFailing
        eval_time: 25m
        exp_alerts: []

  - name: KeelsonOperationsFailing is quiet for a small number
    interval: 1m
    input_series:
      - series: 'keelson_operations_ended_total{kind="http", status="failed"}'
        values: 0+0.2x30
    alert_rule_test:
      - alertname: KeelsonOperationsFailing
        eval_time: 25m
        exp_alerts: []

  - name: KeelsonWorkersLost fires for three more
    interval: 1m
    input_series:
      - series: 'keelson_workers_lost_total'
        values: 1x30 2 3 4x10
    alert_rule_test:
      - alertname: KeelsonWorkersLost
        eval_time: 38m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "Three or more workers died in 15 minutes."
              runbook: docs/runbook.md#keelsonworkerslost

  - name: KeelsonWorkersLost fires for a counter that is born at three
    interval: 1m
    input_series:
      - series: 'keelson_workers_lost_total'
        values: _x30 3x10
    alert_rule_test:
      - alertname: KeelsonWorkersLost
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "Three or more workers died in 15 minutes."
              runbook: docs/runbook.md#keelsonworkerslost

  - name: KeelsonWorkersLost is quiet for two more
    interval: 1m
    input_series:
      - series: 'keelson_workers_lost_total'
        values: 7x30 8 9x10
    alert_rule_test:
      - alertname: KeelsonWorkersLost
        eval_time: 38m
        exp_alerts: []

  - name: KeelsonWorkersLost is quiet after a gap in scraping
    interval: 1m
    input_series:
      - series: 'keelson_workers_lost_total'
        values: 7x10 _x20 7x10
    alert_rule_test:
      - alertname: KeelsonWorkersLost
        eval_time: 38m
        exp_alerts: []

  - name: KeelsonLocksContended fires for a line that never empties
    interval: 1m
    input_series:
      - series: 'keelson_lock_waiters'
        values: 2x70
    alert_rule_test:
      - alertname: KeelsonLocksContended
        eval_time: 65m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "Operations have been in line for locks for an hour without a break."
              runbook: docs/runbook.md#keelsonlockscontended

  - name: KeelsonLocksContended is quiet for one that does
    interval: 1m
    input_series:
      - series: 'keelson_lock_waiters'
        values: 2x30 0 2x40
    alert_rule_test:
      - alertname: KeelsonLocksContended
        eval_time: 65m
        exp_alerts: []

  - name: KeelsonSchedulerFailing fires while errors go on
    interval: 1m
    input_series:
      - series: 'keelson_scheduler_errors_total{chore="gauges"}'
        values: 1+30x20
    alert_rule_test:
      - alertname: KeelsonSchedulerFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, chore: gauges}
            exp_annotations:
              summary: "The scheduler's chore gauges keeps failing."
              runbook: docs/runbook.md#keelsonschedulerfailing

  - name: KeelsonSchedulerFailing is quiet for one burst
    interval: 1m
    input_series:
      - series: 'keelson_scheduler_errors_total{chore="gauges"}'
        values: 1x5 30x20
    alert_rule_test:
      - alertname: KeelsonSchedulerFailing
        eval_time: 10m
        exp_alerts: []

  - name: KeelsonApiErrors fires for 503s
    interval: 1m
    input_series:
      - series: 'keelson_http_requests_total{status="503"}'
        values: 0+10x20
      - series: 'keelson_http_requests_total{status="200"}'
        values: 0+90x20
    alert_rule_test:
      - alertname: KeelsonApiErrors
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: "Over 5% of requests get a 5xx."
              runbook: docs/runbook.md#keelsonapierrors

  - name: KeelsonApiErrors is quiet for a few, and for callers' own mistakes
    interval: 1m
    input_series:
      - series: 'keelson_http_requests_total{status="503"}'
        values: 0+1x20
      - series: 'keelson_http_requests_total{status="422"}'
        values: 0+99x20
    alert_rule_test:
      - alertname: KeelsonApiErrors
        eval_time: 10m
        exp_alerts: []

  - name: KeelsonApiSlow fires for slow heartbeats
    interval: 1m
    input_series:
      - series: 'keelson_http_request_duration_seconds_bucket{route="/v1/tasks/{id}/heartbeat", le="1"}'
        values: 0+30x90
      - series: 'keelson_http_request_duration_seconds_bucket{route="/v1/tasks/{id}/heartbeat", le="5"}'
        values: 0+60x90
      - series: 'keelson_http_request_duration_seconds_bucket{route="/v1/tasks/{id}/heartbeat", le="+Inf"}'
        values: 0+60x90
    alert_rule_test:
      - alertname: KeelsonApiSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "Over 5% of requests take more than a second."
              runbook: docs/runbook.md#keelsonapislow

  - name: KeelsonApiSlow is quiet for long polls
    interval: 1m
    input_series:
      - series: 'keelson_http_request_duration_seconds_bucket{route="/v1/tasks/{id}/heartbeat", le="1"}'
        values: 0+60x90
      - series: 'keelson_http_request_duration_seconds_bucket{route="/v1/tasks/{id}/heartbeat", le="5"}'
        values: 0+60x90
      - series: 'keelson_http_request_duration_seconds_bucket{route="/v1/tasks/{id}/heartbeat", le="+Inf"}'
        values: 0+60x90
      - series: 'keelson_http_request_duration_seconds_bucket{route="/v1/queues/{name}/claim", le="1"}'
        values: 0+0x90
      - series: 'keelson_http_request_duration_seconds_bucket{route="/v1/queues/{name}/claim", le="5"}'
        values: 0+60x90
      - series: 'keelson_http_request_duration_seconds_bucket{route="/v1/queues/{name}/claim", le="+Inf"}'
        values: 0+60x90
      - series: 'keelson_http_request_duration_seconds_bucket{route="/v1/operations", le="1"}'
        values: 0+0x90
      - series: 'keelson_http_request_duration_seconds_bucket{route="/v1/operations", le="5"}'
        values: 0+60x90
      - series: 'keelson_http_request_duration_seconds_bucket{route="/v1/operations", le="+Inf"}'
        values: 0+60x90
    alert_rule_test:
      - alertname: KeelsonApiSlow
        eval_time: 15m
        exp_alerts: []

  - name: KeelsonOldSnapshot fires for one that is held
    interval: 1m
    input_series:
      - series: 'keelson_database_oldest_snapshot_seconds'
        values: 0+60x30
    alert_rule_test:
      - alertname: KeelsonOldSnapshot
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "A snapshot over 10 minutes old is keeping PostgreSQL from vacuuming the queue."
              runbook: docs/runbook.md#keelsonoldsnapshot

  - name: KeelsonOldSnapshot is quiet for one that is let go
    interval: 1m
    input_series:
      - series: 'keelson_database_oldest_snapshot_seconds'
        values: 0+60x12 0x20
    alert_rule_test:
      - alertname: KeelsonOldSnapshot
        eval_time: 20m
        exp_alerts: []

  - name: KeelsonLanesOverdue fires while no worker takes a lane, and stops when one does
    interval: 1m
    input_series:
      - series: 'keelson_lanes_overdue_seconds'
        values: 0+60x10 0x10
    alert_rule_test:
      - alertname: KeelsonLanesOverdue
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "A live blueprint's lane has waited over a minute for a worker."
              runbook: docs/runbook.md#keelsonlanesoverdue
      - alertname: KeelsonLanesOverdue
        eval_time: 12m
        exp_alerts: []

  - name: KeelsonResourceDrifted fires at once, and only once if it is both scraped and pushed
    interval: 1m
    input_series:
      - series: 'keelson_resource_drifted{blueprint="default/shop", resource="db", kind="postgres.database"}'
        values: 0 0 1 0
      - series: 'keelson_resource_drifted{blueprint="default/shop", resource="db", kind="postgres.database", job="live"}'
        values: 0 0 1 0
    alert_rule_test:
      - alertname: KeelsonResourceDrifted
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warning, blueprint: default/shop, resource: db, kind: postgres.database}
            exp_annotations:
              summary: "db in default/shop was changed outside Keelson."
              runbook: docs/runbook.md#keelsonresourcedrifted
      - alertname: KeelsonResourceDrifted
        eval_time: 3m
        exp_alerts: []
