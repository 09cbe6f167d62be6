//go:build unix

package recovery

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/internal/launch"
)

// unrulyRecords have ties, short, long and NULL keys, numbers that overflow, and in every other stretch of 500 are
// also out of order, late and malformed.
func unrulyRecords(seed uint64, count int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	text.WriteString("k,g,n,ts\n")
	for i := range count {
		key := []string{"", "k", "k", "a key that is too long to be inline "}[random.IntN(4)]
		if key != "" {
			key += fmt.Sprint(random.IntN(9))
		}
		n, ts := random.IntN(9), 1_000_000+i/2*10
		switch unusual := random.IntN(40); {
		case unusual == 0:
			n = math.MaxInt32 / (1 + random.IntN(2))
		case i/500%2 == 1:
		case unusual == 1:
			text.WriteString("no,record\n")
		case unusual < 8:
			ts -= random.IntN(40) * (1 + 80*random.IntN(2))
		}
		fmt.Fprintf(&text, "%s,%d,%d,%d\n", key, random.IntN(3), n, ts)
	}
	return text.String()
}

func TestGoWritesTheSameOnAnyCores(t *testing.T) {
	skipIfShort(t)
	query, err := os.ReadFile("testdata/cores.cql")
	must(t, err)
	j := newJob(t, launch.Go)
	j.write(j.query, string(query))
	j.flags = append([]string{"--output-dir", "@/out", "--output", "ranges=@/out/ranges.csv"}, rejectFile...)
	for seed, input := range []string{"calls", "places", "notes"} {
		j.write("in/"+input, unrulyRecords(uint64(seed), 4000))
		j.flags = append(j.flags, "--input", input+"=@/in/"+input)
	}
	copyOfJob := func(t *testing.T) *job { return newJob(t, launch.Go).become(j) }
	plainly := func(j *job, parallelism, grain string) result {
		cmd := j.command("--parallelism", parallelism)
		cmd.Env = append(cmd.Env, "CQLGEN_GO_GRAIN="+grain)
		return j.launch(cmd).wait()
	}
	alone := plainly(copyOfJob(t), "1", "0").ends(0).says("malformed").says("late").says("overflow")
	for _, c := range [][2]string{{"2", "0"}, {"2", "64"}, {"3", "1000"}, {"7", "300"}} {
		t.Run(fmt.Sprintf("%s with a grain of %s", c[0], c[1]), func(t *testing.T) { plainly(copyOfJob(t), c[0], c[1]).equals(alone) })
	}
	j.crashEarly("--parallelism", "4")
	for _, parallelism := range []string{"1", "2", "5"} {
		t.Run("killed, and then "+parallelism, func(t *testing.T) {
			copyOfJob(t).run("--parallelism", parallelism).equals(alone).resumed(alone)
		})
	}
	t.Run("rehearsed", func(t *testing.T) { copyOfJob(t).run("--parallelism", "3", "--rehearse-recovery").equals(alone) })
}
