package main

import (
	"bytes"
	"database/sql"
	"flag"
	"fmt"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"
	_ "modernc.org/sqlite" // Registers the driver.

	"github.com/cqlgen/cqlgen/internal/testing/testserver"
)

var (
	randomKills = flag.Int("kills", 0, "how many more of the real cluster's workers to kill, at random")
	killSeed    = flag.Int("seed", 1, "the seed of those kills")
)

func TestRealCluster(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a Storm cluster")
	}
	testserver.RequireNamespace(t, "net")
	script, err := filepath.Abs("../../scripts/storm-cluster")
	if err != nil {
		t.Fatal(err)
	}
	// The script runs the broker beside the cluster, in its network namespace.
	broker := testserver.NewKafka(t)
	broker.CreateTopic(t, "keyed", keyedPartitions)
	broker.Stop()
	file := filepath.Join(t.TempDir(), "events.db")
	database, err := sql.Open("sqlite", file)
	testserver.Require(t, err)
	defer func() { testserver.Require(t, database.Close()) }()
	_, err = database.Exec("CREATE TABLE events (k TEXT, ts INTEGER)")
	testserver.Require(t, err)
	hasPassed := t.Run("scripts", func(t *testing.T) {
		runScripts(t, "testdata/cluster", "CLUSTER="+script, "KILLS="+strconv.Itoa(*randomKills), "SEED="+strconv.Itoa(*killSeed),
			"BROKER="+broker.Address, "BROKER_DIR="+broker.Dir, "DATABASE="+file)
	})
	if hasPassed && !t.Failed() {
		testserver.Require(t, broker.Start(t.Context()))
		checkKeyedTopic(t, broker)
		checkTable(t, database)
	}
}

const keyedPartitions = 4

// checkKeyedTopic wants each event of the script's long-b.csv once, though workers died while they wrote them.
func checkKeyedTopic(t *testing.T, broker *testserver.Kafka) {
	rows := testserver.InOrderOfRows(t, "keyed", broker.Records(t, "keyed", kgo.ReadUncommitted()))
	if len(rows) != 150_000 {
		t.Fatalf("the topic has %d rows", len(rows))
	}
	for i, row := range rows {
		key := fmt.Sprint("k", i*7%101)
		if string(row.Key) != key || row.Partition != testserver.PartitionOf(row.Key, keyedPartitions) || !bytes.HasSuffix(row.Value, fmt.Appendf(nil, `"ts":%d}`, i/100)) {
			t.Fatalf("row %d is %s, with the key %s in partition %d", i+1, row.Value, row.Key, row.Partition)
		}
	}
}

// checkTable wants those events once in a table with no key, and in their order.
func checkTable(t *testing.T, database *sql.DB) {
	var rows, right int
	testserver.Require(t, database.QueryRow(
		"SELECT count(*), sum(k = 'k' || ((rowid - 1) * 7 % 101) AND ts = (rowid - 1) / 100) FROM events").Scan(&rows, &right))
	if rows != 150_000 || right != rows {
		t.Errorf("the table has %d rows, of which %d are right", rows, right)
	}
}
