// Package connectortest runs whole programs of both targets against PostgreSQL and Kafka. It has
// only tests.
package connectortest
