package value

import (
	"fmt"
	"slices"

	"github.com/cqlgen/cqlgen/goruntime/state"
)

// transferable is an accumulator, or a part of one.
type transferable interface{ transfer(c state.Codec) }

// Transfer is for the runtime's own use. It saves or restores what each field points to: a value, a [Null],
// an accumulator, or anything with a method Transfer. What it restores into must be zero.
func Transfer(c state.Codec, fields ...any) {
	for _, field := range fields {
		switch f := field.(type) {
		case transferable:
			f.transfer(c)
		case interface{ Transfer(c state.Codec) }:
			f.Transfer(c)
		default:
			transferPlain(c, field)
		}
	}
}

func transferPlain(c state.Codec, field any) {
	switch f := field.(type) {
	case *bool:
		c.Bool(f)
	case *int8:
		transferInt(c, f)
	case *int16:
		transferInt(c, f)
	case *int32:
		transferInt(c, f)
	case *int64:
		c.Int(f)
	case *float32:
		wide := float64(*f)
		c.Float(&wide)
		*f = float32(wide)
	case *float64:
		c.Float(f)
	case *string:
		c.Text(f)
	case *Decimal:
		f.transfer(c)
	default:
		panic(fmt.Sprintf("value: cannot save a %T", field))
	}
}

func transferInt[T Int](c state.Codec, v *T) {
	if c.W != nil {
		c.W.Int(int64(*v))
	} else {
		*v = T(c.R.Int())
	}
}

// transfer writes the commonest values without a further call, since a checkpoint may have millions.
func (n *Null[T]) transfer(c state.Codec) {
	if w := c.W; w != nil && n.Valid {
		switch v := any(&n.V).(type) {
		case *int32:
			w.Bool(true)
			w.Int(int64(*v))
			return
		case *int64:
			w.Bool(true)
			w.Int(*v)
			return
		}
	}
	if c.Bool(&n.Valid) {
		Transfer(c, &n.V)
	}
}

// transfer takes a Decimal as its text. That of a sum may have more digits than ParseDecimal allows.
func (d *Decimal) transfer(c state.Codec) {
	if c.W != nil {
		var scratch [48]byte
		c.W.Bytes(AppendDecimal(scratch[:0], *d))
		return
	}
	var parts decimal
	if !parts.scan([]byte(c.R.Text())) || parts.exponent != 0 {
		c.R.Fail()
		return
	}
	*d = decimalOf(slices.Concat(parts.whole, parts.fraction), int32(len(parts.fraction)), parts.negative)
}
