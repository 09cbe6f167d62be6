package grammar

import (
	"fmt"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/grammar/internal/siddhi"
)

// refusal is a part of SiddhiQL that is left out, and what to do without it.
type refusal struct{ what, instead string }

var (
	noTables = refusal{"tables", "keep the rows in a window, such as #window.unique(key), and join with that"}

	unsupportedDefinitions = map[string]refusal{
		"table":       noTables,
		"window":      {"named windows", "put the window on each stream that needs it: from S#window.length(5)"},
		"trigger":     {"triggers", "use a timeBatch or cron window, or an absence: not S for 1 min"},
		"aggregation": {"incremental aggregations", "use one timeBatch window for each granularity"},
		"function":    {"script functions", "write the expression in the query"},
	}

	unsupportedClauses = map[int]refusal{
		siddhi.SiddhiQLParserOUTPUT: {"output rates", "use a timeBatch or lengthBatch window, with group by for one row for each key"},
		siddhi.SiddhiQLParserDELETE: noTables,
		siddhi.SiddhiQLParserUPDATE: noTables,
		siddhi.SiddhiQLParserIN:     {"tables, which `in` searches,", "compare with each value, and join the tests with or"},
		siddhi.SiddhiQLParserRETURN: {"queries that return", "insert into a stream, and read that"},
		siddhi.SiddhiQLParserFROM:   {"queries inside from", "insert into a stream, and read that"},
	}
)

func (b *siddhiBuilder) refuse(at diag.Span, r refusal) {
	b.reporter.Errorf(at, "%s are not supported", r.what).Hintf("%s", r.instead)
}

// unsupported reports a failure that comes from valid SiddhiQL.
func (b *siddhiBuilder) unsupported(tokens []*token, f *failure) bool {
	t := tokens[f.at]
	r, known := unsupportedDefinitions[definedSort(tokens)]
	switch {
	case known:
		t = tokens[1]
	case t.kind == siddhi.SiddhiQLParserWITHIN && f.expects(siddhi.SiddhiQLParserSELECT):
		r, known = refusal{"joins with within", "give each side a time window: from A#window.time(5 sec) join B#window.time(5 sec)"}, true
	case t.text == "!" && tokens[max(f.at-1, 0)].kind == siddhi.SiddhiQLParserFROM:
		r, known = refusal{"fault streams", "run with --rejects to keep the events that fail"}, true
	case t.kind != siddhi.SiddhiQLParserFROM || f.at > 0 && tokens[f.at-1].kind == siddhi.SiddhiQLParserLPAREN:
		r, known = unsupportedClauses[t.kind]
	}
	if known {
		b.refuse(t.span, r)
	}
	return known
}

// explain reports a failure that no guess could mend.
func (b *siddhiBuilder) explain(tokens []*token, f *failure) {
	t, wanted := tokens[f.at], siddhiExpectation(f)
	switch {
	case f.tooDeep:
		tooDeep(b.reporter, t.span)
	case t.kind == siddhi.SiddhiQLParserUNCLOSED_QUOTE:
		b.reporter.Errorf(t.span, "this text has no closing quote").
			Hintf(`end it on the same line; a string has no escapes, and only one in """ may span lines`)
	case t.kind == siddhi.SiddhiQLParserUNCLOSED_COMMENT:
		b.reporter.Errorf(diag.Span{Start: t.span.Start, End: t.span.Start + len("/*")}, "this comment has no end").Hintf("close it with */")
	case wanted == "":
		b.reporter.Errorf(t.span, "unexpected %s", strings.TrimPrefix(describeSiddhi(t), "the ")).Hintf("%s", siddhiAdvice(tokens, f))
	case t.kind == antlr.TokenEOF:
		b.reporter.Errorf(t.span, "expected %s after %s", wanted, describeSiddhi(tokens[f.at-1])).Hintf("%s", siddhiAdvice(tokens, f))
	default:
		b.reporter.Errorf(t.span, "expected %s, but found %s", wanted, describeSiddhi(t)).Hintf("%s", siddhiAdvice(tokens, f))
	}
}

func describeSiddhi(t *token) string {
	switch {
	case t.kind == antlr.TokenEOF:
		return "the end of the statement"
	case t.kind == siddhi.SiddhiQLParserSTRING:
		return "the text " + t.text
	case isSiddhiKeyword(t), t.is(siddhi.SiddhiQLParserWORD, siddhi.SiddhiQLParserNUMBER, siddhi.SiddhiQLParserUNIT):
		return t.text
	default:
		return `"` + t.text + `"`
	}
}

