package engine

import (
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/operator"
)

// Checkpoint has checkpoints hold the state of an operator, whose query writes into a stream. The
// fingerprint stands for what the operator and those upstream of it compute.
func (e *Engine) Checkpoint(clock *operator.Clock, id, into, fingerprint string, state operator.State) {
	o := core.Operator{Clock: clock, ID: id, Into: into, Fingerprint: fingerprint, State: state}
	e.program.Operators = append(e.program.Operators, o)
}
