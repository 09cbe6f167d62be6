package result

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
)

// A Set is the measurements of one machine on one number of rows.
type Set struct {
	Machine      string        `json:"machine"`
	Rows         int           `json:"rows"`
	Measurements []Measurement `json:"measurements"`
}

// Find returns a measurement, or one without runs, whose figures are unknown.
func (s *Set) Find(input Input, workload string, engine Engine) Measurement {
	if i := s.index(Key{input, workload, engine}); i >= 0 {
		return s.Measurements[i]
	}
	return Measurement{}
}

// Taken reports whether the measurement was tried, with or without success.
func (m Measurement) Taken() bool { return m.Key != Key{} }

func (s *Set) index(key Key) int {
	return slices.IndexFunc(s.Measurements, func(m Measurement) bool { return m.Key == key })
}

// Put adds a measurement, in the place of any with its key.
func (s *Set) Put(m Measurement) {
	if i := s.index(m.Key); i >= 0 {
		s.Measurements[i] = m
	} else {
		s.Measurements = append(s.Measurements, m)
	}
}

// Merge puts the measurements of a later set into s, if the two can be compared.
func (s *Set) Merge(later *Set) error {
	if len(s.Measurements) > 0 && (s.Rows != later.Rows || s.Machine != later.Machine) {
		return fmt.Errorf("results for %d rows on %s cannot be merged with results for %d rows on %s",
			s.Rows, s.Machine, later.Rows, later.Machine)
	}
	s.Machine, s.Rows = later.Machine, later.Rows
	for _, m := range later.Measurements {
		s.Put(m)
	}
	return nil
}

// Load reads and merges files that Save wrote. Later files win.
func Load(paths []string) (*Set, error) {
	merged := new(Set)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		var set Set
		if err := json.Unmarshal(text, &set); err != nil {
			return nil, fmt.Errorf("%s is not a file of results: %w", path, err)
		}
		if err := merged.Merge(&set); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return merged, nil
}

// Save writes the set as JSON.
func (s *Set) Save(path string) error {
	text, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o644)
}
