package text

const hasVectors = true

// integersByVectors returns nil, since Go's assembler has no product of integer vectors for arm64.
func integersByVectors() func(*column) int { return nil }
