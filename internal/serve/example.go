package serve

import (
	"context"
	"errors"
	"io/fs"
	"log"
	"os"

	"github.com/cqlgen/cqlgen/internal/serve/config"
	"github.com/cqlgen/cqlgen/internal/serve/rule"
	"github.com/cqlgen/cqlgen/internal/serve/worker"
)

// defaultConfigFile is where redBorder CEP looks.
const defaultConfigFile = "conf/config.yml"

var exampleRule = []byte(`{"id": "heavy", "input": ["flows"], "output": {"Heavy": "alerts"},
	"executionPlan": "from flows[bytes > 1000] select src, bytes insert into Heavy;"}`)

const exampleAdvice = `notice: there is no configuration file, so this is the built-in example. Its rule prints heavy flows; try
  curl %sv1/events/flows -H 'Content-Type: application/json' -d '{"src": "10.0.0.7", "bytes": 4096}'`

func loadConfig(path string, messages *log.Logger) (c *config.Config, isExample bool, err error) {
	warn := func(text string) { messages.Print("warning: ", text) }
	if path == "" {
		path = defaultConfigFile
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			c, err = config.Parse("example", config.Example, warn)
			return c, true, err
		}
	}
	c, err = config.Load(path, warn)
	return c, false, err
}

// warmUp builds the example's rule, so that the first client need not wait for the runtime to be compiled.
func warmUp(ctx context.Context, env *worker.Environment) {
	if err := buildExample(ctx, env); err != nil && ctx.Err() == nil {
		env.Log.Printf("warning: no rule can be built: %v", err)
	}
}

func buildExample(ctx context.Context, env *worker.Environment) error {
	c, err := config.Parse("example", config.Example, func(string) {})
	if err != nil {
		return err
	}
	r, err := rule.Parse(exampleRule)
	if err != nil {
		return err
	}
	compiled, err := rule.Compile(r, c)
	if err != nil {
		return err
	}
	built, err := env.Launcher.Build(ctx, compiled.Graph)
	built.Close()
	return err
}
