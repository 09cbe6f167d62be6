package state

// Codec either saves what it is pointed at, or restores it, so that one function describes both. One of
// its fields is nil.
type Codec struct {
	W *Writer
	R *Reader
}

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
