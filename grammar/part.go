package grammar

import (
	"github.com/antlr4-go/antlr/v4"

	"github.com/cqlgen/cqlgen/grammar/internal/parser"
)

// part is tokens[start:end], with the kind of hole that can stand for it.
type part struct{ hole, start, end int }

// badPart returns the smallest item, clause or statement that holds the error at tokens[at]. What
// comes before that token is known to be well formed.
func badPart(tokens []*token, at int) part {
	closers := matchBrackets(tokens)
	p := part{hole: parser.CQLParserBAD_STATEMENT}
	inSchema, listAt, listEnd := false, 0, len(tokens)
	i := 0
	for ; i < at; i++ {
		switch t := tokens[i]; {
		case t.is(parser.CQLParserSEMICOLON, parser.CQLParserBAD_STATEMENT):
			p, inSchema = part{hole: parser.CQLParserBAD_STATEMENT, start: i + 1}, false
		case t.kind == parser.CQLParserSELECT, t.kind == parser.CQLParserCOMMA && p.hole == parser.CQLParserBAD_ITEM:
			p = part{hole: parser.CQLParserBAD_ITEM, start: i + 1}
			inSchema = inSchema && t.kind == parser.CQLParserCOMMA
		case t.startsStatement():
			p = part{hole: parser.CQLParserBAD_STATEMENT, start: i}
			listAt, inSchema = beforeAttributes(tokens, i)
		case i == listEnd:
			p = part{hole: parser.CQLParserBAD_CLAUSE, start: i + 1}
		case inSchema && i == listAt && p.hole == parser.CQLParserBAD_STATEMENT:
			if end, bracketed := closers[i+1]; bracketed && i+1 < at {
				i, listEnd = i+1, end
			}
			p = part{hole: parser.CQLParserBAD_ITEM, start: i + 1}
		case startsClause(tokens, i), inSchema && startsTimestampBy(tokens, i):
			p = part{hole: parser.CQLParserBAD_CLAUSE, start: i}
		default:
			i = max(i, closers[i])
		}
	}
	// The hole must take the bad token, unless that can start what follows the hole.
	if t := tokens[at]; i == at && (p.start == at && p.hole == parser.CQLParserBAD_STATEMENT || t.startsStatement() && !t.startsLine) {
		i++
	}
	for ; !endsPart(tokens, i, p.hole, inSchema) && i != listEnd; i++ {
		i = max(i, closers[i])
	}
	p.end = i
	return p
}

// beforeAttributes finds the last token of the head of the statement at start, if it has attributes.
func beforeAttributes(tokens []*token, start int) (index int, found bool) {
	if tokens[start+1].kind == parser.CQLParserSTREAM {
		return start + 2, true
	}
	return start + 3, tokens[start+1].is(parser.CQLParserSTREAMSCHEMA, parser.CQLParserTABLESCHEMA, parser.CQLParserINPUT, parser.CQLParserOUTPUT)
}

func endsPart(tokens []*token, i, hole int, inSchema bool) bool {
	switch t := tokens[i]; {
	case t.startsStatement(), t.is(antlr.TokenEOF, parser.CQLParserSEMICOLON):
		return true
	case hole == parser.CQLParserBAD_STATEMENT:
		return t.mayStartStatement()
	case t.kind == parser.CQLParserCOMMA:
		return hole == parser.CQLParserBAD_ITEM
	default:
		return !inSchema && startsClause(tokens, i)
	}
}

func startsClause(tokens []*token, i int) bool {
	t := tokens[i]
	return t.startsClause() || t.kind == parser.CQLParserON && tokens[i+1].kind == parser.CQLParserSQL ||
		t.kind == parser.CQLParserORDER && tokens[i+1].kind == parser.CQLParserBY ||
		t.kind == parser.CQLParserLIMIT && tokens[i+1].kind == parser.CQLParserNUMBER
}

func startsTimestampBy(tokens []*token, i int) bool {
	return tokens[i].kind == parser.CQLParserTIMESTAMP && tokens[i+1].kind == parser.CQLParserBY &&
		tokens[i-1].kind != parser.CQLParserCOMMA
}

// matchBrackets maps the index of each opening bracket that is closed to that of its partner.
func matchBrackets(tokens []*token) map[int]int {
	closers := map[int]int{}
	var open []int
	for i, t := range tokens {
		switch {
		case t.is(parser.CQLParserLPAREN, parser.CQLParserLBRACKET, parser.CQLParserLBRACE):
			open = append(open, i)
		case t.is(parser.CQLParserRPAREN, parser.CQLParserRBRACKET, parser.CQLParserRBRACE) && len(open) > 0:
			closers[open[len(open)-1]] = i
			open = open[:len(open)-1]
		}
	}
	return closers
}
