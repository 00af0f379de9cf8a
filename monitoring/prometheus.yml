# Scrapes a `ringway up` on this machine. List the admin port of each process under `targets`.
global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: ringway
    static_configs:
      - targets: ["127.0.0.1:7070"]
