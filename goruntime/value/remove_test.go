package value

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRemovingLeavesNoResidue(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var floats StdDevFloat
	var ints StdDevInt
	var window []float64
	whole := func(x float64) Null[int64] { return Some(int64(math.Float64bits(x))) }
	for range 2000 {
		x := []float64{0.1, -3.3, 1e9 + 0.7, random.NormFloat64(), math.Ldexp(random.Float64(), random.IntN(2000)-1000)}[random.IntN(5)]
		floats.Add(Some(x))
		ints.Add(whole(x))
		if window = append(window, x); len(window) > 3 {
			floats.Remove(Some(window[0]))
			ints.Remove(whole(window[0]))
			window = window[1:]
		}
		var freshFloats StdDevFloat
		var freshInts StdDevInt
		for _, x := range window {
			freshFloats.Add(Some(x))
			freshInts.Add(whole(x))
		}
		if floats.Result() != freshFloats.Result() || floats.sum.total.rounded() != freshFloats.sum.total.rounded() || ints != freshInts {
			t.Fatalf("over %v, the rolling aggregates differ from fresh ones", window)
		}
	}
}
