package cqlgen.runtime.format;

import java.io.Serializable;

/**
 * How to read an input.
 *
 * @param name what messages call the input
 * @param live whether it is a pipe, whose first records must not wait for a header that may never
 *     come
 * @param timeField the field for {@link Chunk#time}, or null. It need not be an attribute. A CSV
 *     file must have it, unless it is {@code _time}
 * @param unused marks the attributes that are checked, but read as null. It may be null
 */
public record ReadOptions(String name, boolean live, String timeField, boolean[] unused)
    implements Serializable {}
