// Package javaruntime carries the sources of the bolt library that generated Java runs on.
package javaruntime

import "embed"

// Files holds the library's pom.xml and src/main.
//
//go:embed pom.xml src/main
var Files embed.FS
