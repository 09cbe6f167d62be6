package state

// Codec either saves what it is pointed at, or restores it, so that one function describes both. One of
// its fields is nil.
type Codec struct {
	W *Writer
	R *Reader
}

// Since reports whether what a format has added is to be transferred, which it is unless an older one is being read.
func (c Codec) Since(format int) bool { return c.R == nil || c.R.Format == 0 || c.R.Format >= format }

// Restores reports whether c reads.
func (c Codec) Restores() bool { return c.R != nil }

// Int transfers a signed number.
func (c Codec) Int(v *int64) {
	if c.W != nil {
		c.W.Int(*v)
	} else {
		*v = c.R.Int()
	}
}

// Uint transfers an unsigned number.
func (c Codec) Uint(v *uint64) {
	if c.W != nil {
		c.W.Uint(*v)
	} else {
		*v = c.R.Uint()
	}
}

// Bool transfers a truth value, and returns it.
func (c Codec) Bool(v *bool) bool {
	if c.W != nil {
		c.W.Bool(*v)
	} else {
		*v = c.R.Bool()
	}
	return *v
}

// Float transfers a floating number.
func (c Codec) Float(v *float64) {
	if c.W != nil {
		c.W.Float(*v)
	} else {
		*v = c.R.Float()
	}
}

// Text transfers a string.
func (c Codec) Text(v *string) {
	if c.W != nil {
		c.W.Text(*v)
	} else {
		*v = c.R.Text()
	}
}

// Bytes transfers bytes, which it does not copy when it restores them.
func (c Codec) Bytes(v *[]byte) {
	if c.W != nil {
		c.W.Count(len(*v))
		c.W.Buffer = append(c.W.Buffer, *v...)
	} else {
		*v = c.R.Bytes()
	}
}

// Integer is a signed integer type.
type Integer interface {
	int | int8 | int16 | int32 | int64
}

// Number transfers a signed number of any size.
func Number[T Integer](c Codec, v *T) {
	wide := int64(*v)
	c.Int(&wide)
	*v = T(wide)
}

// Offset transfers a number as its difference from another.
func (c Codec) Offset(v *int64, from int64) {
	if c.W != nil {
		c.W.Int(*v - from)
	} else {
		*v = from + c.R.Int()
	}
}

// Series transfers each of some numbers, such as times, as its difference from the one before. It starts
// anew in each entry that is saved apart.
type Series struct {
	last  int64
	entry int
}

// Transfer takes the next number.
func (s *Series) Transfer(c Codec, v *int64) {
	if entry := c.entries(); entry != s.entry {
		*s = Series{entry: entry}
	}
	if c.W != nil {
		c.W.Int(*v - s.last)
	} else {
		*v = s.last + c.R.Int()
	}
	s.last = *v
}

func (c Codec) entries() int {
	if c.W != nil {
		return c.W.entries
	}
	return c.R.entries
}

// List transfers a slice, which must be empty if it is restored.
func List[T any](c Codec, list *[]T, element func(*T, Codec)) {
	if c.Restores() {
		for i := range c.R.Each {
			*list = Extend(*list)
			element(&(*list)[i], c)
		}
		return
	}
	c.W.Count(len(*list))
	for i := range *list {
		element(&(*list)[i], c)
	}
}
