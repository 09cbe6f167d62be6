package cqlgen.runtime.recovery;

import java.io.Serializable;

/**
 * An operator that has state.
 *
 * @param into the stream that its query writes
 * @param clock the component that cuts its rounds, or null for one in a checkpoint
 */
public record Stateful(String id, String into, String fingerprint, String clock)
    implements Serializable {}
