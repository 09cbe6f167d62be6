/**
 * Windows that rows enter and leave, and joins of them. A {@code Keeper} turns arrivals and timers
 * into deliveries, and a {@code Selector} turns those into results. The comments of the compiler's
 * package graph give the rules.
 */
package cqlgen.runtime.operator.window;
