package value

import "strings"

// These accumulators copy the text that they keep, since an event's text points into its input.

// MinText is min(x) of text.
type MinText struct{ Min[string] }

// Add takes x into account unless it is NULL.
func (m *MinText) Add(x Null[string]) {
	if x.Valid && (!m.least.Valid || x.V < m.least.V) {
		m.least = Some(strings.Clone(x.V))
	}
}

// Merge adds the values of later.
func (m *MinText) Merge(later *MinText) { m.Min.Merge(&later.Min) }

// MaxText is max(x) of text.
type MaxText struct{ Max[string] }

// Add takes x into account unless it is NULL.
func (m *MaxText) Add(x Null[string]) {
	if x.Valid && (!m.greatest.Valid || x.V > m.greatest.V) {
		m.greatest = Some(strings.Clone(x.V))
	}
}

// Merge adds the values of later.
func (m *MaxText) Merge(later *MaxText) { m.Max.Merge(&later.Max) }

// FirstText is firstval(x) of text.
type FirstText struct{ First[string] }

// Add keeps x, even NULL, if it is the first.
func (f *FirstText) Add(x Null[string]) {
	if !f.seen {
		f.First = First[string]{strings.Clone(x.V), x.Valid, true}
	}
}

// Merge adds the values of later.
func (f *FirstText) Merge(later *FirstText) { f.First.Merge(&later.First) }

// LastText is lastval(x) of text.
type LastText struct{ Last[string] }

// Add keeps x, even NULL.
func (l *LastText) Add(x Null[string]) {
	if x.V != l.value {
		l.value = strings.Clone(x.V)
	}
	l.valid, l.seen = x.Valid, true
}

// Merge adds the values of later.
func (l *LastText) Merge(later *LastText) { l.Last.Merge(&later.Last) }
