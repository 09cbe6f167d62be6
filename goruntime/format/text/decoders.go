package text

// newDecoder returns one for a single goroutine.
func (r *reader) newDecoder() func(*batch, chunk) {
	switch r.cutter.syntax {
	case tableRecords:
		d := r.table.newDecoder(r.shape, r.options, &r.seen)
		d.metadata = r.dialect.Header
		return d.decodeLines
	case csvRows:
		d := newCSVDecoder(r.cutter.layout, r.shape.RowSize, r.options)
		return d.fast.abridge(d.decode, skimmedField(r.target, r.options, false))
	case plainLines:
		return lineDecoder{r.target}.decodeLines
	case serdeLines:
		return newSerdeDecoder(r.target, r.options.Serde).decodeLines
	}
	d := newJSONDecoder(r.target, r.shape.RowSize, &r.seen, r.options)
	if r.cutter.syntax == jsonLines {
		return d.fast.abridge(d.decodeLines, d.skimmed)
	}
	return d.decodeSpans
}
