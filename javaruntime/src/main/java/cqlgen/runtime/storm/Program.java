package cqlgen.runtime.storm;

import org.apache.storm.topology.TopologyBuilder;

/** Wires a topology: a generated class's {@code build}, or code of your own that calls it. */
@FunctionalInterface
public interface Program {
  TopologyBuilder build(Run run);
}
