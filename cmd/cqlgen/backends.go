package main

// A back end registers itself when it is imported.
import (
	_ "github.com/cqlgen/cqlgen/codegen/golang"
	_ "github.com/cqlgen/cqlgen/codegen/storm"
)
