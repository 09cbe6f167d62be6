package checked

// Pattern is a pattern or a sequence.
type Pattern struct{}
