# For `promtool test rules`. Each case has a series that must raise its alert and one that must not.
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - name: processes
    interval: 1m
    input_series:
      - {series: 'up{job="ringway", instance="a"}', values: 0x20}
      - {series: 'up{job="ringway", instance="restarts"}', values: 1x13 0 0 1x5}
      - {series: 'up{job="other", instance="c"}', values: 0x20}
      - {series: 'ringway_ready{instance="a"}', values: 0x20}
      - {series: 'ringway_ready{instance="b"}', values: 1x20}
      - {series: 'ringway_process_open_fds{instance="a"}', values: 900x20}
      - {series: 'ringway_process_max_fds{instance="a"}', values: 1000x20}
      - {series: 'ringway_process_open_fds{instance="b"}', values: 900x20}
      - {series: 'ringway_process_max_fds{instance="b"}', values: 2000x20}
    promql_expr_test:
      - expr: &firing count by (alertname, instance, pool, server, backend, queue) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples:
          - {labels: '{alertname="RingwayDown", instance="a"}', value: 1}
          - {labels: '{alertname="RingwayNotReady", instance="a"}', value: 1}
          - {labels: '{alertname="RingwayFewFilesLeft", instance="a"}', value: 1}

  - name: rings, as two routers see them
    interval: 1m
    input_series:
      - {series: 'ringway_server_up{instance="a", pool="p", server="cut-off"}', values: 0x20}
      - {series: 'ringway_server_up{instance="b", pool="p", server="cut-off"}', values: 1x20}
      - {series: 'ringway_server_up{instance="a", pool="p", server="well"}', values: 1x20}
      - {series: 'ringway_server_failed_over{instance="a", pool="p", server="out"}', values: 1x20}
      - {series: 'ringway_server_failed_over{instance="b", pool="p", server="out"}', values: 1x20}
      - {series: 'ringway_server_failed_over{instance="a", pool="p", server="well"}', values: 0x20}
      - {series: 'ringway_server_old_data{instance="a", pool="p", server="old"}', values: 1x20}
      - {series: 'ringway_server_old_data{instance="a", pool="p", server="well"}', values: 0x20}
      - {series: 'ringway_ring_coordinator_up{instance="a", pool="p"}', values: 1x20}
      - {series: 'ringway_ring_coordinator_up{instance="a", pool="q"}', values: 0x20}
      - {series: 'ringway_ring_leader{instance="a", pool="p"}', values: 0x20}
      - {series: 'ringway_ring_leader{instance="b", pool="p"}', values: 1x20}
      - {series: 'ringway_ring_leader{instance="a", pool="q"}', values: 0x20}
      - {series: 'ringway_ring_change_blocked{instance="a", pool="p"}', values: 0x10 1x10}
      - {series: 'ringway_ring_change_blocked{instance="a", pool="q"}', values: 1x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - {labels: '{alertname="RingwayServerDown", pool="p", server="cut-off"}', value: 1}
          - {labels: '{alertname="RingwayServerFailedOver", pool="p", server="out"}', value: 1}
          - {labels: '{alertname="RingwayServerHasOldData", pool="p", server="old"}', value: 1}
          - {labels: '{alertname="RingwayCoordinatorDown", pool="q"}', value: 1}
          - {labels: '{alertname="RingwayNoLeader", pool="q"}', value: 1}
          - {labels: '{alertname="RingwayChangeBlocked", pool="q"}', value: 1}

  - name: traffic
    interval: 1m
    input_series:
      - {series: 'ringway_router_requests_total{pool="bad"}', values: 0+1000x90}
      - {series: 'ringway_router_forward_errors_total{pool="bad"}', values: 0+20x90}
      - {series: 'ringway_router_requests_total{pool="good"}', values: 0+1000x90}
      - {series: 'ringway_router_forward_errors_total{pool="good"}', values: 0+5x90}
      - {series: 'ringway_router_latency_seconds_bucket{pool="bad", le="0.025"}', values: 0+950x90}
      - {series: 'ringway_router_latency_seconds_bucket{pool="bad", le="0.05"}', values: 0+1000x90}
      - {series: 'ringway_router_latency_seconds_bucket{pool="bad", le="+Inf"}', values: 0+1000x90}
      - {series: 'ringway_router_latency_seconds_bucket{pool="good", le="0.025"}', values: 0+995x90}
      - {series: 'ringway_router_latency_seconds_bucket{pool="good", le="+Inf"}', values: 0+1000x90}
      - {series: 'ringway_router_hits_total{pool="bad"}', values: 0+900x60 54500+500x30}
      - {series: 'ringway_router_misses_total{pool="bad"}', values: 0+100x60 6500+500x30}
      - {series: 'ringway_router_hits_total{pool="good"}', values: 0+500x90}
      - {series: 'ringway_router_misses_total{pool="good"}', values: 0+500x90}
      - {series: 'ringway_router_hits_total{pool="idle"}', values: 0+9x60 540x30}
      - {series: 'ringway_router_misses_total{pool="idle"}', values: 0+1x90}
      - {series: 'ringway_ring_is_store{pool="bad"}', values: 1x90}
      - {series: 'ringway_ring_is_store{pool="good"}', values: 0x90}
      - {series: 'ringway_server_memory_used_bytes{pool="bad", server="s"}', values: 95x90}
      - {series: 'ringway_server_memory_limit_bytes{pool="bad", server="s"}', values: 100x90}
      - {series: 'ringway_server_memory_used_bytes{pool="good", server="s"}', values: 100x90}
      - {series: 'ringway_server_memory_limit_bytes{pool="good", server="s"}', values: 100x90}
    promql_expr_test:
      - expr: *firing
        eval_time: 80m
        exp_samples:
          - {labels: '{alertname="RingwayRequestsFail", pool="bad"}', value: 1}
          - {labels: '{alertname="RingwaySlow", pool="bad"}', value: 1}
          - {labels: '{alertname="RingwayHitRateFell", pool="bad"}', value: 1}
          - {labels: '{alertname="RingwayStoreNearlyFull", pool="bad", server="s"}', value: 1}

  - name: balancers and queues
    interval: 1m
    input_series:
      - {series: 'ringway_backend_up{instance="a", group="web", backend="down"}', values: 0x20}
      - {series: 'ringway_backend_draining{instance="a", group="web", backend="down"}', values: 0x20}
      - {series: 'ringway_backend_up{instance="a", group="web", backend="drains"}', values: 0x20}
      - {series: 'ringway_backend_draining{instance="a", group="web", backend="drains"}', values: 1x20}
      - {series: 'ringway_backend_up{instance="b", group="web", backend="down"}', values: 0x20}
      - {series: 'ringway_backend_up{instance="b", group="web", backend="well"}', values: 1x20}
      - {series: 'ringway_broker_up{instance="a"}', values: 0x20}
      - {series: 'ringway_broker_up{instance="b"}', values: 1x20}
      - {series: 'ringway_queue_oldest_message_age_seconds{queue="stuck"}', values: 0+60x20}
      - {series: 'ringway_queue_oldest_message_age_seconds{queue="busy"}', values: 20x20}
      - {series: 'ringway_queue_dead_letters{queue="stuck"}', values: 1x20}
      - {series: 'ringway_queue_dead_letters{queue="busy"}', values: 0x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - {labels: '{alertname="RingwayBackendDown", backend="down"}', value: 1}
          - {labels: '{alertname="RingwayNoBackendUp", instance="a"}', value: 1}
          - {labels: '{alertname="RingwayBrokerDown", instance="a"}', value: 1}
          - {labels: '{alertname="RingwayQueueBehind", queue="stuck"}', value: 1}
          - {labels: '{alertname="RingwayDeadLetters", queue="stuck"}', value: 1}
