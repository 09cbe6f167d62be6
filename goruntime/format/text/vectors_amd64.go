package text

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPCLMULQDQ && cpu.X86.HasPOPCNT

// integersByVectors returns nil if the processor has no such kernel.
func integersByVectors() func(*column) int {
	if !usesVectors() {
		return nil
	}
	return func(c *column) int { return fillIntegersByVectors(&c.cells) }
}

// fillIntegersByVectors is [fillIntegers] for values of four or eight bytes.
//
//go:noescape
func fillIntegersByVectors(c *cells) int
