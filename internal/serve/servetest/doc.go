// Package servetest drives the built command cqlgen serve as its clients do. It has only tests, which
// need a Unix system. Every request and answer in them is checked against the OpenAPI description.
package servetest
