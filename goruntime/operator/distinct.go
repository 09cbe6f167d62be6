package operator

// distinct is the set of values in one group's window. Each is filed under the last slice that held
// it, in a list from oldest to newest, so dropping a slice looks only at what leaves with it.
type distinct struct {
	values table[sighting]
	// These are meaningless while the set is empty.
	oldest, newest int32
}

type sighting struct {
	slice        int64
	older, newer int32
}

// add notes a value in the open slice, which is known by its start.
func (d *distinct) add(value Key, slice int64) {
	if d.values.len() == 0 {
		d.oldest, d.newest = none, none
	}
	id := d.values.find(value)
	switch {
	case id == none:
		id = d.values.insert(value, sighting{})
	case d.values.at(id).slice == slice:
		return
	default:
		d.unlink(id)
	}
	*d.values.at(id) = sighting{slice: slice, older: d.newest, newer: none}
	if d.newest == none {
		d.oldest = id
	} else {
		d.values.at(d.newest).newer = id
	}
	d.newest = id
}

// dropThrough drops the values that no slice after the given one holds.
func (d *distinct) dropThrough(slice int64) {
	for d.values.len() > 0 && d.values.at(d.oldest).slice <= slice {
		id := d.oldest
		d.unlink(id)
		d.values.remove(id)
	}
	if d.values.sparse() {
		renumbered := d.values.compact()
		renumber(renumbered, &d.oldest, &d.newest)
		for s := range d.values.all {
			renumber(renumbered, &s.older, &s.newer)
		}
	}
}

func (d *distinct) unlink(id int32) {
	s := d.values.at(id)
	if s.older == none {
		d.oldest = s.newer
	} else {
		d.values.at(s.older).newer = s.newer
	}
	if s.newer == none {
		d.newest = s.older
	} else {
		d.values.at(s.newer).older = s.older
	}
}
