package explain

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/cqlgen/cqlgen/graph"
)

// Sizes in pixels.
const (
	fontSize   = 12
	charWidth  = 7.3
	lineHeight = 16
	padding    = 10
	columnGap  = 24
	layerGap   = 48
)

// box is the place of a node, or of a lane in which a node's edges pass a layer.
type box struct {
	lines         []string
	x             float64 // of the centre
	top           float64
	width, height float64
	above, below  []*box
}

// layout arranges a graph in layers, so that every edge runs downward and passes no node.
//
// Graphviz would do better, but its Go build compiles WebAssembly when the package is loaded, which
// would slow the start of every command.
type layout struct {
	layers [][]*box
	// depths has each node's layer, by rank. columns has its box and then its lanes, one for each
	// layer down to its last reader.
	depths        []int
	columns       [][]*box
	width, height float64
}

func newLayout(g *graph.Graph) *layout {
	l := &layout{depths: depths(g)}
	l.layers = make([][]*box, slices.Max(l.depths)+1)
	for rank, n := range g.Nodes {
		b := &box{lines: label(n)}
		for _, line := range b.lines {
			b.width = max(b.width, float64(utf8.RuneCountInString(line))*charWidth+2*padding)
		}
		b.height = float64(len(b.lines)*lineHeight + 2*padding)
		l.columns = append(l.columns, []*box{b})
		l.layers[l.depths[rank]] = append(l.layers[l.depths[rank]], b)
	}
	eachEdge(g, func(from, to int, _ string) { link(l.lastLane(from, to), l.columns[to][0]) })
	for range 2 {
		for _, layer := range slices.Backward(l.layers) {
			arrange(layer, func(b *box) []*box { return b.below })
		}
		for _, layer := range l.layers {
			arrange(layer, func(b *box) []*box { return b.above })
		}
	}
	l.measure()
	return l
}

// depths puts each node just below its lowest input, and each source just above its first reader.
func depths(g *graph.Graph) []int {
	all, lowest := make([]int, len(g.Nodes)), map[int]int{}
	eachEdge(g, func(from, to int, _ string) { all[to] = max(all[to], all[from]+1) })
	eachEdge(g, func(from, to int, _ string) {
		if depth, seen := lowest[from]; len(g.Nodes[from].Inputs) == 0 && (!seen || all[to]-1 < depth) {
			lowest[from], all[from] = all[to]-1, all[to]-1
		}
	})
	return all
}

// lastLane returns where an edge is in the layer above its end, and adds the lanes that it needs.
func (l *layout) lastLane(from, to int) *box {
	span := l.depths[to] - l.depths[from]
	for passed := len(l.columns[from]); passed < span; passed++ {
		lane, depth := &box{}, l.depths[from]+passed
		link(l.columns[from][passed-1], lane)
		l.columns[from], l.layers[depth] = append(l.columns[from], lane), append(l.layers[depth], lane)
	}
	return l.columns[from][span-1]
}

func link(upper, lower *box) {
	upper.below, lower.above = append(upper.below, lower), append(lower.above, upper)
}

// arrange moves each box toward the middle of its neighbours, as far as the others leave room.
func arrange(layer []*box, neighbours func(*box) []*box) {
	for _, b := range layer {
		if others := neighbours(b); len(others) > 0 {
			b.x = 0
			for _, other := range others {
				b.x += other.x / float64(len(others))
			}
		}
	}
	slices.SortStableFunc(layer, func(a, b *box) int { return cmp.Compare(a.x, b.x) })
	pushed := 0.0
	for i := 1; i < len(layer); i++ {
		left, b := layer[i-1], layer[i]
		free := max(b.x, left.x+(left.width+b.width)/2+columnGap)
		b.x, pushed = free, pushed+free-b.x
	}
	for _, b := range layer {
		b.x -= pushed / float64(len(layer))
	}
}

// measure stacks the layers, and moves the whole picture to the top left corner.
func (l *layout) measure() {
	left := l.columns[0][0].x
	for _, b := range slices.Concat(l.layers...) {
		left = min(left, b.x-b.width/2)
	}
	top := float64(padding)
	for _, layer := range l.layers {
		height := 0.0
		for _, b := range layer {
			height = max(height, b.height)
		}
		for _, b := range layer {
			b.x, b.top, b.height = b.x-left+padding, top, height
			l.width = max(l.width, b.x+b.width/2+padding)
		}
		l.height, top = top+height+padding, top+height+layerGap
	}
}
