package cqlgen.runtime.operator.window;

import cqlgen.runtime.format.Schema;
import cqlgen.runtime.operator.Expression;

/**
 * The rows that come to one input of a window.
 *
 * @param split the key by which tasks share them out
 */
public record Inflow<T>(Schema<T> schema, Expression<T, ?> split) {}
