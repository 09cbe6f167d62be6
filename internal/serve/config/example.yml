sinks:
  - {name: console, class: net.redborder.cep.sinks.console.ConsoleSink}
streams:
  flows:
    source: http
    attributes: {src: string, dst: string, sensor: string, bytes: long}
