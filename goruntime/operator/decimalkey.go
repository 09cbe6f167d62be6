package operator

import "github.com/cqlgen/cqlgen/goruntime/value"

// DecimalKey makes a key of a DECIMAL. Equal numbers have one key, whatever their scales.
func DecimalKey(v value.Null[value.Decimal]) Key { return TextKey(value.DecimalOrder(v)) }

// DecimalOf undoes DecimalKey, and gives the number its least scale.
func DecimalOf(k Key) value.Null[value.Decimal] {
	var scratch [16]byte
	return value.DecimalOfOrder(value.Null[string]{V: view(k.bytes(&scratch)), Valid: !k.isNull()})
}
