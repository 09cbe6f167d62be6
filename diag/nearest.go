package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	// maxTypoLength keeps the quadratic edit distance away from names that nobody typed.
	maxTypoLength = 64
	maxListed     = 12
)

// Nearest returns the known names that word could be a misspelling of, the likeliest first.
func Nearest(word string, known []string) []string {
	if len(word) > maxTypoLength {
		return nil
	}
	word = strings.ToLower(word)
	allowed := min((len(word)+1)/3, 3)
	distances := map[string]int{}
	var near []string
	for _, name := range known {
		if max(len(name)-len(word), len(word)-len(name)) > allowed {
			continue
		}
		if d := distance(word, strings.ToLower(name)); d <= allowed && d < len(word) {
			distances[name] = d
			near = append(near, name)
		}
	}
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return near
}

// distance counts edits, where swapping two neighbours is a single one.
func distance(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	if len(a) == len(b) && i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
		return 1
	}
	return levenshtein.ComputeDistance(a, b)
}

func enumerate(names []string) string {
	if len(names) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed], ", "), len(names)-maxListed)
	}
	return strings.Join(names, ", ")
}
