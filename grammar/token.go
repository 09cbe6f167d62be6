package grammar

import (
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/grammar/internal/parser"
)

// token is a word, a literal or a sign. ANTLR's parser asks only for its kind, so the embedded
// interface stays nil.
type token struct {
	antlr.Token
	kind int
	span diag.Span
	text string
	// startsLine is set if no other token ends on the line where this one starts.
	startsLine bool
}

func (t *token) GetTokenType() int { return t.kind }
func (t *token) GetText() string   { return t.text }

func (t *token) is(kinds ...int) bool { return slices.Contains(kinds, t.kind) }

// as returns a copy of t with another kind.
func (t *token) as(kind int) *token { return &token{kind: kind, span: t.span, text: t.text} }

func (t *token) isReserved() bool {
	return t.kind >= parser.CQLParserAND && t.kind <= parser.CQLParserWHERE && t.text != "!"
}

func (t *token) isName() bool {
	return t.kind >= parser.CQLParserAPPLICATION && t.kind <= parser.CQLParserUNIT ||
		t.is(parser.CQLParserWORD, parser.CQLParserQUOTED_NAME)
}

func (t *token) isHole() bool {
	return t.is(parser.CQLParserBAD_STATEMENT, parser.CQLParserBAD_CLAUSE, parser.CQLParserBAD_ITEM)
}

func (t *token) startsStatement() bool {
	return t.isVerb() || t.is(parser.CQLParserCREATE, parser.CQLParserDECLARE, parser.CQLParserSQL_QUERY,
		parser.CQLParserINSERT, parser.CQLParserSELECT, parser.CQLParserSHARED_FROM)
}

// isVerb reports whether t starts one of the statements that only StreamCQL has.
func (t *token) isVerb() bool {
	return t.kind >= parser.CQLParserACTIVE && t.kind <= parser.CQLParserSUBMIT
}

// mayStartStatement also takes a word at the start of a line for a keyword that it resembles.
func (t *token) mayStartStatement() bool {
	return t.startsStatement() || t.startsLine && t.kind == parser.CQLParserWORD &&
		len(diag.Nearest(t.text, []string{"CREATE", "DECLARE", "SQL_QUERY", "INSERT", "SELECT"})) > 0
}

// startsClause leaves out ON, ORDER and LIMIT, for which that depends on the next token.
func (t *token) startsClause() bool {
	return t.is(parser.CQLParserFROM, parser.CQLParserWHERE, parser.CQLParserUSING,
		parser.CQLParserGROUP, parser.CQLParserHAVING, parser.CQLParserPARALLEL)
}

// needsMore reports whether a reserved word after t may be meant as a name or as a sub-query.
func (t *token) needsMore() bool {
	return t.is(parser.CQLParserCOMMA, parser.CQLParserDOT, parser.CQLParserLPAREN, parser.CQLParserAS,
		parser.CQLParserWITH, parser.CQLParserSELECT, parser.CQLParserFROM, parser.CQLParserEQ)
}

func withEnd(tokens []*token) []*token {
	end := tokens[len(tokens)-1].span.End
	return append(slices.Clip(tokens), &token{kind: antlr.TokenEOF, span: diag.Span{Start: end, End: end}})
}

// maxRescans bounds how often scan goes back to an unclosed quote, which costs a pass each.
const maxRescans = 3

// scan cuts the source into tokens. An unclosed quote takes the rest of its line.
func scan(source *diag.Source) []*token {
	input := antlr.NewInputStream(source.Text())
	lexer := parser.NewCQLLexer(input)
	lexer.RemoveErrorListeners()
	var tokens []*token
	for rescans := 0; ; {
		t := lexer.NextToken()
		if t.GetTokenType() == antlr.TokenEOF {
			return inContext(tokens)
		}
		span := diag.Span{Start: t.GetStart(), End: t.GetStop() + 1}
		startsLine := len(tokens) == 0 || source.LineEnd(tokens[len(tokens)-1].span.End-1) < span.Start
		tokens = append(tokens, &token{kind: t.GetTokenType(), span: span, text: t.GetText(), startsLine: startsLine})
		if t.GetTokenType() == parser.CQLLexerUNCLOSED_QUOTE && rescans < maxRescans {
			rescans++
			tokens = tokens[:unclosedQuote(tokens)+1]
			last := tokens[len(tokens)-1]
			last.kind, last.span.End = parser.CQLLexerUNCLOSED_QUOTE, source.LineEnd(last.span.Start)
			input.Seek(last.span.End)
			lexer = parser.NewCQLLexer(input)
		}
	}
}

// unclosedQuote finds the token whose closing quote is missing, given that the last one never ends.
// An earlier one is to blame if it ran on to a later line and took the opening quote of another
// text, whose content then follows it without a space.
func unclosedQuote(tokens []*token) int {
	last := len(tokens) - 1
	for i, t := range tokens[:last] {
		next := tokens[i+1]
		if t.text[0] == tokens[last].text[0] && strings.ContainsAny(t.text, "\r\n") && next.span.Start == t.span.End &&
			!next.is(parser.CQLParserCOMMA, parser.CQLParserRPAREN, parser.CQLParserSEMICOLON) {
			return i
		}
	}
	return last
}
