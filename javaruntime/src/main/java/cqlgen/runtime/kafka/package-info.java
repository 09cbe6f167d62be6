/** Reads and writes the messages of Kafka topics. It agrees with the Go package goruntime/kafka. */
package cqlgen.runtime.kafka;
