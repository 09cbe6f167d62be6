package storm

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/cqlgen/cqlgen/catalog"
)

var keywords = strings.Fields(`_ abstract assert boolean break byte case catch char class const
	continue default do double else enum extends false final finally float for goto if implements import
	instanceof int interface long native new null package permits private protected public record return
	sealed short static strictfp super switch synchronized this throw throws transient true try var void
	volatile while yield`)

// objectMethods cannot be the accessors of a record.
var objectMethods = strings.Fields("clone equals finalize getClass hashCode notify notifyAll toString wait")

// localNames are the variables and lambda parameters that generated code declares for itself.
var localNames = strings.Fields("builder run tasks stages e l r w total args key pair rows turn m taken automaton state later at change")

// libraryTypes lists, by package, the classes that generated code names. Those of the catalog are in the
// package value, unless they stand here.
var libraryTypes = map[string]string{
	"java.lang":                 "Boolean Byte Double Float Integer Long Math Object Override Short String System",
	"java.math":                 "BigDecimal",
	"cqlgen.runtime.round":      "Task",
	"java.util":                 "List",
	"org.apache.storm.topology": "TopologyBuilder",
	"java.time":                 "Duration ZoneId",
	"cqlgen.runtime.format":     "Column Json Pace Schema Serde Style TimeStyle",
	"cqlgen.runtime.operator":   "Deadline Pair Pairing SqlStatement Unnested",
	"cqlgen.runtime.state":      "Key Savable StateReader StateWriter",
	"cqlgen.runtime.run":        "Declared Input",
	"cqlgen.runtime.storm": `DelayBolt LookupJoinBolt TimedJoinBolt DistinctBolt GatherBolt OnTimeBolt TopBolt WithoutBolt
		AggregateBolt FilterBolt JoinBolt Launcher MapBolt PatternBolt RecognizeBolt ReadSQLBolt Run Spout
		BroadcastBolt CombineBolt RollingBolt UnionBolt UnnestBolt WindowBolt WindowJoinBolt WriteSQLBolt
		KeepBolt NetBolt RankBolt TotalsBolt UpdatingJoinBolt`,
	"cqlgen.runtime.value": "DoubleExtreme External Extreme LongExtreme ObjectExtreme Pick Repeats Spelling Turn Unit ValueSet",
	"cqlgen.runtime.operator.window": `Aggregation Batched Calendar ClosingWindow Gathering Grid Keyed Lookback PackedPartial Partial Recent
		Schedule Selection Share Sliding Sort Sorted`,
	"cqlgen.runtime.operator.join":      "Combine Join LookupJoin Matching TimedJoin WindowJoin Without",
	"cqlgen.runtime.operator.update":    "Keep Ranking Totalling UpdatingJoin",
	"cqlgen.runtime.operator.pattern":   "Automaton Step",
	"cqlgen.runtime.operator.recognize": "RowPattern Rows",
}

var packageOf = func() map[string]string {
	packages := map[string]string{}
	for _, class := range catalog.JavaClasses() {
		packages[class] = "cqlgen.runtime.value"
	}
	for pkg, classes := range libraryTypes {
		for _, class := range strings.Fields(classes) {
			packages[class] = pkg
		}
	}
	return packages
}()

func isLibraryType(name string) bool { return packageOf[name] != "" }

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

func isIdentifier(name string) bool {
	return identifier.MatchString(name) && !slices.Contains(keywords, name)
}

// namer hands out the names of one scope. They differ even ignoring case, since classes become files.
type namer struct {
	reserved map[string]bool
	// uses counts how often each name, in lower case, was asked for.
	uses map[string]int
}

func newNamer(reserved ...[]string) *namer {
	n := &namer{reserved: map[string]bool{}, uses: map[string]int{}}
	for _, name := range slices.Concat(append(reserved, keywords)...) {
		n.reserved[name] = true
	}
	return n
}

// member names a variable, a field or a method, and keeps the user's spelling where it can.
func (n *namer) member(wanted string) string {
	name := ascii(wanted)
	if isLibraryType(name) || name == "SCHEMA" {
		name = strings.ToLower(name)
	}
	return n.unique(name)
}

// variable is like member, but starts in lower case, so it never hides a class.
func (n *namer) variable(wanted string) string {
	name := ascii(wanted)
	return n.unique(strings.ToLower(name[:1]) + name[1:])
}

// class names a class in camel case.
func (n *namer) class(wanted string) string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(ascii(wanted), func(r rune) bool { return r == '_' }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if isLibraryType(name.String()) || n.reserved[name.String()] {
		name.WriteString("Row")
	}
	return n.unique(name.String())
}

func (n *namer) unique(base string) string {
	if n.reserved[base] {
		base += "_"
	}
	name, folded := base, strings.ToLower(base)
	for n.uses[strings.ToLower(name)] > 0 || n.reserved[name] {
		n.uses[folded]++
		name = base + strconv.Itoa(n.uses[folded])
	}
	n.uses[strings.ToLower(name)]++
	return name
}

// avoid keeps the name of an inner scope from being handed out, and reports whether it has not been.
func (n *namer) avoid(name string) bool {
	if n.uses[strings.ToLower(name)] > 0 {
		return false
	}
	n.reserved[name] = true
	return true
}

// maxNameLength keeps the names of class files within what file systems allow.
const maxNameLength = 64

// ascii makes an identifier that starts with a letter and compiles in any encoding.
func ascii(name string) string {
	var out strings.Builder
	for _, r := range norm.NFD.String(name) {
		switch {
		case out.Len() >= maxNameLength, unicode.Is(unicode.Mn, r):
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			out.WriteByte('_')
		case r > unicode.MaxASCII:
			fmt.Fprintf(&out, "u%04x", r)
		default:
			out.WriteRune(r)
		}
	}
	if out.Len() == 0 || !unicode.IsLetter(rune(out.String()[0])) {
		return "x" + out.String()
	}
	return out.String()
}
