rest_uri: http://127.0.0.1:8888/cep
state_file: /srv/cep/rules.json
ring_buffer_size: 2048
sources:
  - name: old
    class: net.redborder.cep.sources.kafka.KafkaSource
    properties:
      zk_connect: keeper:2181
  - name: edge
    class: net.redborder.cep.sources.kafka.KafkaSource
    properties: {kafka_brokers: [north, "south:9093"]}
sinks:
  - name: out
    class: net.redborder.cep.sinks.kafka.KafkaSink
    properties:
      kafka_brokers: "one:9092, two:9092"
  - name: log
    class: net.redborder.cep.sinks.syslog.SyslogSink
parsers:
  json: net.redborder.cep.sources.parsers.JsonParser
streams:
  net.flows:
    source: old
    parser: json
    attributes: &common
      src: str
      bytes: integer
      tags: object
      bytes: long
  probes:
    source: edge
    attributes:
      up: bool
      <<: *common
      src: float
  posted: {source: http, attributes: {load: double}}
