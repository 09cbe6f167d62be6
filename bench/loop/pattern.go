package main

// pattern pairs each call shorter than brief with its caller's next long one, if that comes in time.
func pattern(calls *reader, out *writer, brief, within int64) {
	waiting := map[string]*[]int64{}
	for calls.nextCall() {
		if calls.number < brief {
			times := stateOf(waiting, calls.caller)
			*times = append(*times, calls.time)
		} else if calls.number >= 300 {
			if times := waiting[string(calls.caller)]; times != nil {
				for _, began := range *times {
					if calls.time-began <= within {
						out.row(calls.caller, began, calls.time)
					}
				}
				delete(waiting, string(calls.caller))
			}
		}
	}
}