// siddhiExpectations word what could have come. The first whose kind is expected applies.
var siddhiExpectations = []struct {
	kind  int
	words string
}{
	{siddhi.SiddhiQLParserDEFINE, ""}, {siddhi.SiddhiQLParserNULL, "a value"}, {siddhi.SiddhiQLParserRBRACKET, `"]"`},
	{siddhi.SiddhiQLParserRPAREN, `")"`}, {siddhi.SiddhiQLParserOF, "of"}, {siddhi.SiddhiQLParserSELECT, "select or insert into"},
	{siddhi.SiddhiQLParserINSERT, "insert into"}, {siddhi.SiddhiQLParserINTO, "into"}, {siddhi.SiddhiQLParserWORD, "a name"},
	{siddhi.SiddhiQLParserNUMBER, "a number"}, {siddhi.SiddhiQLParserSTRING, "a text in quotes"}, {siddhi.SiddhiQLParserJOIN, "join"},
}

func siddhiExpectation(f *failure) string {
	if f.at == 0 {
		return "a statement"
	}
	if len(f.expected) == 1 && f.expects(siddhi.SiddhiQLParserNULL) {
		return "null"
	}
	for _, e := range siddhiExpectations {
		if f.expects(e.kind) {
			return e.words
		}
	}
	var words []string
	for _, kind := range f.expected {
		if t := (&token{kind: kind, text: siddhiSpellings()[max(kind, 0)]}); t.text != "" {
			words = append(words, describeSiddhi(t))
		}
	}
	return strings.Join(words, " or ")
}

// foreignSigns has what to write for the words and signs of other languages.
var foreignSigns = map[string]string{
	"&&": "write and", "||": "write or", "!": "write not (…)", "<>": "write !=", "⇐": "write <=", "//": "a comment starts with --",
	"‘": "use straight quotes", "’": "use straight quotes", "“": "use straight quotes", "”": "use straight quotes",
	"where":  "a filter follows its stream in brackets: from S[x > 1]",
	"like":   "test for a part of a text with str:contains(text, part)",
	"create": "this looks like CQL, which needs --lang=cql or a file that ends in .cql",
}

// siddhiAdvice returns a hint for a failure, or "".
func siddhiAdvice(tokens []*token, f *failure) string {
	t, before := tokens[f.at], tokens[max(f.at-1, 0)]
	if hint, known := foreignSigns[strings.ToLower(t.text)]; known {
		return hint
	}
	startsValue := t.is(siddhi.SiddhiQLParserWORD, siddhi.SiddhiQLParserNUMBER, siddhi.SiddhiQLParserSTRING)
	switch {
	case t.kind == siddhi.SiddhiQLParserSELECT && f.at == 0, f.expects(siddhi.SiddhiQLParserINSERT) && isSiddhiKeyword(t):
		return "the order is from, select, group by, having, order by, limit, insert into"
	case f.at == 0:
		return "a statement starts with define stream, from, partition with or @"
	case before.kind == siddhi.SiddhiQLParserIS:
		return "the opposite of `x is null` is `not (x is null)`"
	case before.kind == siddhi.SiddhiQLParserNUMBER && t.kind == siddhi.SiddhiQLParserWORD && !f.expects(siddhi.SiddhiQLParserAS):
		return "the units of time are millisec, sec, min, hour, day, week, month and year"
	case before.kind == siddhi.SiddhiQLParserCOMMA && !startsValue:
		return "remove the comma, or add what should follow it"
	case tokens[0].kind == siddhi.SiddhiQLParserDEFINE:
		return "a definition looks like: define stream Trades (symbol string, price double)"
	case t.kind == siddhi.SiddhiQLParserJOIN:
		return "a query joins two streams; insert their pairs into a stream, and join that with the third"
	case startsValue && f.expects(siddhi.SiddhiQLParserUNIDIRECTIONAL):
		return fmt.Sprintf("an alias is written: as %s", t.text)
	case startsValue && f.expects(siddhi.SiddhiQLParserAS) && f.expects(siddhi.SiddhiQLParserINSERT):
		return "put a comma between items, and as before an item's name"
	case startsValue && f.expects(siddhi.SiddhiQLParserAND):
		return "is an operator or a comma missing before it?"
	case t.is(siddhi.SiddhiQLParserRPAREN, siddhi.SiddhiQLParserRBRACKET) && f.expects(siddhi.SiddhiQLParserINSERT):
		return "no bracket is open here"
	case f.expects(siddhi.SiddhiQLParserINSERT):
		return "a query ends with insert into and the name of its stream"
	default:
		return ""
	}
}
