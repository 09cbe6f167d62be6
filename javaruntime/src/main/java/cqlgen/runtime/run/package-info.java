/** A run's flags, inputs, outputs, rejects and summary, worded as in the Go runtime. */
package cqlgen.runtime.run;
