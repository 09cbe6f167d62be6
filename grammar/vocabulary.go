package grammar

// Keywords returns the keywords of CQL.
func Keywords() []string { return keywords() }
