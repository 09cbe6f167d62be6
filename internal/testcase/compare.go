package testcase

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	tolerance = 1e-9
	// maxShown is how many differing rows a failure shows.
	maxShown = 3
)

// comparison says when two tables count as the same.
type comparison struct {
	// floating marks the columns whose values may differ by the tolerance.
	floating  []bool
	unordered bool
}

func (c comparison) compareText(wantText, gotText string) error {
	want, err := parseRows(wantText)
	if err != nil {
		return err
	}
	got, err := parseRows(gotText)
	switch {
	case err != nil:
		return fmt.Errorf("in the output, %w", err)
	case len(got) == 0:
		return errors.New("the output has no header")
	case len(want) == 0:
		return fmt.Errorf("the file is empty; it needs at least the header %s", got[0])
	case !slices.EqualFunc(want[0].cells, got[0].cells, func(a, b cell) bool { return strings.EqualFold(a.text, b.text) }):
		return fmt.Errorf("the header differs\n  want %s\n  got  %s", want[0], got[0])
	}
	want, got = want[1:], got[1:]
	differences := c.differencesInOrder
	if c.unordered {
		differences = c.differencesInAnyOrder
	}
	lines := differences(want, got)
	if len(lines) == 0 {
		return nil
	}
	return fmt.Errorf("the rows differ (want %d, got %d)\n  %s", len(want), len(got), strings.Join(lines, "\n  "))
}

func (c comparison) differencesInOrder(want, got []row) []string {
	show := func(rows []row, i int) string {
		if i >= len(rows) {
			return "(no more rows)"
		}
		return rows[i].String()
	}
	var lines []string
	for i := 0; i < max(len(want), len(got)) && len(lines) < 2*maxShown; i++ {
		if i >= min(len(want), len(got)) || !c.same(want[i], got[i]) {
			label := fmt.Sprintf("row %d:", i+1)
			lines = append(lines, label+" want "+show(want, i), fmt.Sprintf("%*s got  %s", len(label), "", show(got, i)))
		}
	}
	return lines
}

func (c comparison) differencesInAnyOrder(want, got []row) []string {
	// Identical rows pair off first, so that a near match cannot take another row's partner.
	want, got = comparison{}.pairOff(want, got)
	want, got = c.pairOff(want, got)
	var lines []string
	for _, r := range want[:min(len(want), maxShown)] {
		lines = append(lines, "missing:    "+r.String())
	}
	for _, r := range got[:min(len(got), maxShown)] {
		lines = append(lines, "unexpected: "+r.String())
	}
	return lines
}

// pairOff returns the rows of each table that have no partner in the other.
func (c comparison) pairOff(want, got []row) (missing, unexpected []row) {
	candidates := map[string][]int{}
	for i, r := range got {
		key := c.exactPart(r)
		candidates[key] = append(candidates[key], i)
	}
	paired := make([]bool, len(got))
	for _, r := range want {
		key := c.exactPart(r)
		free := candidates[key]
		at := slices.IndexFunc(free, func(i int) bool { return c.same(r, got[i]) })
		if at < 0 {
			missing = append(missing, r)
			continue
		}
		paired[free[at]] = true
		free[at] = free[0]
		candidates[key] = free[1:]
	}
	for i, r := range got {
		if !paired[i] {
			unexpected = append(unexpected, r)
		}
	}
	return missing, unexpected
}

func (c comparison) exactPart(r row) string {
	var key []byte
	for i, value := range r.cells {
		if !c.isFloating(i) && !value.null {
			key = strconv.AppendQuote(key, value.text)
		}
		key = append(key, ',')
	}
	return string(key)
}

func (c comparison) isFloating(column int) bool {
	return column < len(c.floating) && c.floating[column]
}

func (c comparison) same(want, got row) bool {
	if len(want.cells) != len(got.cells) {
		return false
	}
	for i, a := range want.cells {
		if b := got.cells[i]; a != b && (!c.isFloating(i) || !near(a.text, b.text)) {
			return false
		}
	}
	return true
}

func near(wantText, gotText string) bool {
	want, wantErr := strconv.ParseFloat(wantText, 64)
	got, gotErr := strconv.ParseFloat(gotText, 64)
	return wantErr == nil && gotErr == nil && !math.IsInf(want, 0) &&
		math.Abs(want-got) <= tolerance*max(math.Abs(want), math.Abs(got))
}
