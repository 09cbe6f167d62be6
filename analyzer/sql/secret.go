package sql

import (
	"regexp"
	"strings"

	"github.com/cqlgen/cqlgen/grammar/ast"
)

var (
	// secretName matches the keys whose values stay out of generated code.
	secretName = regexp.MustCompile(`(?i)password|secret|passphrase|user[._-]?info|keystore\.key|key\.pem|token$`)

	variableReference = regexp.MustCompile(`^\$\{env:[^}]+\}$`)
	notInVariableName = regexp.MustCompile(`[^A-Z0-9]+`)
)

// secret returns what stands for a secret in generated code: a reference to a variable of the environment.
// Text that is none is left out, with a warning that names the variable which takes its place.
func (o *tableOptions) secret(name, text string, at ast.Node) string {
	if text == "" || variableReference.MatchString(text) {
		return text
	}
	variable := notInVariableName.ReplaceAllString(strings.ToUpper("CQLGEN_"+o.table.Name.Text+"_"+name), "_")
	o.binder.Warnf(at.Place(), "the %s of %s stays out of generated code, so a run takes it from the variable %s", name, o.table.Name.Text, variable).
		Hintf("write ${env:NAME} in its place to choose the variable")
	return "${env:" + variable + "}"
}
