/**
 * Runs the statements of ON SQL clauses on SQLite and PostgreSQL. It agrees with the Go package
 * goruntime/database.
 */
package cqlgen.runtime.database;
