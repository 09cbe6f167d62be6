package launch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/cqlgen/cqlgen/codegen"
	"github.com/cqlgen/cqlgen/goruntime/plugin"
	"github.com/cqlgen/cqlgen/graph"
)

const (
	goExecutable    = "query" + executableSuffix
	runtimePackages = "github.com/cqlgen/cqlgen/goruntime/..."
)

// goToolchain builds every program inside one copy of the runtime's module, so that Go's own cache
// has everything but the query compiled already.
type goToolchain struct {
	backend  codegen.Backend
	cache    *cache
	progress io.Writer
	// compilers bounds the builds that run at once.
	compilers *semaphore.Weighted
}

func newGoToolchain(backend codegen.Backend, store *cache, progress io.Writer) *goToolchain {
	// There are more than processors, so that a few long builds hold up no short one.
	return &goToolchain{backend, store, progress, semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)) + 4)}
}

func (t *goToolchain) generate(g *graph.Graph, plugins []*plugin.Plugin) (*program, error) {
	options := codegen.Options{Project: true, LinkOnly: true}
	for _, p := range plugins {
		options.Link = append(options.Link, p.Name)
	}
	files, err := t.backend.Generate(g, options)
	if err != nil {
		return nil, err
	}
	source := files[0].Content
	user, err := FindUserCode(g, Go)
	return &program{name: "q" + digest(string(source)), source: source, runtime: newFileSet(files[1:]), user: user}, err
}

func (t *goToolchain) build(ctx context.Context, programs []*program) (bundle, error) {
	if programs[0].user.Module != "" {
		return t.buildAfresh(ctx, programs)
	}
	key := bundleKey(programs, programs[0].runtime.key, runtime.GOOS, runtime.GOARCH)
	built, err := t.cache.get(ctx, "go-program", key, func(dir string) error {
		return t.compile(ctx, programs, filepath.Join(dir, goExecutable))
	})
	if err != nil {
		return nil, err
	}
	return goBundle{built, built.release}, nil
}

// buildAfresh keeps nothing, since only Go's own cache knows whether the user's packages have changed.
func (t *goToolchain) buildAfresh(ctx context.Context, programs []*program) (bundle, error) {
	built, err := t.cache.scratch()
	if err != nil {
		return nil, err
	}
	if err := t.compile(ctx, programs, built.path(goExecutable)); err != nil {
		built.discard()
		return nil, err
	}
	return goBundle{built, built.discard}, nil
}

func (t *goToolchain) compile(ctx context.Context, programs []*program, executable string) error {
	goCommand, err := exec.LookPath("go")
	if err != nil {
		return errors.New("the go command is not on PATH, and running a query needs it; " +
			"install Go 1.26 or later from https://go.dev/dl")
	}
	if err := t.compilers.Acquire(ctx, 1); err != nil {
		return err
	}
	defer t.compilers.Release(1)
	first := false
	module, err := t.cache.get(ctx, "go-runtime", programs[0].runtime.key, func(dir string) error {
		first = true
		return writeFiles(dir, programs[0].runtime.files)
	})
	if err != nil {
		return err
	}
	defer module.release()
	if first {
		notify(t.progress, "first build: fetching and compiling the Go runtime, which can take a minute or two")
	} else {
		defer notifyIfSlow(t.progress, "still compiling with Go")()
	}
	work, err := t.cache.scratch()
	if err != nil {
		return err
	}
	defer work.discard()
	home, workspace := module.dir, "off"
	if user := programs[0].user.Module; user != "" {
		// As a part of the user's module, the program can import its internal packages.
		home = user
		if workspace, err = writeWorkspace(ctx, goCommand, work.dir, module.dir, user); err != nil {
			return err
		}
	}
	overlay, mainPackage, err := writeOverlay(work.dir, home, programs)
	if err != nil {
		return err
	}
	// The linker drops what a debugger would need. The libraries keep the usual flags, with which Go's cache may have them.
	runtimeFlags, compilerFlags := "-gcflags="+runtimePackages+"=-dwarf=false", "-gcflags=./"+programsFolder+"/...=-dwarf=false"
	if len(programs) > 1 {
		compilerFlags += " -l" // Programs built together are tests, which take longer to inline than to run.
	}
	cmd := exec.Command(goCommand, "build", "-overlay", overlay, runtimeFlags, compilerFlags, "-ldflags=-s -w", "-o", executable,
		"./"+programsFolder+"/"+mainPackage)
	cmd.Dir = home
	// The user's settings for other projects must not reach this build. Those for proxies must.
	cmd.Env = append(cmd.Environ(), "GOWORK="+workspace, "GOFLAGS=-buildvcs=false", "GO111MODULE=on",
		"GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "GOTMPDIR="+work.dir)
	return runTool(ctx, "build the Go program", cmd)
}

// goBundle is one executable. If it holds several programs, programVariable chooses among them.
type goBundle struct {
	built *lease
	done  func()
}

func (b goBundle) command(p *program, args []string) *exec.Cmd {
	cmd := exec.Command(b.built.path(goExecutable), args...)
	cmd.Env = append(os.Environ(), programVariable+"="+p.name)
	return cmd
}

func (b goBundle) runAttached(p *program, args []string) (int, error) {
	return become(b.command(p, args))
}

func (b goBundle) runWatched(ctx context.Context, p *program, args []string) (int, error) {
	return runWatched(ctx, b.command(p, args))
}

func (b goBundle) runAll(ctx context.Context, runs []*run) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, r := range runs {
		group.Go(func() error {
			var messages strings.Builder
			cmd := b.command(r.program, r.args)
			cmd.Stderr = &messages
			status, err := runDetached(ctx, cmd)
			if err != nil {
				return fmt.Errorf("cannot run the Go program: %w", err)
			}
			*r.outcome = Outcome{Status: status, Messages: messages.String()}
			return nil
		})
	}
	return group.Wait()
}

func (b goBundle) close() { b.done() }
