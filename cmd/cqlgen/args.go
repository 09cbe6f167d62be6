package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/cqlgen/cqlgen/diag"
)

// normalize puts the command first, then the flags, then the other arguments, because urfave/cli
// stops looking for flags at the first argument.
func normalize(app *cli.App, args []string) ([]string, error) {
	command, args := cutCommand(app, args)
	if command == nil {
		if len(args) > 0 && args[0] == "help" {
			return helpArgs(app, args[1:])
		}
		return flagsFirst("", append(slices.Clone(app.Flags), cli.VersionFlag), args)
	}
	args, err := flagsFirst(command.Name, command.Flags, args)
	return append([]string{command.Name}, args...), err
}

// cutCommand takes out the first argument that is no flag, if it names a command.
func cutCommand(app *cli.App, args []string) (*cli.Command, []string) {
	all := slices.Clone(app.Flags)
	for _, command := range app.Commands {
		all = append(all, command.Flags...)
	}
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		name, inline, isFlag := parseFlag(args[i])
		if !isFlag {
			if command := app.Command(args[i]); command != nil {
				return command, slices.Delete(slices.Clone(args), i, i+1)
			}
			break
		}
		if !inline && takesValue(findFlag(all, name)) {
			i++
		}
	}
	return nil, args
}

func helpArgs(app *cli.App, topics []string) ([]string, error) {
	switch {
	case len(topics) == 0:
		return []string{"--help"}, nil
	case app.Command(topics[0]) == nil:
		return nil, &usageError{message: unknownCommand(app, topics[0])}
	default:
		return []string{topics[0], "--help"}, nil
	}
}

func flagsFirst(command string, known []cli.Flag, args []string) ([]string, error) {
	known = append(slices.Clone(known), cli.HelpFlag)
	var flags, operands []string
	for i := 0; i < len(args); i++ {
		if args[i] == "--" {
			operands = append(operands, args[i+1:]...)
			break
		}
		name, inline, isFlag := parseFlag(args[i])
		flag := findFlag(known, name)
		switch {
		case !isFlag:
			operands = append(operands, args[i])
		case flag == nil:
			return nil, &usageError{command, unknownFlag(name, known)}
		case flag == cli.HelpFlag:
			return []string{"--help"}, nil
		case inline || !takesValue(flag):
			flags = append(flags, args[i])
		case i+1 == len(args):
			return nil, &usageError{command, fmt.Sprintf("--%s needs a value", name)}
		default:
			flags = append(flags, args[i], args[i+1])
			i++
		}
	}
	return slices.Concat(flags, []string{"--"}, operands), nil
}

// parseFlag also reports whether the flag's value is in the same argument.
func parseFlag(arg string) (name string, inline, isFlag bool) {
	if arg == "-" || !strings.HasPrefix(arg, "-") {
		return "", false, false
	}
	name, _, inline = strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
	return name, inline, true
}

func findFlag(flags []cli.Flag, name string) cli.Flag {
	for _, flag := range flags {
		if slices.Contains(flag.Names(), name) {
			return flag
		}
	}
	return nil
}

func takesValue(flag cli.Flag) bool {
	documented, ok := flag.(cli.DocGenerationFlag)
	return ok && documented.TakesValue()
}

func unknownFlag(name string, known []cli.Flag) string {
	var names []string
	for _, flag := range known {
		names = append(names, flag.Names()[0])
	}
	if near := diag.Nearest(name, names); len(near) > 0 {
		return fmt.Sprintf("unknown flag --%s; did you mean --%s?", name, near[0])
	}
	return "unknown flag --" + name
}

func unknownCommand(app *cli.App, name string) string {
	var names []string
	for _, command := range app.Commands {
		names = append(names, command.Name)
	}
	if near := diag.Nearest(name, names); len(near) > 0 {
		return fmt.Sprintf("unknown command %s; did you mean %s?", name, near[0])
	}
	return fmt.Sprintf("unknown command %s; the commands are %s", name, strings.Join(names, ", "))
}

// choice returns the value of a flag that must be one of a few.
func choice(c *cli.Context, flag string, allowed ...string) (string, error) {
	value := c.String(flag)
	if !slices.Contains(allowed, value) {
		return "", usagef(c, "--%s cannot be %q; choose one of %s", flag, value, strings.Join(allowed, ", "))
	}
	return value, nil
}

// onlyFile returns the FILE of a command that takes one.
func onlyFile(c *cli.Context) (string, error) {
	switch c.NArg() {
	case 0:
		return "", usagef(c, "name the FILE that holds the query, or - for standard input")
	case 1:
		return c.Args().First(), nil
	default:
		return "", usagef(c, "expected one FILE, but got %d: %s", c.NArg(), strings.Join(c.Args().Slice(), " "))
	}
}
