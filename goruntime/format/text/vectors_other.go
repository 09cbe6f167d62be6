//go:build !amd64 && !arm64

package text

const hasVectors = false

var findRowsByVectors = findRows

func followLinks(_ *walk, _, from *place) *place { return from }

func integersByVectors() func(*column) int { return nil }
