package run

import "slices"

// ignoreOrigins spares each part the memory for origins, unless they bound the offsets that it commits.
func (r *runner) ignoreOrigins() {
	for _, part := range r.program.Parts {
		if r.store != nil || !slices.ContainsFunc(r.topics, func(t *topic) bool { return t.input.Part == part }) {
			part.Clock.IgnoreOrigins()
		}
	}
}
