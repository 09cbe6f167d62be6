package analyzer

import (
	"fmt"
	"slices"

	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/types"
)

// row is a list of attributes.
type row struct {
	columns []graph.Column
	// timeUnits has, for each column that is a copy of the time attribute, what it counts; else 0.
	timeUnits []types.Unit
	index     map[string]int
	// partial is set if an error may have lost some columns.
	partial bool
	// excused has the names that the row would probably have but for an error.
	excused map[string]bool
}

func (r *row) excuse(names ...string) {
	if r.excused == nil {
		r.excused = map[string]bool{}
	}
	for _, name := range names {
		r.excused[fold(name)] = true
	}
}

// mayHave reports whether an earlier error could be why the row lacks a name.
func (r *row) mayHave(name string) bool { return r.partial || r.excused[fold(name)] }

// add appends a column, and reports whether its name is new.
func (r *row) add(name string, t types.Type, timeUnit types.Unit) (isNew bool) {
	_, taken := r.find(name)
	if r.index == nil {
		r.index = map[string]int{}
	}
	if !taken {
		r.index[fold(name)] = len(r.columns)
	}
	r.columns, r.timeUnits = append(r.columns, graph.Column{Name: name, Type: t}), append(r.timeUnits, timeUnit)
	return !taken
}

func (r *row) find(name string) (index int, found bool) {
	index, found = r.index[fold(name)]
	return index, found
}

// exact finds an attribute as SiddhiQL does, minding letter case.
func (r *row) exact(name string) (index int, found bool) {
	index, found = r.find(name)
	return index, found && r.columns[index].Name == name
}

// freeName returns name, or if the row has it, name with a number.
func (r *row) freeName(name string) string {
	free := name
	for n := len(r.columns) + 1; ; n++ {
		if _, taken := r.find(free); !taken {
			return free
		}
		free = fmt.Sprintf("%s_%d", name, n)
	}
}

// numberedName returns name with the least number from first on that the row lacks.
func (r *row) numberedName(name string, first int) string {
	for n := first; ; n++ {
		numbered := fmt.Sprintf("%s_%d", name, n)
		if _, taken := r.find(numbered); !taken {
			return numbered
		}
	}
}

func (r *row) names() []string {
	var names []string
	for _, column := range r.columns {
		names = append(names, column.Name)
	}
	return names
}

func (r *row) allowNulls() {
	for i := range r.columns {
		r.columns[i].Type.NotNull = false
	}
}

// padded returns the row as an outer join sees it.
func (r *row) padded() *row {
	padded := *r
	padded.columns = slices.Clone(r.columns)
	padded.allowNulls()
	return &padded
}
