package diag

import (
	"cmp"
	"fmt"
	"slices"
)

const (
	// maxDiagnostics is the length of the longest List.
	maxDiagnostics = 100
	// maxWording bounds a message or a hint, which may quote names of any length.
	maxWording = 400
)

// Reporter collects the problems that the stages of the compiler find in one Source.
type Reporter struct {
	source  *Source
	reports []*Report
	errors  int
}

// Report is a problem that has been found, and can still be given a hint.
type Report struct {
	span       Span
	severity   Severity
	message    string
	hint       string
	unfinished bool
	// suggest runs only for the reports that are shown, since it reads every known name.
	suggest func() string
}

// NewReporter returns a Reporter that has no problems yet.
func NewReporter(source *Source) *Reporter { return &Reporter{source: source} }

// Source returns the text that the problems are in.
func (r *Reporter) Source() *Source { return r.source }

// Errors returns how many errors have been reported.
func (r *Reporter) Errors() int { return r.errors }

// Full reports whether there are more errors than can be shown.
func (r *Reporter) Full() bool { return r.errors > maxDiagnostics }

// Errorf reports a problem that stops the compilation.
func (r *Reporter) Errorf(at Span, format string, args ...any) *Report {
	r.errors++
	return r.add(at, Error, fmt.Sprintf(format, args...))
}

// Warnf reports a problem that does not stop the compilation.
func (r *Reporter) Warnf(at Span, format string, args ...any) *Report {
	return r.add(at, Warning, fmt.Sprintf(format, args...))
}

func (r *Reporter) add(at Span, severity Severity, message string) *Report {
	report := &Report{span: at, severity: severity, message: shorten(message)}
	r.reports = append(r.reports, report)
	return report
}

// Hintf says what to do about the problem.
func (r *Report) Hintf(format string, args ...any) *Report {
	r.hint = shorten(fmt.Sprintf(format, args...))
	return r
}

// MarkUnfinished says that the program only lacks something, which more text can supply.
func (r *Report) MarkUnfinished() { r.unfinished = true }

// Suggest makes the hint the known name that word is nearest to. If none is near and there is no
// other hint, it lists the first few after the words in intro.
func (r *Report) Suggest(word, intro string, known func() []string) *Report {
	r.suggest = func() string {
		names := known()
		if near := Nearest(word, names); len(near) > 0 {
			return fmt.Sprintf("did you mean %s?", near[0])
		}
		if r.hint != "" || len(names) == 0 {
			return r.hint
		}
		return intro + " " + enumerate(names)
	}
	return r
}

// List returns each problem once, in the order of their places. If there are too many, errors are
// kept ahead of warnings, and the last diagnostic says so.
func (r *Reporter) List() List {
	reports := slices.Clone(r.reports)
	slices.SortStableFunc(reports, byPlace)
	reports = slices.CompactFunc(reports, func(a, b *Report) bool {
		return a.span == b.span && a.message == b.message
	})
	if len(reports) > maxDiagnostics {
		reports = capped(reports)
	}
	var list List
	for _, report := range reports {
		list = append(list, r.diagnostic(report))
	}
	return list
}

func byPlace(a, b *Report) int { return cmp.Compare(a.span.Start, b.span.Start) }

func capped(reports []*Report) []*Report {
	slices.SortStableFunc(reports, func(a, b *Report) int { return cmp.Compare(a.severity, b.severity) })
	kept, next := reports[:maxDiagnostics-1], reports[maxDiagnostics-1]
	slices.SortStableFunc(kept, byPlace)
	return append(kept, &Report{
		span:     slices.MaxFunc([]*Report{next, kept[len(kept)-1]}, byPlace).span,
		severity: next.severity,
		message:  fmt.Sprintf("too many problems: the limit is %d diagnostics", maxDiagnostics),
		hint:     "fix those above to see the rest",
	})
}

func (r *Reporter) diagnostic(report *Report) Diagnostic {
	s, span := r.source, report.span
	line := s.Line(span.Start)
	start := s.lineStarts[line-1]
	hint := report.hint
	if report.suggest != nil {
		hint = shorten(report.suggest())
	}
	return Diagnostic{
		File: s.name, Line: line, Column: span.Start - start + 1,
		Severity: report.severity, Message: report.message, Hint: hint, unfinished: report.unfinished,
		excerpt: cutExcerpt(s.text[start:s.LineEnd(span.Start)], span.Start-start, span.End-start),
	}
}

func shorten(text string) string {
	count := 0
	for i := range text {
		if count++; count > maxWording {
			return printable(text[:i]) + "…"
		}
	}
	return printable(text)
}
