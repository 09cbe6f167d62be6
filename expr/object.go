package expr

// Functions of Objects.
const (
	// AsObject takes a Text that is compact JSON already, such as a number's.
	AsObject Func = "object"
	// ObjectType yields the Text string, boolean, int, long, double, array or object. A number with
	// no point or exponent is an int or a long if it fits one.
	ObjectType Func = "object_type"
)
