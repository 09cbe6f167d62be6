package value

import "cmp"

// Eq is a = b.
func Eq[T comparable](a, b Null[T]) Null[bool] {
	valid := a.Valid && b.Valid
	return Null[bool]{valid && a.V == b.V, valid}
}

// Ne is a <> b.
func Ne[T comparable](a, b Null[T]) Null[bool] {
	valid := a.Valid && b.Valid
	return Null[bool]{valid && a.V != b.V, valid}
}

// Lt is a < b. The byte order of UTF-8 is the order of its code points.
func Lt[T cmp.Ordered](a, b Null[T]) Null[bool] {
	valid := a.Valid && b.Valid
	return Null[bool]{valid && a.V < b.V, valid}
}

// Le is a <= b.
func Le[T cmp.Ordered](a, b Null[T]) Null[bool] {
	valid := a.Valid && b.Valid
	return Null[bool]{valid && a.V <= b.V, valid}
}

// Gt is a > b.
func Gt[T cmp.Ordered](a, b Null[T]) Null[bool] {
	valid := a.Valid && b.Valid
	return Null[bool]{valid && a.V > b.V, valid}
}

// Ge is a >= b.
func Ge[T cmp.Ordered](a, b Null[T]) Null[bool] {
	valid := a.Valid && b.Valid
	return Null[bool]{valid && a.V >= b.V, valid}
}

// Between is x >= low AND x <= high.
func Between[T cmp.Ordered](x, low, high Null[T]) Null[bool] {
	outside := low.Valid && x.V < low.V || high.Valid && x.V > high.V
	known := x.Valid && (outside || low.Valid && high.Valid)
	return Null[bool]{known && !outside, known}
}

// In is TRUE if x is in the list, and otherwise NULL if x or one of the list is.
func In[T comparable](x Null[T], list ...Null[T]) Null[bool] {
	if !x.Valid {
		return Null[bool]{}
	}
	known := true
	for _, item := range list {
		if item == x {
			return Null[bool]{true, true}
		}
		known = known && item.Valid
	}
	return Null[bool]{false, known}
}

// IsTrue reports whether x is neither FALSE nor NULL.
func IsTrue(x Null[bool]) bool { return x.V }

// IsFalse reports whether x is neither TRUE nor NULL.
func IsFalse(x Null[bool]) bool { return x.Valid && !x.V }

// Not is NOT x.
func Not(x Null[bool]) Null[bool] { return Null[bool]{IsFalse(x), x.Valid} }

// And is FALSE if either term is, and otherwise NULL if either is.
func And(a, b Null[bool]) Null[bool] {
	return Null[bool]{a.V && b.V, a.V && b.V || IsFalse(a) || IsFalse(b)}
}

// Or is TRUE if either term is, and otherwise NULL if either is.
func Or(a, b Null[bool]) Null[bool] {
	return Null[bool]{a.V || b.V, a.V || b.V || a.Valid && b.Valid}
}

// Least yields the least argument that is not NULL.
func Least[T cmp.Ordered](values ...Null[T]) Null[T] {
	var least Min[T]
	for _, v := range values {
		least.Add(v)
	}
	return least.Result()
}

// Greatest yields the greatest argument that is not NULL.
func Greatest[T cmp.Ordered](values ...Null[T]) Null[T] {
	var greatest Max[T]
	for _, v := range values {
		greatest.Add(v)
	}
	return greatest.Result()
}
