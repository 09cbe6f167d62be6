/** The operators, as plain classes that know nothing of Storm. */
package cqlgen.runtime.operator;
