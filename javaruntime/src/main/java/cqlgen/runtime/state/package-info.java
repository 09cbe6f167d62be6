/** The bytes in which state is saved, and in which messages pass between workers. */
package cqlgen.runtime.state;
