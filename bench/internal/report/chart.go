package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/bench/internal/result"
)

// The chart's measures, in pixels.
const (
	chartMargin = 16
	titleHeight = 52
	panelWidth  = 440
	panelHeader = 34
	labelWidth  = 184
	longestBar  = 200
	barPitch    = 20
	barHeight   = 14
	panelsInRow = 2
)

// chart draws a panel of bars for each workload, all on one scale. It is empty if no workload
// has a figure.
func chart(set *result.Set) string {
	g := newGrid(set, slices.DeleteFunc(slices.Clone(result.Engines), result.Engine.OnlyReads), nil, workloadColumns(result.Usual))
	fastest := 0.0
	for _, c := range g.columns {
		for _, engine := range g.engines {
			if rate := millionsPerSecond(set, g.find(c, engine)); rate > fastest {
				fastest = rate
			}
		}
	}
	if fastest == 0 {
		return ""
	}
	panelHeight := panelHeader + len(g.engines)*barPitch
	width := 2*chartMargin + panelsInRow*panelWidth
	height := titleHeight + (len(g.columns)+panelsInRow-1)/panelsInRow*panelHeight + chartMargin

	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d"`+
		` font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1f2328">
<rect width="%[1]d" height="%[2]d" fill="#ffffff"/>
<text x="%[3]d" y="26" font-size="16" font-weight="bold">Million calls a second, from CSV file to CSV file</text>
<text x="%[3]d" y="44" fill="#59636e">%[4]s calls, without start-up. Longer is faster. † marks a single run.</text>
`, width, height, chartMargin, Thousands(set.Rows))
	for i, c := range g.columns {
		x, y := chartMargin+i%panelsInRow*panelWidth, titleHeight+i/panelsInRow*panelHeight
		fmt.Fprintf(&svg, "<g transform=\"translate(%d %d)\">\n", x, y)
		g.drawPanel(&svg, c, longestBar/fastest)
		svg.WriteString("</g>\n")
	}
	return svg.String() + "</svg>\n"
}

func (g grid) drawPanel(svg *strings.Builder, c column, scale float64) {
	fmt.Fprintf(svg, `<text x="%d" y="%d" font-size="14" font-weight="bold">%s</text>`+"\n",
		labelWidth, panelHeader-8, c.title)
	for i, engine := range g.engines {
		m, top := g.find(c, engine), panelHeader+i*barPitch
		baseline := top + barHeight - 3
		rate, length, label := millionsPerSecond(g.set, m), 0.0, "not run"
		if m.Taken() {
			label = view(func(result.Measurement) string { return figure(rate, "") }).cell(m)
		}
		if result.Known(rate) {
			length = max(rate*scale, 1)
			fmt.Fprintf(svg, `<rect x="%d" y="%d" width="%.1f" height="%d" fill="%s"/>`+"\n",
				labelWidth, top, length, barHeight, colour(engine))
		}
		fmt.Fprintf(svg, `<text x="%d" y="%d" text-anchor="end">%s</text>`+"\n", labelWidth-8, baseline, engine.Title())
		fmt.Fprintf(svg, `<text x="%.1f" y="%d">%s</text>`+"\n", labelWidth+length+5, baseline, label)
	}
}

func millionsPerSecond(set *result.Set, m result.Measurement) float64 {
	return float64(set.Rows) / 1e6 / m.Net()
}

func colour(engine result.Engine) string {
	if engine.Generated() {
		return "#0969da"
	}
	return "#9aa4af"
}
