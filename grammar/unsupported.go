package grammar

import (
	"fmt"
	"strings"

	"github.com/cqlgen/cqlgen/grammar/internal/parser"
)

// wording is a message and its hint.
type wording struct{ message, hint string }

// unsupported recognises a failure at text that is no token, or at a construct that CQL lacks.
func unsupported(tokens []*token, f *failure) *wording {
	t, before := tokens[f.at], tokens[max(f.at-1, 0)]
	word := strings.ToUpper(t.text)
	switch t.kind {
	case parser.CQLParserUNCLOSED_QUOTE:
		return &wording{"this quote is never closed", "end the text with the kind of quote that starts it; a quote or a backslash inside it is written twice"}
	case parser.CQLParserUNCLOSED_COMMENT:
		return &wording{"this comment is never closed", "end it with */"}
	case parser.CQLParserSTRAY:
		return &wording{fmt.Sprintf("%q has no meaning in CQL", t.text), strayHints[t.text]}
	case parser.CQLParserORDER, parser.CQLParserLIMIT:
		if f.expects(parser.CQLParserWHERE) {
			return &wording{"ORDER BY and LIMIT are not supported", "rows come out in the order of their time; filter them with WHERE or HAVING"}
		}
	case parser.CQLParserUNION:
		return &wording{"UNION is not supported", "list the streams in FROM, as in FROM a, b, or insert into one stream twice"}
	case parser.CQLParserLEFT, parser.CQLParserRIGHT, parser.CQLParserFULL, parser.CQLParserOUTER,
		parser.CQLParserCROSS, parser.CQLParserNATURAL:
		if f.expects(parser.CQLParserJOIN) {
			return &wording{word + " JOIN is not supported", "write an inner join: a JOIN b ON condition"}
		}
	case parser.CQLParserDISTINCT:
		if before.kind == parser.CQLParserSELECT {
			return &wording{"SELECT DISTINCT is not supported", "GROUP BY the attributes under a window to get each combination once"}
		}
	case parser.CQLParserSELECT, parser.CQLParserLPAREN:
		if t.kind == parser.CQLParserSELECT && before.kind == parser.CQLParserLPAREN ||
			t.kind == parser.CQLParserLPAREN && tokens[f.at+1].kind == parser.CQLParserSELECT {
			return &wording{"sub-queries are not supported", "INSERT INTO a stream in an earlier query, and read that stream"}
		}
	case parser.CQLParserOVER:
		if before.kind == parser.CQLParserRPAREN {
			return &wording{"an aggregate takes no OVER", "give the query a window, such as USING TIMEWINDOW WITH (60, 60)"}
		}
	}
	if before.kind == parser.CQLParserCREATE && creationHints[word] != "" {
		return &wording{"CREATE " + word + " is not supported", creationHints[word]}
	}
	return nil
}

var strayHints = map[string]string{
	"&&": "write AND",
	"&":  "write AND",
	"|":  "write OR, or || to join texts",
	"!":  "write NOT, or != to compare",
	"^":  "write pow(x, y)",
	"#":  "a comment starts with --",
	"//": "a comment starts with --",
	":":  "write an attribute as name TYPE, and a conversion as CAST(x AS type)",
	"?":  "? marks belong inside the text of an SQL_query",
}

const declareStream = "declare a stream as: CREATE STREAMSCHEMA name WITH attribute TYPE, ..."

var creationHints = map[string]string{
	"STREAM":      declareStream,
	"SCHEMA":      declareStream,
	"INPUT":       declareStream,
	"OUTPUT":      "a stream that a query writes and none reads is an output",
	"TABLE":       "declare a table as: DECLARE TABLESCHEMA name WITH attribute TYPE, ...",
	"TABLESCHEMA": "write DECLARE TABLESCHEMA",
	"WINDOW":      "write CREATE TUPLEWINDOW, CREATE TIMEWINDOW or CREATE BATCHWINDOW",
	"VIEW":        "write INSERT INTO name SELECT ...",
}
