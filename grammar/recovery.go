package grammar

import (
	"slices"

	"github.com/antlr4-go/antlr/v4"

	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/grammar/internal/parser"
)

const (
	// retryBudget is how many tokens of one file may be parsed again. Past it, a statement with an
	// error is skipped whole.
	retryBudget = 500_000
	// proofLength is how many tokens the parser must take from an error on, for a guess to be right.
	proofLength = 3
)

// recovery parses statements whatever their errors.
type recovery struct {
	reporter *diag.Reporter
	budget   int
	// skipped has the tokens that each hole for a statement stands for.
	skipped map[*token][]*token
}

func newRecovery(reporter *diag.Reporter) *recovery {
	return &recovery{reporter: reporter, budget: retryBudget, skipped: map[*token][]*token{}}
}

func (r *recovery) parse(tokens []*token) parser.IProgramContext {
	for {
		tree, failed := tryParse(tokens)
		if failed == nil {
			return tree
		}
		r.budget -= len(tokens)
		tokens = r.recover(tokens, failed)
	}
}

// recover reports a failure, and returns tokens on which the parser gets further.
func (r *recovery) recover(tokens []*token, f *failure) []*token {
	everything := part{parser.CQLParserBAD_STATEMENT, 0, len(tokens) - 1}
	if tokens[f.at].isHole() || f.at > 0 && tokens[f.at-1].is(parser.CQLParserBAD_ITEM, parser.CQLParserBAD_CLAUSE) {
		// The last hole was too small, and its error has been reported.
		return r.skip(tokens, everything)
	}
	if r.budget < 0 || r.reporter.Full() {
		r.explain(tokens, f)
		return r.skip(tokens, everything)
	}
	if !f.tooDeep && unsupported(tokens, f) == nil {
		for _, guess := range []func([]*token, *failure) []*token{r.respell, r.unreserve, r.insert} {
			if mended := guess(tokens, f); mended != nil {
				return mended
			}
		}
	}
	r.explain(tokens, f)
	return r.skip(tokens, badPart(tokens, f.at))
}

// suspects are the places where the cause of a failure may be. A misspelt keyword often passes for
// an alias, so that only the next token fails.
func suspects(f *failure) []int { return []int{f.at, max(f.at-1, 0)} }

// respell tries a word as each keyword that it resembles.
func (r *recovery) respell(tokens []*token, f *failure) []*token {
	for _, i := range suspects(f) {
		if tokens[i].kind != parser.CQLParserWORD {
			continue
		}
		for _, keyword := range diag.Nearest(tokens[i].text, Keywords()) {
			respelt := &token{kind: keywordKind(keyword), span: tokens[i].span, text: keyword}
			if mended := replace(tokens, i, i+1, respelt); r.reaches(mended, i+proofLength) {
				r.misspelt(tokens[i], keyword)
				return mended
			}
		}
	}
	return nil
}

// unreserve tries a reserved word as a name.
func (r *recovery) unreserve(tokens []*token, f *failure) []*token {
	for _, i := range suspects(f) {
		t := tokens[i]
		if !t.isReserved() || i != f.at && tokens[f.at].kind == antlr.TokenEOF || t.startsStatement() && t.startsLine {
			continue
		}
		if t.startsClause() && tokens[i+1].isName() {
			// As a name, FROM would take its stream for an alias.
			continue
		}
		// NATURAL stands for any name that cannot be an alias without AS.
		if mended := replace(tokens, i, i+1, t.as(parser.CQLParserNATURAL)); r.reaches(mended, f.at+proofLength) {
			r.reservedName(t)
			return mended
		}
	}
	return nil
}

// insert tries the one keyword that could come next.
func (r *recovery) insert(tokens []*token, f *failure) []*token {
	for _, kind := range []int{parser.CQLParserWITH, parser.CQLParserINTO, parser.CQLParserBY, parser.CQLParserWINDOW, parser.CQLParserSQL} {
		if !f.expects(kind) || f.expects(parser.CQLParserWORD) {
			continue
		}
		if mended := replace(tokens, f.at, f.at, tokens[f.at].as(kind)); r.reaches(mended, f.at+proofLength) {
			r.missing(kind, tokens[f.at])
			return mended
		}
	}
	return nil
}

// reaches reports whether the parser takes all tokens before the one at goal.
func (r *recovery) reaches(tokens []*token, goal int) bool {
	if r.budget -= len(tokens); r.budget < 0 {
		return false
	}
	_, failed := tryParse(tokens)
	return failed == nil || failed.at >= goal
}

// skip puts a hole in place of a part.
func (r *recovery) skip(tokens []*token, p part) []*token {
	hole := tokens[p.start].as(p.hole)
	for _, t := range tokens[p.start:p.end] {
		if earlier, found := r.skipped[t]; found {
			r.skipped[hole] = append(r.skipped[hole], earlier...)
		} else if p.hole == parser.CQLParserBAD_STATEMENT {
			r.skipped[hole] = append(r.skipped[hole], t)
		}
	}
	return replace(tokens, p.start, p.end, hole)
}

func replace(tokens []*token, start, end int, with *token) []*token {
	return slices.Concat(tokens[:start], []*token{with}, tokens[end:])
}
