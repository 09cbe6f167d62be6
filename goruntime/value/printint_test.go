package value

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestIntegersArePrintedAsStrconvDoes(t *testing.T) {
	numbers, random := []int64{math.MinInt64, math.MaxInt64}, rand.New(rand.NewPCG(1, 2))
	for _, power := range smallPowers {
		numbers = append(numbers, power-1, power, 1-power, -power)
	}
	for n := range int64(10_000) {
		numbers = append(numbers, n, n*10_000, n*10_000+9999, int64(random.Uint64())>>random.IntN(64))
	}
	for _, n := range numbers {
		if got, want := string(AppendInt([]byte("x"), n)), "x"+strconv.FormatInt(n, 10); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
