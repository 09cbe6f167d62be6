package main

import (
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/cqlgen/cqlgen/internal/serve"
)

const tokenVariable = "CQLGEN_TOKEN"

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:      "serve",
		Usage:     "run rules that are added and removed over REST, in place of redBorder CEP",
		UsageText: "cqlgen serve [--state-dir DIR] [--no-auth] [CONFIG.yml]",
		Description: `Without CONFIG.yml it reads conf/config.yml, or if there is none, starts on a built-in
example that needs no Kafka. Rules are built with Go. If CQLGEN_TOKEN is set, requests need
it as a bearer token; an address other than loopback needs that or --no-auth.`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "state-dir", Usage: "keep the rules' windows and patterns in `DIR`, so that they outlast a restart", TakesFile: true},
			&cli.BoolFlag{Name: "no-auth", Usage: "let anyone who reaches the server change its rules", DisableDefaultText: true},
		},
		Action: serveRules,
	}
}

func serveRules(c *cli.Context) error {
	if c.NArg() > 1 {
		return usagef(c, "expected one CONFIG.yml, but got %d: %s", c.NArg(), strings.Join(c.Args().Slice(), " "))
	}
	if c.IsSet("state-dir") && c.String("state-dir") == "" {
		return usagef(c, "--state-dir needs a value")
	}
	options := serve.Options{
		ConfigFile: c.Args().First(), StateDir: c.String("state-dir"), NoAuth: c.Bool("no-auth"),
		Token: strings.TrimSpace(os.Getenv(tokenVariable)), Console: os.Stdout, Log: os.Stderr,
	}
	// No child needs the token.
	if err := os.Unsetenv(tokenVariable); err != nil {
		return err
	}
	// The rules go on if whoever reads the console goes away.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := interruptible(c.Context)
	defer stop()
	return serve.Run(ctx, options)
}
