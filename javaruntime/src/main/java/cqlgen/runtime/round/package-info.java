/** Keeps the one-thread order across tasks: the clock, rounds, stamps and their wire form. */
package cqlgen.runtime.round;
