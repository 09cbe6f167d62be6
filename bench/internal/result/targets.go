package result

// A Target bounds the ratio of two measurements.
type Target struct {
	What    string
	Subject Measurement
	Base    Measurement
	Ratio   float64 // unknown if either has no figure
	Bound   float64
	AtMost  bool // else at least
}

// Taken reports whether both measurements were tried.
func (t Target) Taken() bool { return t.Subject.Taken() && t.Base.Taken() }

// Met reports whether the ratio is known and within its bound.
func (t Target) Met() bool {
	if t.AtMost {
		return t.Ratio <= t.Bound
	}
	return t.Ratio >= t.Bound
}

// faster compares two engines on one input, through the loop's time in the run of each.
func (s *Set) faster(input Input, workload string, subject, base Engine, bound float64) Target {
	t := Target{What: "speed against " + base.Title(), Bound: bound}
	t.Subject, t.Base = s.Find(input, workload, subject), s.Find(input, workload, base)
	t.Ratio = t.Base.Loops() / t.Subject.Loops()
	return t
}

// slower compares Go with what only reads the same input.
func (s *Set) slower(input Input, workload string, base Engine, bound float64) Target {
	t := s.faster(input, workload, Go, base, bound)
	t.What, t.Ratio, t.AtMost = "time against "+base.Title(), 1/t.Ratio, true
	return t
}

// SpeedTargets are those of the six workloads.
func (s *Set) SpeedTargets() []Target {
	var targets []Target
	for _, peer := range []struct {
		engine Engine
		bound  float64
	}{{Esper, 10}, {DuckDB, 3}} {
		for _, workload := range Workloads {
			targets = append(targets, s.faster(Usual, workload, Go, peer.engine, peer.bound))
		}
	}
	return append(targets, s.slower(Usual, Filter, LineCount, 4),
		s.faster(Usual, Filter, Storm, HandStorm, 2), s.faster(Usual, Billing, Storm, HandStorm, 2),
		s.faster(Usual, Filter, Storm3, Storm, 0.7), s.faster(Usual, Billing, Storm3, Storm, 0.7))
}

// SerialTargets bound the work that more cores cannot share.
func (s *Set) SerialTargets() []Target {
	billing := s.Find(Usual, Billing, Go)
	return []Target{{What: "serial share of the work", Subject: billing, Base: billing, Ratio: billing.SerialShare(), Bound: 0.1, AtMost: true}}
}

// KeyTargets are those with a million keys.
func (s *Set) KeyTargets() []Target {
	many, few := s.Find(ManyKeys, Billing, Go), s.Find(Usual, Billing, Go)
	return []Target{
		s.faster(ManyKeys, Billing, Go, Loop, 1.5),
		{
			What: "bytes of peak memory for each further key", Subject: many, Base: few,
			Ratio: (many.Peak() - few.Peak()) / float64(ManyKeys.Keys()-Usual.Keys()), Bound: 100, AtMost: true,
		},
		s.faster(ManyKeys, Waiting, Go, Esper, 5),
	}
}

// FormatTargets are those of JSON lines and Kafka.
func (s *Set) FormatTargets() []Target {
	return []Target{s.faster(JSON, Billing, Go, DuckDB, 3), s.slower(Kafka, Billing, Consumer, 1.25)}
}

// CheckpointTargets bound what a checkpoint every second costs.
func (s *Set) CheckpointTargets() []Target {
	var targets []Target
	for _, with := range s.Measurements {
		if with.Engine == with.Engine.Plain() {
			continue
		}
		without := s.Find(with.Input, with.Workload, with.Engine.Plain())
		targets = append(targets,
			Target{What: "time against none", Subject: with, Base: without, Ratio: with.Net() / without.Net(), Bound: 1.15, AtMost: true},
			Target{What: "longest pause, in ms", Subject: with, Base: with, Ratio: with.Saving().Pause, Bound: 50, AtMost: true})
	}
	return targets
}

// ScaleTargets are those of Storm's busiest thread.
func (s *Set) ScaleTargets() []Target {
	var targets []Target
	for _, input := range []Input{SplitFiles, SplitTopic} {
		from := map[Input]string{SplitFiles: "from eight files", SplitTopic: "from eight partitions"}[input]
		eight, four, golang := s.Find(input, Billing, Storm8), s.Find(input, Billing, Storm4), s.Find(input, Billing, Go)
		targets = append(targets,
			Target{
				What: "busiest thread against the whole Go run, " + from, Subject: eight, Base: golang,
				Ratio: eight.Load().Busiest / golang.Whole(), Bound: 0.5, AtMost: true,
			},
			Target{
				What: "busiest thread against parallelism 4, " + from, Subject: eight, Base: four,
				Ratio: eight.Load().Busiest / four.Load().Busiest, Bound: 1, AtMost: true,
			})
	}
	return targets
}

// WindowTargets hold the cost of an event to that with a short window.
func (s *Set) WindowTargets() []Target {
	var targets []Target
	for _, engine := range []Engine{Go, Storm, Storm3} {
		add := func(what string, input Input, workload, base string) {
			t := Target{What: what, Bound: 1.5, AtMost: true}
			t.Subject, t.Base = s.Find(input, workload, engine), s.Find(input, base, engine)
			t.Ratio = t.Subject.Net() / t.Base.Net()
			targets = append(targets, t)
		}
		add("time with a window 1,000 times longer", FewKeys, LongWindow, ShortWindow)
		add("time with 1,000 times the overlap", FewKeys, OverlapWindow, ShortWindow)
		add("time with TIMEWINDOW in place of RANGE", Usual, TimeWindow, Billing)
	}
	return targets
}

// MemoryTargets hold memory to that on a shorter input.
func (s *Set) MemoryTargets() []Target {
	var targets []Target
	for _, engine := range []Engine{Go, Storm, Storm3} {
		for _, workload := range Workloads {
			t := Target{What: "peak memory with ten times the rows", Bound: 2, AtMost: true}
			t.Subject, t.Base = s.Find(Usual, workload, engine), s.Find(Tenth, workload, engine)
			t.Ratio = t.Subject.Peak() / t.Base.Peak()
			targets = append(targets, t)
		}
	}
	return targets
}
