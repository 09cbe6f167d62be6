package data

import (
	"fmt"
	"strings"
)

const schemas = `CREATE STREAMSCHEMA calls WITH idcaller VARCHAR, idreceiver VARCHAR, duration INTEGER, timestamp BIGINT
CREATE STREAMSCHEMA places WITH idcaller VARCHAR, cell INTEGER, timestamp BIGINT
`

// queries are a filter, and a time window, a count window, a join and a filter that follow from
// it. Each round of them has its own names and constants, so that none can share another's work.
var queries = []string{
	"INSERT INTO priced%[1]d SELECT idcaller, duration * %[1]d + 10 AS cost FROM calls WHERE duration > %[1]d",
	"INSERT INTO bills%[1]d SELECT idcaller, sum(cost) AS bill FROM priced%[1]d [RANGE %[1]d HOURS SLIDE 1 HOUR] GROUP BY idcaller",
	"INSERT INTO peaks%[1]d SELECT idcaller, max(cost) AS peak FROM priced%[1]d USING TUPLEWINDOW WITH (%[1]d, 1) GROUP BY idcaller",
	"INSERT INTO placed%[1]d SELECT p.cell, c.cost FROM priced%[1]d c, places p WHERE c.idcaller == p.idcaller USING TIMEWINDOW WITH (60, 60)",
	"INSERT INTO alerts%[1]d SELECT idcaller, bill FROM bills%[1]d WHERE bill > 1000 * %[1]d OR idcaller LIKE '6%%'",
}

// Program returns a CQL program of n queries, to time the compiler on.
func Program(n int) string {
	var text strings.Builder
	text.WriteString(schemas)
	for i := range n {
		fmt.Fprintf(&text, queries[i%len(queries)]+";\n", i/len(queries)+1)
	}
	return text.String()
}
