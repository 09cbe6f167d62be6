package explain

import (
	"fmt"
	"html"
	"strings"

	"github.com/cqlgen/cqlgen/graph"
)

const svgStart = `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" font-family="monospace" font-size="%d">
<defs><marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" orient="auto"><path d="M0 0L8 4L0 8z" fill="#555"/></marker></defs>
<rect width="100%%" height="100%%" fill="white"/>
`

func svg(g *graph.Graph) string {
	l := newLayout(g)
	var out strings.Builder
	fmt.Fprintf(&out, svgStart, l.width, l.height, fontSize)
	for rank, n := range g.Nodes {
		column := l.columns[rank]
		drawBox(&out, column[0], isEnd(n))
		for i, lane := range column[1:] {
			fmt.Fprintf(&out, `<path d="%sv%.0f" fill="none" stroke="#555"/>`+"\n", curve(column[i], lane.x, lane.top), lane.height)
		}
	}
	eachEdge(g, func(from, to int, label string) {
		end := l.columns[to][0]
		x := end.x + map[string]float64{"left": -end.width / 4, "right": end.width / 4}[label]
		fmt.Fprintf(&out, `<path d="%s" fill="none" stroke="#555" marker-end="url(#arrow)"/>`+"\n", curve(l.lastLane(from, to), x, end.top))
		if label != "" {
			fmt.Fprintf(&out, `<text x="%.0f" y="%.0f" fill="#555">%s</text>`+"\n", x+padding, end.top-padding/2, label)
		}
	})
	out.WriteString("</svg>\n")
	return out.String()
}

// curve is a path from the bottom of a box to a point in the next layer.
func curve(from *box, x, y float64) string {
	bottom := from.top + from.height
	return fmt.Sprintf("M%.0f %.0fC%.0f %.0f %.0f %.0f %.0f %.0f", from.x, bottom, from.x, y-layerGap/4, x, bottom+layerGap/4, x, y)
}

func drawBox(out *strings.Builder, b *box, isEnd bool) {
	left, style := b.x-b.width/2, `fill="white"`
	if isEnd {
		style = `rx="10" fill="#e8eef7"`
	}
	fmt.Fprintf(out, `<rect x="%.0f" y="%.0f" width="%.0f" height="%.0f" %s stroke="#333"/>`+"\n", left, b.top, b.width, b.height, style)
	for i, line := range b.lines {
		weight := ""
		if i == 0 {
			weight = ` font-weight="bold"`
		}
		baseline := b.top + float64(padding+fontSize+i*lineHeight)
		fmt.Fprintf(out, `<text x="%.0f" y="%.0f"%s>%s</text>`+"\n", left+padding, baseline, weight, html.EscapeString(line))
	}
}
