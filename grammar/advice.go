package grammar

import (
	"fmt"
	"strings"

	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/grammar/internal/parser"
)

// advice returns a hint for a failure, or "".
func advice(tokens []*token, f *failure) string {
	t, before := tokens[f.at], tokens[max(f.at-1, 0)]
	if t.kind == parser.CQLParserWORD && before.kind != parser.CQLParserLBRACKET {
		if strings.EqualFold(t.text, "GROUPBY") {
			return "did you mean GROUP BY?"
		}
		for _, keyword := range diag.Nearest(t.text, Keywords()) {
			if f.expects(keywordKind(keyword)) && !f.expects(parser.CQLParserWORD) {
				return fmt.Sprintf("did you mean %s?", keyword)
			}
		}
	}
	startsValue := t.isName() || t.is(parser.CQLParserNUMBER, parser.CQLParserSTRING)
	switch {
	case f.at == 0, before.kind == parser.CQLParserSEMICOLON:
		return "a statement starts with CREATE, DECLARE, SQL_query, INSERT INTO, SELECT, FROM, SET or SUBMIT"
	case f.expects(parser.CQLParserUNIT) && !f.expects(parser.CQLParserWORD) && t.isName():
		return "the units are MILLISECONDS, SECONDS, MINUTES, HOURS and DAYS"
	case f.expects(parser.CQLParserUNIT) && f.expects(parser.CQLParserCOMMA) && !f.expects(parser.CQLParserWORD):
		return "a window has a size and an advance, as in WITH (60, 60)"
	case f.expects(parser.CQLParserRANGE) && f.expects(parser.CQLParserNUMBER) && !f.expects(parser.CQLParserWORD):
		return "write [RANGE 1 MINUTE SLIDE 1 MINUTE], [ROWS 10 SLIDE 10] or [10]"
	case strings.EqualFold(t.text, "PATH") || strings.EqualFold(t.text, "COMMENT"):
		return "a text in quotes follows " + strings.ToUpper(t.text)
	case f.expects(parser.CQLParserSTRING) && f.expects(parser.CQLParserTRUE) && !f.expects(parser.CQLParserWORD):
		return "put the value in quotes"
	case f.expects(parser.CQLParserSERDE) && !f.expects(parser.CQLParserWORD):
		return "after the attributes come SERDE, SOURCE or SINK, each with a class and perhaps PROPERTIES (key = 'value', ...)"
	case f.expects(parser.CQLParserWITHIN) && !f.expects(parser.CQLParserWORD):
		return "say how long to remember, as in WITHIN 10 MINUTES"
	case before.kind == parser.CQLParserEQ && t.is(parser.CQLParserLT, parser.CQLParserGT):
		return "write " + t.text + "="
	case f.expects(parser.CQLParserSQL):
		return "write FROM a JOIN b ON condition, or ON SQL query, table, [arguments], [results]"
	case f.expects(parser.CQLParserSTRING) && !f.expects(parser.CQLParserWORD) && before.kind == parser.CQLParserEQ:
		return `write SQL_query name = "statement"`
	case t.kind == parser.CQLParserSTRING && expectation(f) == "a name":
		return "a name is written bare, or in backquotes"
	case t.kind == parser.CQLParserNOT && f.expects(parser.CQLParserCASE):
		return "put NOT and its condition in brackets"
	case t.kind >= parser.CQLParserEQ && t.kind <= parser.CQLParserGE && f.expects(parser.CQLParserJOIN):
		return "a condition starts with WHERE"
	case t.kind == parser.CQLParserWINDOW && f.expects(parser.CQLParserUSING):
		return "write USING WINDOW name, or USING TIMEWINDOW WITH (size, advance)"
	case f.expects(parser.CQLParserTIMESTAMP) && f.expects(parser.CQLParserCOMMA) && !f.expects(parser.CQLParserWORD):
		return "an attribute is a name, a type and perhaps NOT NULL, and a comma comes before the next"
	case t.kind == parser.CQLParserBY && before.kind == parser.CQLParserTIMESTAMP:
		return "TIMESTAMP BY follows the last attribute's type, without a comma"
	case expectation(f) == "a type":
		return "write a name and then its type, as in: price DOUBLE"
	case before.kind == parser.CQLParserCOMMA && f.expects(parser.CQLParserWORD) && !startsValue,
		t.kind == parser.CQLParserCOMMA && tokens[f.at+1].kind == parser.CQLParserCOMMA:
		return "remove the comma, or add what should follow it"
	case t.isReserved() && f.expects(parser.CQLParserWORD) && !t.startsClause() && !t.startsStatement():
		return fmt.Sprintf("%s is a reserved word; as a name it needs backquotes", t.text)
	case startsValue && f.expects(parser.CQLParserFROM) && f.expects(parser.CQLParserAS) && !f.expects(parser.CQLParserJOIN):
		return "put a comma between items, and AS before an item's name"
	case startsValue && f.expects(parser.CQLParserCOMMA):
		return "is a comma missing before it?"
	case !f.expects(parser.CQLParserCREATE) && !f.expects(parser.CQLParserRPAREN):
		return ""
	case startsValue && f.expects(parser.CQLParserAND):
		return "is an operator, such as AND, missing before it?"
	case t.kind == parser.CQLParserCOMMA && f.expects(parser.CQLParserAND):
		return "join conditions with AND or OR"
	case t.is(parser.CQLParserRPAREN, parser.CQLParserRBRACE, parser.CQLParserRBRACKET) && expectation(f) == "":
		return "no bracket is open here"
	default:
		return ""
	}
}
