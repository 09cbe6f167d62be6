package golang

import "testing"

func TestOnlyUnreadLocalsAreBlanked(t *testing.T) {
	const start, end = "// A comment.\npackage p\n\nfunc f() {\n", "\tread := 2\n\tg(read, s.row)\n}\n\ntype t struct{ row int }\n\nvar global int\n"
	got := blankUnread([]byte(start + "\tvar o int\n\trow := 1\n" + end))
	if want := start + "\tvar _ int\n\t_ = 1\n" + end; string(got) != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
