//go:build unix

package recovery

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/internal/launch"
)

func TestScenarios(t *testing.T) {
	skipIfShort(t)
	for _, target := range targets {
		t.Run(target, func(t *testing.T) {
			crashed := newJob(t, target).load("small.cql", newEvents(1500), plain)
			c := crash{crashed.unbroken(), crashed.crashEarly()}
			scenarios := slices.Concat(c.refusals(), []scenario{
				c.damagedNewest("a flipped byte", flipByte),
				c.damagedNewest("a checkpoint cut short", cutShort),
				c.damagedNewest("an empty checkpoint", func(string) string { return "" }),
				{"other parallelism and workers", c.rescaled},
				{"an output goes elsewhere", c.outputMoves},
				{"a finished run is repeated", c.repeated},
				{"a changed output", changedOutput},
				{"outputs are renamed", renamedOutputs},
				{"a file grows", fileGrows},
				{"large state, other tasks and a file that grows", largeStateGrows},
				{"a file that is out of order grows", unsortedFileGrows},
				{"a file grows, and the run cannot start over", cannotStartOver},
				{"a pipe brings more", pipeBringsMore},
				{"the first of two files grows", firstFileGrows},
				{"a file that is out of order, and a crash", unsortedCrash},
				{"a folder gains, grows and loses files", folderChanges},
				{"a folder, and a crash", folderCrash},
				{"a new file after a reset", newInput},
				{"an edit keeps, adds and drops", harmlessEdit},
				{"an edit changes state", harmfulEdit},
				{"retention removes offsets", retentionRemovesOffsets},
				{"a topic gains a partition", topicGainsPartition},
				{"an output topic is shared, and gains a partition", topicIsSharedAndGainsPartitions},
				{"an output topic loses rows", topicLosesRows},
				{"an output topic, a crash and an edit", topicOutlastsEdit},
				{"an output topic, and a file that grows", topicOutlastsGrowth("")},
				{"transactions, and a file that grows", topicOutlastsGrowth("&sink.delivery-guarantee=exactly-once")},
				{"transactions are rehearsed", heldRowsAreRehearsed},
				{"a pipe, a second run and SIGTERM", pipeAndSecondRun},
				{"final tables and partitions, a crash, and a file that grows", finalTableCrash},
				{"final tables and another --emit", anotherEmit},
				{"final tables and SIGTERM", stoppedWithTable},
				{"a full disk for the state", c.fullStateDisk},
			})
			if target == launch.Go || *long {
				scenarios = append(scenarios, []scenario{
					{"a full disk for an output", c.fullOutputDisk},
					{"SIGTERM in mid-file", interrupted},
					{"only the command is killed", commandKilled},
					{"crashes with the same reset", c.resetAndCrash},
					{"standard output", c.standardOutput},
					{"transactions are prompt", heldRowsArePrompt},
				}...)
			}
			playAll(t, target, scenarios)
		})
	}
}

// A crash is a job that was killed in mid-run, for scenarios to copy.
type crash struct {
	unbroken result
	crashed  *job
}

func flipByte(text string) string {
	flipped := []byte(text)
	flipped[len(flipped)/2] ^= 1
	return string(flipped)
}

func cutShort(text string) string { return text[:len(text)/2] }

func (c crash) damagedNewest(name string, damage func(string) string) scenario {
	return scenario{name, func(j *job) {
		both := j.become(c.crashed).checkpoints()
		j.edit(both[1], damage)
		j.run().equals(c.unbroken).resumed(c.unbroken).
			says("notice: "+both[1]+" is damaged, and is passed over for the checkpoint before it\n", "going on from "+both[0])
	}}
}

func (c crash) refusals() []scenario {
	refusal := func(name, message string, spoil func(*job)) scenario {
		return scenario{name, func(j *job) {
			spoil(j.become(c.crashed))
			j.refuses(message)
		}}
	}
	replaced := func(input string) string {
		return "the input in/" + input + " has been replaced or cut short since the checkpoint; " +
			"put it back, or add --reset-state " + input + " to read it from its start"
	}
	newest, target := c.crashed.newest(), c.crashed.target
	return []scenario{
		refusal("all checkpoints are damaged",
			"every checkpoint in state is damaged; restore the folder from a copy, or remove it to start from the beginning",
			func(j *job) {
				j.edit(j.checkpoints()[0], cutShort)
				j.edit(newest, flipByte)
			}),
		refusal("a newer format", newest+" has format 99, which needs a newer cqlgen", func(j *job) {
			j.edit(newest, func(text string) string {
				return "cqlgen checkpoint " + target + " 99" + text[strings.Index(text, "\n"):]
			})
		}),
		refusal("the other back end",
			newest+" was written by the "+target+" back end; run it with --target="+target+", or use another --state-dir",
			func(j *job) { j.target, j.cluster = otherTarget(target), nil }),
		refusal("an input is replaced by one as long", replaced("calls"), func(j *job) {
			j.edit("in/calls", func(text string) string { return strings.Replace(text, ",c1,", ",c2,", 1) })
		}),
		refusal("an input is replaced by one with other columns", replaced("calls"), func(j *job) { j.write("in/calls", "x,y\n1,2\n") }),
		refusal("an input is cut short", replaced("places"), func(j *job) {
			j.edit("in/places", func(text string) string { return text[:strings.Index(text, "\n")+1] })
		}),
		refusal("an input is emptied", replaced("calls"), func(j *job) { j.write("in/calls", "") }),
		refusal("an input has been zipped", replaced("calls"), func(j *job) { j.edit("in/calls", zipped) }),
	}
}

func (c crash) rescaled(j *job) {
	j.become(c.crashed).run("--parallelism", "3", "--workers", "2").equals(c.unbroken).resumed(c.unbroken)
}

func (c crash) repeated(j *job) {
	j.become(c.crashed).run().equals(c.unbroken).resumed(c.unbroken)
	j.extend("out/results.csv", "what a crash might leave")
	if r := j.run().equals(c.unbroken); r.eventsRead() != 0 {
		r.failf("want no event read")
	}
}

func (c crash) outputMoves(j *job) {
	before := j.become(c.crashed).read(gauge)
	must(j.t, os.Remove(j.path(gauge)))
	r := j.run().ends(0, " before; "+gauge+" starts with the rows after the checkpoint\n")
	whole := c.unbroken.read(gauge)
	header, rows, _ := strings.Cut(j.read(gauge), "\n")
	old, isTail := strings.CutSuffix(whole, rows)
	if !isTail || !strings.HasPrefix(before, old) || !strings.HasPrefix(old, header+"\n") || old == header+"\n" {
		r.failf("the two files do not add up to the unbroken run's")
	}
	r.wrote("out/results.csv", c.unbroken.read("out/results.csv"))
}

func (c crash) standardOutput(j *job) {
	j.become(c.crashed).cluster = nil
	j.flags = slices.Concat(timed, fromFiles, rejectFile, []string{"--output", "priced=-", "--output", "results=@/out/results.csv"})
	r := j.run().ends(0).resumed(c.unbroken)
	header, rows, _ := strings.Cut(r.stdout, "\n")
	old, isTail := strings.CutSuffix(c.unbroken.read(gauge), rows)
	if !isTail || !strings.HasPrefix(c.crashed.read(gauge), old) || !strings.HasPrefix(old, header+"\n") {
		r.failf("want a header and the rows after the checkpoint, got\n%.500s", r.stdout)
	}
}
