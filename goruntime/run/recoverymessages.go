package run

import (
	"fmt"
	"strings"
)

// This file words what a run says about checkpoints. The Java runtime mirrors it.

func outputOverState(what, where string) error {
	return usagef("writing %s to %s would destroy the run's checkpoints; choose another place", what, where)
}

func goingOn(path string) string { return "going on from " + path }

func cannotReplay(input string) string {
	return "the input " + input + " is a pipe and cannot be replayed: what it delivers after the last checkpoint is lost in a crash"
}

func startingOver(file string) string {
	return file + " has gained records that belong before the checkpoint, so the run starts over"
}

func cannotStartOver(file string) string {
	return file + " has gained records that belong before the checkpoint, and they may be late; only a run from files to files can start over by itself"
}

func cannotGoBack(damage error, path string) string {
	return damage.Error() + ", so " + path + " cannot go back to before the end of its inputs"
}

func startsEmpty(stream string) string {
	return "the state of " + stream + " starts empty, as --reset-state asks"
}

func operatorDropped(stream, id string) string {
	return "the saved state of " + stream + " is dropped, since the program no longer has its operator " + id
}

func inputDropped(input string, waiting int64) string {
	text := "the saved state of " + input + " is dropped, since the program no longer has that input"
	if waiting > 0 {
		text += "; it held " + counted(waiting, "waiting event")
	}
	return text
}

func newHeader(stream, file string) string {
	return "the columns of " + stream + " have changed, so " + file + " has a new header after its old rows"
}

func outputMoved(stream, old, file string) string {
	return stream + " was written to " + old + " before; " + file + " starts with the rows after the checkpoint"
}

func unreadableCheckpoint(path string) error {
	return fmt.Errorf("%s has the right checksum, but does not hold what this program saves; remove it to go on from the checkpoint before it", path)
}

func queriesChanged(streams, ids []string) error {
	operators := "operator "
	if len(ids) > 1 {
		operators = "operators "
	}
	operators += listed(ids)
	remedy := "--reset-state " + strings.Join(streams, " --reset-state ")
	if len(streams) == 1 {
		return fmt.Errorf("the query of %s has changed since the checkpoint (%s), so its saved state no longer fits; add %s to start it empty",
			streams[0], operators, remedy)
	}
	return fmt.Errorf("the queries of %s have changed since the checkpoint (%s), so their saved state no longer fits; add %s to start them empty",
		listed(streams), operators, remedy)
}

func listed(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}

func inputReplaced(file, input string) error {
	return fmt.Errorf("the input %s has been replaced or cut short since the checkpoint; put it back, or add --reset-state %s to read it from its start", file, input)
}

func otherSource(input string) error {
	return fmt.Errorf("the input %s was read from a different kind of source or another topic at the checkpoint; add --reset-state %[1]s to read it from its start", input)
}

func otherFormat(input string) error {
	return fmt.Errorf("the input %s was read in another format at the checkpoint; add --reset-state %[1]s to read it from its start", input)
}

func otherEncoding(input, encoding string) error {
	return fmt.Errorf("the input %s was read as %s at the checkpoint; give --encoding %[1]s=%[2]s to go on, or add --reset-state %[1]s to read it from its start",
		input, encoding)
}

func stillGuessed(file string) string {
	return file + " is still read as Windows-1252 where it is not UTF-8, as it was before the checkpoint"
}

func declarationChanged(input string, waiting int64) error {
	return fmt.Errorf("the declaration of %s has changed, and the checkpoint holds %s of it; put it back, or add --reset-state %[1]s to read it from its start",
		input, counted(waiting, "waiting event"))
}

func offsetGone(cause error, input string) error {
	return fmt.Errorf("%w; add --reset-state %s to go on without those events", cause, input)
}

func outputChanged(file, stream string) error {
	return fmt.Errorf("the output %s has been changed or cut short since the checkpoint; put it back, or write %s to another file", file, stream)
}

func tableLacking(stream string) error {
	return fmt.Errorf("the checkpoint has no table of %s, since its run wrote the changes or nothing; "+
		"add --emit %[1]s=changes to go on, or --reset-state %[1]s to start it empty", stream)
}

func changesLacking(stream string) error {
	return fmt.Errorf("the changes of %s before the checkpoint were not written, since its run kept the final table; "+
		"write it to a file with --emit %[1]s=final to go on, or add --reset-state %[1]s to start it empty", stream)
}

func tableChanged(stream string) error {
	return fmt.Errorf("the query of %s has changed since the checkpoint, so its saved table no longer fits; add --reset-state %[1]s to start it empty", stream)
}

func tableDropped(stream string) string {
	return "the saved table of " + stream + " is dropped, since this run does not write it"
}
