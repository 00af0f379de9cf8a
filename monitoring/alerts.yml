# Prometheus alert rules for Ringway. They expect scrape jobs whose names begin with "ringway", and
# one job for each installation. Tune the thresholds to your traffic; see docs/monitoring.md.
groups:
  - name: ringway-processes
    rules:
      - alert: RingwayDown
        expr: up{job=~"ringway.*"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."
      - alert: RingwayNotReady
        expr: ringway_ready == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is not ready. Its /health/ready says why."
      - alert: RingwayFewFilesLeft
        expr: ringway_process_open_fds / ringway_process_max_fds > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is near its limit on open files. Raise it."

  - name: ringway-rings
    rules:
      - alert: RingwayServerDown
        expr: min by (job, pool, server) (ringway_server_up) == 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "A router cannot use {{ $labels.server }} of {{ $labels.pool }}."
      - alert: RingwayServerFailedOver
        expr: max by (job, pool, server) (ringway_server_failed_over) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.server }} of {{ $labels.pool }} is out. Start it, or remove it."
      - alert: RingwayServerHasOldData
        expr: max by (job, pool, server) (ringway_server_old_data) == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.server }} of {{ $labels.pool }} waits for 'ringway ring accept' or 'wipe'."
      - alert: RingwayCoordinatorDown
        expr: min by (job, pool) (ringway_ring_coordinator_up) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A router of {{ $labels.pool }} cannot reach ZooKeeper."
      - alert: RingwayNoLeader
        expr: max by (job, pool) (ringway_ring_leader) == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "No router leads {{ $labels.pool }}, so no server would be failed over."
      - alert: RingwayChangeBlocked
        expr: max by (job, pool) (ringway_ring_change_blocked) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A change of {{ $labels.pool }} is held up. 'ringway ring status' says why."

  - name: ringway-traffic
    rules:
      - alert: RingwayRequestsFail
        expr: |
          sum by (job, pool) (rate(ringway_router_forward_errors_total[5m]))
            / sum by (job, pool) (rate(ringway_router_requests_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Over 1% of the requests to {{ $labels.pool }} get no reply from a server."
      - alert: RingwaySlow
        expr: |
          histogram_quantile(0.99, sum by (job, pool, le) (rate(ringway_router_latency_seconds_bucket[5m]))) > 0.025
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The slowest 1% of the requests to {{ $labels.pool }} take over 25 ms."
      - record: pool:ringway_router_reads:rate5m
        expr: sum by (job, pool) (rate(ringway_router_hits_total[5m]) + rate(ringway_router_misses_total[5m]))
      - record: pool:ringway_router_hits_per_read:ratio_rate5m
        expr: sum by (job, pool) (rate(ringway_router_hits_total[5m])) / pool:ringway_router_reads:rate5m
      - alert: RingwayHitRateFell
        expr: |
          pool:ringway_router_hits_per_read:ratio_rate5m
            < pool:ringway_router_hits_per_read:ratio_rate5m offset 1h - 0.2
          and pool:ringway_router_reads:rate5m > 10
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The hit rate of {{ $labels.pool }} is over 20 points below that of an hour ago."
      # A full cache is as it should be, but a full store loses or refuses data.
      - alert: RingwayStoreNearlyFull
        expr: |
          max by (job, pool, server) (ringway_server_memory_used_bytes / ringway_server_memory_limit_bytes) > 0.9
          and on (job, pool) ringway_ring_is_store == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.server }} of the store {{ $labels.pool }} is over 90% full. Add a server."

  - name: ringway-balancers
    rules:
      - alert: RingwayBackendDown
        expr: min by (job, balancer, group, backend) (ringway_backend_up + ringway_backend_draining) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.backend }} of {{ $labels.group }} is down."
      - alert: RingwayNoBackendUp
        expr: max without (backend) (ringway_backend_up) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} has no healthy backend in {{ $labels.group }}."

  - name: ringway-queues
    rules:
      - alert: RingwayBrokerDown
        expr: ringway_broker_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "The broker does not answer {{ $labels.instance }}."
      - alert: RingwayQueueBehind
        expr: max by (job, queue) (ringway_queue_oldest_message_age_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Messages in {{ $labels.queue }} wait over five minutes. Check its consumers."
      - alert: RingwayDeadLetters
        expr: max by (job, queue) (ringway_queue_dead_letters) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.queue }} has dead letters. See 'ringway queue dead'."
