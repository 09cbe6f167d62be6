// Bench makes the benchmarks' data and prints the paths.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/cqlgen/cqlgen/bench/internal/data"
)

func main() {
	rows := flag.Int("rows", 10_000_000, "calls to make")
	flag.Parse()
	cache, err := os.UserCacheDir()
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range []data.File{data.Calls, data.Places} {
		path, err := data.Set{Rows: *rows, Keys: 10_000}.Ensure(filepath.Join(cache, "cqlgen-bench", "data"), file)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(path)
	}
}
