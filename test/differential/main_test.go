package differential

import (
	"os"
	"testing"
)

// TestMain has Go programs cut their small inputs into many blocks and rounds, as they do large ones.
func TestMain(m *testing.M) {
	if err := os.Setenv("CQLGEN_GO_GRAIN", "200"); err != nil {
		panic(err)
	}
	m.Run()
}
