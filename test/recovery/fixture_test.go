//go:build unix

package recovery

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var newFixtures = flag.String("fixtures", "", "add the fixtures that are missing from this `folder` of testdata, such as format2")

// fixtureKinds has for each name of a fixture its query, and the parallelism before and after the kill.
var fixtureKinds = map[string]struct{ query, before, after string }{
	"cql":            {"every.cql", "2", "1"},
	"siddhi":         {"every.siddhi", "2", "1"},
	"choices-cql":    {"choices.cql", "3", "2"},
	"meanings-cql":   {"meanings.cql", "3", "2"},
	"joins-sql":      {"joins.sql", "2", "3"},
	"matches-sql":    {"matches.sql", "2", "3"},
	"unsliced-cql":   {"unsliced.cql", "2", "3"},
	"updates-sql":    {"updates.sql", "2", "3"},
	"windows-sql":    {"windows.sql", "2", "3"},
	"choices-siddhi": {"choices.siddhi", "2", "3"},
	"stowed-siddhi":  {"stowed.siddhi", "2", "3"},
	"large-cql":      {"large.cql", "3", "2"},
	"entries-sql":    {"entries.sql", "1", "2"},
}

// A fixture is the folder of a job that was killed: testdata/formatN/TARGET-NAME. It was run with
// usualFlags, and its folder unbroken has what a run without a crash wrote and said.
// None may ever be changed or removed, since users have checkpoints like it.
func TestFixtures(t *testing.T) {
	skipIfShort(t)
	for _, target := range targets {
		t.Run(target, func(t *testing.T) {
			var scenarios []scenario
			for _, fixture := range fixturesOf(t, target) {
				scenarios = append(scenarios, scenario{strings.TrimPrefix(fixture, "testdata/"), func(j *job) { j.resumeFixture(fixture) }})
			}
			playAll(t, target, scenarios)
		})
	}
}

func fixturesOf(t *testing.T, target string) []string {
	fixtures, err := filepath.Glob("testdata/format*/" + target + "-*")
	if must(t, err); len(fixtures) == 0 {
		t.Fatal("there are no fixtures")
	}
	return fixtures
}

// lateCalls changes the rows of the RANGE windows that were still open for a late call after a fixture's
// checkpoint. The release that wrote format 1 left such calls out.
var (
	lastLateCalls = []string{
		"top,c2,75.46,17", "top,c2,80.86,18", "top,c3,67.82,13", "top,c3,74.56,14",
		"day,c10,22,", "day,c10,23,", "day,c2,25,", "day,c2,26,", "day,c3,37,", "day,c3,38,",
	}
	lateCalls = map[string][]string{
		"testdata/format1/go-cql":    slices.Concat(lastLateCalls, []string{"day,c6,22,", "day,c6,23,"}),
		"testdata/format1/storm-cql": lastLateCalls,
	}
)

// upgrades are the changelog's steps for a query that is now refused.
var upgrades = strings.NewReplacer("lefts l JOIN rights [", "lefts [ROWS 1] l JOIN rights [")

// The release that wrote format 1 padded each event of an outer join at once. After a fixture's checkpoint
// padded rows now come later, and so many not at all, since a partner follows.
var (
	paddedRow    = regexp.MustCompile(`(?m)^(outer join,.*,|firm outer,(,.*|.*,("")?))\n`)
	resultCount  = regexp.MustCompile(`(?m)^results +- +(\d+)`)
	matchedLater = map[string]int{
		"testdata/format1/go-cql": 0, "testdata/format1/storm-cql": 0, "testdata/format1/go-choices-cql": 4, "testdata/format1/storm-choices-cql": 2,
	}
)

// withoutPadding takes the padded rows out of both runs' files, once it has seen that none has come twice.
func (r result) withoutPadding(unbroken result, matched int) (wanted result) {
	const file = "out/results.csv"
	left := paddedRow.FindAllString(unbroken.read(file), -1)
	for _, row := range paddedRow.FindAllString(r.read(file), -1) {
		at := slices.Index(left, row)
		if at < 0 {
			r.failf("the padded row %q is new, or has come twice", row)
		}
		left = slices.Delete(left, at, at+1)
	}
	if len(left) != matched {
		r.failf("the padded rows %q are missing, want %d", left, matched)
	}
	for _, run := range []result{r, unbroken} {
		run.edit(file, func(rows string) string { return paddedRow.ReplaceAllString(rows, "") })
	}
	count := resultCount.FindStringSubmatch(unbroken.messages)
	written, err := strconv.Atoi(count[1])
	must(r.t, err)
	unbroken.messages = strings.Replace(unbroken.messages, count[0], strings.TrimSuffix(count[0], count[1])+strconv.Itoa(written-matched), 1)
	return unbroken
}

func (j *job) resumeFixture(fixture string) {
	must(j.t, os.CopyFS(j.dir, os.DirFS(fixture)))
	j.query, j.flags = j.list("query.*")[0], usualFlags
	j.edit(j.query, upgrades.Replace)
	model := &job{t: j.t, dir: j.path("unbroken")}
	model.edit("out/results.csv", strings.NewReplacer(lateCalls[fixture]...).Replace)
	unbroken := model.result(0, model.read("messages"))
	kind := fixtureKinds[strings.TrimPrefix(filepath.Base(fixture), j.target+"-")]
	resumed := j.run("--parallelism", kind.after)
	if matched, padsLater := matchedLater[fixture]; padsLater {
		unbroken = resumed.withoutPadding(unbroken, matched)
	}
	resumed.equals(unbroken).resumed(unbroken).lacks("dropped", "damaged", "starts with")
}

func TestMakeFixtures(t *testing.T) {
	if *newFixtures == "" {
		t.Skip("runs only with -fixtures")
	}
	for _, target := range targets {
		for name, kind := range fixtureKinds {
			fixture := filepath.Join("testdata", *newFixtures, target+"-"+name)
			if _, err := os.Stat(fixture); err != nil {
				t.Run(filepath.Base(fixture), func(t *testing.T) { makeFixture(newJob(t, target), kind.query, kind.before, fixture) })
			}
		}
	}
}

func makeFixture(j *job, query, parallelism, fixture string) {
	// A checkpoint holds the paths of its outputs, which should tell nothing of this machine.
	const neutral = "/tmp/cqlgen-fixture"
	must(j.t, os.CopyFS(neutral, os.DirFS(j.dir)))
	defer func() { must(j.t, os.RemoveAll(neutral)) }()
	j.dir = neutral
	unbroken := j.load(query, newEvents(300), plain).unbroken()
	must(j.t, os.CopyFS(j.path("unbroken/out"), os.DirFS(unbroken.path("out"))))
	j.write("unbroken/messages", unbroken.messages[summaryStart.FindStringIndex(unbroken.messages)[0]:])
	newest := j.crashEarly("--parallelism", parallelism).newest()
	for _, name := range j.list("state/*") {
		if name != newest && !slices.Contains(j.entries(), name) {
			must(j.t, os.Remove(j.path(name)))
		}
	}
	must(j.t, os.CopyFS(fixture, os.DirFS(neutral)))
}
