package analyzer

// Functions returns the names of CQL's functions and aggregates, in alphabetical order.
func Functions() []string { return functionNames() }
