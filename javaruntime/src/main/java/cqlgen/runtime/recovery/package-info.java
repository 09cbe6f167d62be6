/** Checkpoints: their files, what of one fits a program, and who takes them and rolls back. */
package cqlgen.runtime.recovery;
