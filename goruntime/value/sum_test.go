package value

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cqlgen/cqlgen/goruntime/state"
)

func TestSliceSumIntAgreesWithSumInt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	values := []Null[int64]{{}, Some[int64](0), Some[int64](1), Some[int64](-1), Some[int64](math.MaxInt64), Some[int64](math.MinInt64)}
	for range 2000 {
		var want SumInt
		var merged SliceSumInt
		for range random.IntN(4) {
			var slice, restored SliceSumInt
			var wide SumInt
			for range random.IntN(4) {
				x := values[random.IntN(len(values))]
				slice.Add(x)
				wide.Add(x)
				want.Add(x)
			}
			var saved state.Writer
			Transfer(state.Codec{W: &saved}, []any{&slice, &wide}[random.IntN(2)])
			Transfer(state.Codec{R: state.NewReader(saved.Buffer)}, &restored)
			merged.Merge(&restored)
		}
		var overflow, wantOverflow Overflow
		if got := merged.Result(&overflow); got != want.Result(&wantOverflow) || overflow != wantOverflow {
			t.Fatalf("the sum is %v with the overflow %v, want %v", got, overflow, want)
		}
	}
}
