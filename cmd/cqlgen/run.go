package main

import (
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	_ "github.com/cqlgen/cqlgen/goruntime/connector/all" // The help of the flags lists them.
	"github.com/cqlgen/cqlgen/goruntime/flags"
	"github.com/cqlgen/cqlgen/internal/launch"
)

// runFlag is one that a generated program takes. It adds itself to the program's arguments, and only the
// program judges its value.
type runFlag struct {
	*cli.GenericFlag
	entry *flags.Flag
}

func (f runFlag) String() string { return f.entry.Synopsis() + "\t" + f.Usage }

func (f runFlag) TakesValue() bool { return f.entry.Value != "" }

type forwarded struct {
	entry *flags.Flag
	args  *[]string
}

func (f forwarded) Set(value string) error {
	if f.entry.Short != "" && value == "" {
		// The parser copies a flag's text, which is empty here, to its other name.
		return nil
	}
	if !f.IsBoolFlag() {
		*f.args = append(*f.args, f.entry.String(), value)
		return nil
	}
	isSet, err := strconv.ParseBool(value)
	if *f.args = slices.DeleteFunc(*f.args, func(arg string) bool { return arg == f.entry.String() }); isSet {
		*f.args = append(*f.args, f.entry.String())
	}
	return err
}

func (f forwarded) IsBoolFlag() bool { return f.entry.Value == "" }

func (forwarded) String() string { return "" }

func newRunFlag(entry *flags.Flag, args *[]string) cli.Flag {
	return runFlag{&cli.GenericFlag{Name: entry.Name, Aliases: strings.Fields(entry.Short), Usage: entry.Description(), Hidden: entry.Help == "", Value: forwarded{entry, args}}, entry}
}

// withRunFlags adds the run flags to a command's own. They collect in args.
func withRunFlags(args *[]string, isSubmission bool, own ...cli.Flag) []cli.Flag {
	for _, entry := range flags.All {
		if entry != flags.Help && (isSubmission || !entry.IsForCluster) {
			own = append(own, newRunFlag(entry, args))
		}
	}
	return own
}

func runCommand() *cli.Command {
	var args []string
	return &cli.Command{
		Name:      "run",
		Usage:     "build a query and run it on this machine",
		UsageText: "cqlgen run [--target=go|storm] FILE [run flags]",
		Description: `Builds are kept in the user's cache folder, or in CQLGEN_CACHE. The go target needs Go.
The storm target needs a JDK and Maven, and heeds CQLGEN_STORM_VERSION and CQLGEN_JAVA_OPTS.

  cqlgen run billing.cql --input calls=calls.csv --output bills=bills.csv
  tail -n +1 -f calls.csv | cqlgen run billing.cql`,
		Flags:  withRunFlags(&args, false, targetFlag(launch.Go), languageFlag()),
		Action: func(c *cli.Context) error { return run(c, args) },
	}
}

func run(c *cli.Context, args []string) error {
	path, err := onlyFile(c)
	if err != nil {
		return err
	}
	if path == standardInput && mayReadStandardInput(args) {
		return usagef(c, "the query and its events cannot both come from standard input; give --input NAME=FILE")
	}
	g, err := compile(c, path, c.String("target"))
	if err != nil {
		return err
	}
	launcher, err := chosenLauncher(c)
	if err != nil {
		return err
	}
	return exitAs(c, func(ctx context.Context) (int, error) { return launcher.Run(ctx, g, args) })
}

func chosenLauncher(c *cli.Context) (*launch.Launcher, error) {
	return launch.New(c.String("target"), os.Stderr)
}

// exitAs runs a program that a signal can stop, and ends the command with its exit status.
func exitAs(c *cli.Context, program func(context.Context) (status int, err error)) error {
	ctx, stop := interruptible(c.Context)
	defer stop()
	status, err := program(ctx)
	if err != nil {
		return causeOf(ctx, err)
	}
	return exitStatus(status)
}

func mayReadStandardInput(args []string) bool {
	for i, arg := range args {
		if i > 0 && args[i-1] == flags.Input.String() && strings.HasSuffix(arg, "="+standardInput) {
			return true
		}
	}
	return !slices.Contains(args, flags.Input.String())
}
