/** Spouts and bolts, and the launching of a topology here or on a cluster. */
package cqlgen.runtime.storm;
