package value

// decimal is the parts of a number in decimal notation.
type decimal struct {
	negative        bool
	whole, fraction []byte
	exponent        int
}

// scan reports whether text is a sign, digits with a point, and an exponent, of which only a digit
// is required. That leaves out the hexadecimal numbers, underscores and infinities of strconv.
func (d *decimal) scan(text []byte) bool {
	// No text is so long that its digits make up for this exponent.
	const farthest = 100_000_000
	s := scanner{rest: text}
	d.negative = s.sign() < 0
	d.whole = s.digits()
	if s.skip('.') {
		d.fraction = s.digits()
	}
	if s.skip('e') || s.skip('E') {
		sign, digits := s.sign(), s.digits()
		for _, c := range digits {
			d.exponent = min(d.exponent*10+int(c-'0'), farthest)
		}
		if sign < 0 {
			d.exponent = -d.exponent
		}
		s.failed = len(digits) == 0
	}
	return s.finished() && d.digits() > 0
}

func (d *decimal) digits() int { return len(d.whole) + len(d.fraction) }

// digit returns the digit at index i, the point aside. Past the last there are zeros.
func (d *decimal) digit(i int) uint64 {
	switch {
	case i < len(d.whole):
		return uint64(d.whole[i] - '0')
	case i < d.digits():
		return uint64(d.fraction[i-len(d.whole)] - '0')
	}
	return 0
}

// scanner takes text apart from the left, and remembers whether it lacked something required.
type scanner struct {
	rest   []byte
	failed bool
}

func (s *scanner) finished() bool { return !s.failed && len(s.rest) == 0 }

func (s *scanner) skip(c byte) bool {
	if len(s.rest) == 0 || s.rest[0] != c {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

func (s *scanner) require(ok bool) { s.failed = s.failed || !ok }

// sign takes a sign and returns it, or 0 if there is none.
func (s *scanner) sign() int64 {
	switch {
	case s.skip('-'):
		return -1
	case s.skip('+'):
		return 1
	}
	return 0
}

func (s *scanner) digits() []byte {
	n := 0
	for n < len(s.rest) && isDigit(s.rest[n]) {
		n++
	}
	digits := s.rest[:n]
	s.rest = s.rest[n:]
	return digits
}

// number takes a run of digits, of which it requires from fewest to most.
func (s *scanner) number(fewest, most int) int64 {
	digits := s.digits()
	s.require(len(digits) >= fewest && len(digits) <= most)
	n, _ := parseDigits(digits)
	return n
}

// pair takes two digits, whatever follows them.
func (s *scanner) pair() int64 {
	if len(s.rest) < 2 || !isDigit(s.rest[0]) || !isDigit(s.rest[1]) {
		s.failed = true
		return 0
	}
	n := int64(s.rest[0]-'0')*10 + int64(s.rest[1]-'0')
	s.rest = s.rest[2:]
	return n
}
