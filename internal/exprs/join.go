package exprs

import "github.com/cqlgen/cqlgen/expr"

// JoinKeys takes the keys of each expr.Side out of the terms of a join's condition.
func JoinKeys(terms []expr.Expr) (keys [2][]expr.Expr, rest []expr.Expr) {
	for _, term := range terms {
		if left, right := KeyPair(term); left != nil {
			keys[expr.Left], keys[expr.Right] = append(keys[expr.Left], left), append(keys[expr.Right], right)
		} else {
			rest = append(rest, term)
		}
	}
	return keys, rest
}

// KeyPair returns the sides of a term that equates a value of each row, unless one can overflow.
func KeyPair(term expr.Expr) (left, right expr.Expr) {
	call, ok := term.(*expr.Call)
	if !ok || call.Func != expr.Equal || expr.CanOverflow(call) {
		return nil, nil
	}
	for first := range 2 {
		left, right = call.Args[first], call.Args[1-first]
		if ReadsOnly(left, int(expr.Left)) && ReadsOnly(right, int(expr.Right)) {
			return left, right
		}
	}
	return nil, nil
}

// ReadsOnly reports whether e reads one side and not the other.
func ReadsOnly(e expr.Expr, side int) bool {
	reads := Sides(e)
	return reads[side] && !reads[1-side]
}
