package cqlgen.runtime.recovery;

import java.io.Serializable;

/**
 * An operator that has state.
 *
 * @param into the stream that its query writes
 */
public record Stateful(String id, String into, String fingerprint) implements Serializable {}
