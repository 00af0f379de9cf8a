# Has each kind of mapping that a ringway.yaml can have, and each key that takes one of some words.
nodes:
  one: {listen: 1, eviction: lru, tls: {certificate: own.pem}}
pools:
  main:
    backend: ringway
    resp_listen: 2
    distribution: ring
    hash: md5
    data: cache
    servers: [{address: one}]
    tls: {certificate: own.pem}
    server_tls: {ca: own.pem}
    handover_tls: {certificate: own.pem}
backends:
  web: {servers: [{address: 192.0.2.1}], check: {path: /}}
edge:
  tls_listen: 3
  certificates: [{certificate: own.pem}]
  cache: {name: all}
  routes: [{backends: web, cache: {name: route}}]
  parents: {servers: ["https://192.0.2.2"], server_tls: {ca: own.pem}}
  forward_proxy: {listen: 4, allow: [a.test], cache: {name: out}, server_tls: {ca: own.pem}}
dns:
  listen: 5
  rate_limit: {slip: 1}
  zones:
    a.test:
      name_servers: [{name: ns.a.test, addresses: [192.0.2.53]}]
      names: {a.test: {backends: web}}
l4: {mode: nat, vip: "192.0.2.100:80", backends: web, protocol: tcp}
broker: {listen: 6}
