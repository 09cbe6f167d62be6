package grammar

import (
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"github.com/cqlgen/cqlgen/grammar/internal/parser"
)

// inContext settles the tokens whose kind depends on their neighbours. That keeps words such as
// active, path and set free for names, and spares the parser from looking far ahead.
func inContext(tokens []*token) []*token {
	tokens = joinSuffixes(tokens)
	edge := &token{kind: antlr.TokenEOF}
	at := func(i int) *token {
		if i < 0 || i >= len(tokens) {
			return edge
		}
		return tokens[i]
	}
	for i, t := range tokens {
		switch {
		case t.kind == parser.CQLParserSTRAY && t.text == "!":
			t.kind = parser.CQLParserNOT
		case t.kind == parser.CQLParserSET && at(i+1).kind == parser.CQLParserWORKER && at(i+2).kind != parser.CQLParserEQ:
			t.kind = parser.CQLParserINNER_SET
		case !isInPlace(at(i-1), t, at(i+1), at(i+2)):
			t.kind = parser.CQLParserWORD
		}
	}
	markSharedFrom(tokens)
	return tokens
}

// isInPlace reports whether t keeps its kind between its neighbours, of which only the one before
// it has been settled.
func isInPlace(before, t, next, then *token) bool {
	if t.isVerb() {
		return before.is(antlr.TokenEOF, parser.CQLParserSEMICOLON) || !before.needsMore() && continuesVerb(t, next, then)
	}
	switch t.kind {
	case parser.CQLParserSQL:
		return before.kind == parser.CQLParserON && next.mayBeName()
	case parser.CQLParserCOMMENT, parser.CQLParserPATH:
		return next.kind == parser.CQLParserSTRING && before.kind != parser.CQLParserAPPLICATION
	case parser.CQLParserDATASOURCE:
		return before.kind == parser.CQLParserCREATE || next.mayBeName() && then.kind == parser.CQLParserLBRACKET && !next.is(parser.CQLParserWITHOUT)
	case parser.CQLParserOPERATOR:
		return before.is(parser.CQLParserCREATE, parser.CQLParserUSING)
	case parser.CQLParserFORCE:
		return before.kind == parser.CQLParserAPPLICATION && (next.mayBeName() || next.kind == parser.CQLParserSTRING)
	case parser.CQLParserEXTENDED:
		return before.kind == parser.CQLParserFUNCTIONS
	case parser.CQLParserIF:
		return next.kind == parser.CQLParserEXISTS
	default:
		return true
	}
}

func continuesVerb(verb, next, then *token) bool {
	switch verb.kind {
	case parser.CQLParserSET:
		return next.kind == parser.CQLParserSTRING || next.mayBeName() && then.is(parser.CQLParserDOT, parser.CQLParserEQ)
	case parser.CQLParserGET:
		return next.kind == parser.CQLParserSTRING || next.mayBeName() && then.kind == parser.CQLParserDOT
	case parser.CQLParserADD:
		return next.is(parser.CQLParserJAR, parser.CQLParserFILE) && then.kind == parser.CQLParserSTRING
	default:
		return next.is(parser.CQLParserAPPLICATION, parser.CQLParserAPPLICATIONS, parser.CQLParserFUNCTION, parser.CQLParserFUNCTIONS)
	}
}

// mayBeName is isName for a token that has not been settled yet.
func (t *token) mayBeName() bool {
	return t.isName() || t.kind >= parser.CQLParserACTIVE && t.kind <= parser.CQLParserPATH
}

// joinSuffixes makes one token of a number and the word that touches it: a typed literal such as
// 10L, or a name that starts with a digit. The lexer cannot, since 10DAYS is two tokens.
func joinSuffixes(tokens []*token) []*token {
	joined := tokens[:0]
	for _, t := range tokens {
		if len(joined) > 0 && t.kind == parser.CQLParserWORD {
			last := joined[len(joined)-1]
			isSuffix := slices.Contains([]string{"L", "F", "D", "BD"}, strings.ToUpper(t.text))
			if last.kind == parser.CQLParserNUMBER && last.span.End == t.span.Start {
				last.span, last.text = last.span.To(t.span), last.text+t.text
				if !isSuffix {
					last.kind = parser.CQLParserWORD
				}
				continue
			}
		}
		joined = append(joined, t)
	}
	return joined
}

// markSharedFrom finds each FROM that starts a multi-insert: it follows a semicolon, or it belongs
// to no SELECT and the INSERT after it has no FROM of its own.
func markSharedFrom(tokens []*token) {
	marks := outline(tokens)
	is := func(i int, kinds ...int) bool { return i >= 0 && i < len(marks) && tokens[marks[i]].is(kinds...) }
	for i, at := range marks {
		if !is(i, parser.CQLParserFROM) {
			continue
		}
		isFirst := at == 0 || tokens[at-1].kind == parser.CQLParserSEMICOLON
		hasBranch := is(i+1, parser.CQLParserINSERT) && is(i+2, parser.CQLParserSELECT) && !is(i+3, parser.CQLParserFROM)
		if isFirst || hasBranch && !is(i-1, parser.CQLParserSELECT, parser.CQLParserINSERT) {
			tokens[at].kind = parser.CQLParserSHARED_FROM
		}
	}
}

// outline returns the places of FROM, PARALLEL and the bounds of statements, outside sub-queries.
func outline(tokens []*token) []int {
	var marks []int
	depth := 0
	for i, t := range tokens {
		switch {
		case t.kind == parser.CQLParserLPAREN:
			depth++
		case t.kind == parser.CQLParserRPAREN:
			depth = max(depth-1, 0)
		case t.is(parser.CQLParserSELECT, parser.CQLParserFROM, parser.CQLParserPARALLEL):
			if depth == 0 {
				marks = append(marks, i)
			}
		case t.startsStatement(), t.kind == parser.CQLParserSEMICOLON:
			marks, depth = append(marks, i), 0
		}
	}
	return marks
}
