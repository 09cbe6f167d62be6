package checked

import "strings"

// Fold returns the form in which names are compared.
func Fold(name string) string { return strings.ToLower(strings.ToUpper(name)) }
