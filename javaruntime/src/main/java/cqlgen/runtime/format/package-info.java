/**
 * Turns bytes into rows and rows into bytes: CSV and JSON, plain or gzip.
 *
 * <p>This is the twin of the Go package goruntime/format. The vectors in testdata/vectors pin both
 * to the same rows and the same messages.
 */
package cqlgen.runtime.format;
