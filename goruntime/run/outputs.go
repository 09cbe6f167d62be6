package run

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/goruntime/flags"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
)

// queryVariable holds the path of the query's file, if cqlgen has started the run.
const queryVariable = "CQLGEN_QUERY"

// openOutputs changes no file until it knows that it can write them all.
func (r *runner) openOutputs() error {
	r.protect(os.Getenv(queryVariable))
	for flag := range r.given {
		if flag.Value == "FILE" {
			r.protect(r.given.Text(flag))
		}
	}
	if dir := r.given.Text(flags.OutputDir); dir != "" {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return cannotWrite(dir, err)
		}
	}
	if err := r.checkFoldersLeft(); err != nil {
		return err
	}
	if err := r.openSpools(); err != nil {
		return err
	}
	files, err := r.openFiles()
	if err == nil && len(files) > 0 {
		err = r.checkFoldersAgain()
	}
	if err == nil {
		err = r.openOthers()
	}
	for _, f := range files {
		if err == nil {
			err = f.cutBack()
		}
	}
	for _, f := range files {
		if err == nil {
			r.connectFile(f)
		} else {
			f.abandon()
		}
	}
	return err
}

// planFile decides what stays of a file.
func (r *runner) planFile(f *outputFile) error {
	switch {
	case f.isStream:
		return nil
	case f.route.root != "":
		return r.planFolder(f)
	case f.route.isMadeWhole():
		return r.planWholeFile(f)
	case f.route.isFinal():
		return r.planTableFile(f)
	case r.recovery.path != "":
		return r.resumeOutput(f)
	case r.cannotRemake():
		return f.adopt()
	case !r.live && f.info.Size() > 0:
		return r.beginDraft(f)
	}
	return nil
}

// cannotRemake reports whether a run that has no checkpoint may follow one whose events it will not see.
// Even a group without offsets may have had some, in a topic that has been made anew.
func (r *runner) cannotRemake() bool {
	for _, t := range r.topics {
		if b := t.Beginning(); b.Group != "" || b.AtEnd || b.Skips && r.store != nil {
			return true
		}
	}
	return r.store != nil && slices.ContainsFunc(r.program.Inputs, func(in *core.Input) bool { return r.recovery.sources[in] == pipeSource })
}

func (r *runner) connectFile(f *outputFile) {
	if f.folder != nil {
		r.connectFolder(f.folder)
		return
	}
	var kept *tail
	if r.store != nil && !f.isStream && !f.route.isFinal() && !f.route.isMadeWhole() {
		kept = &f.kept
	}
	if f.draft != nil {
		r.drafts = append(r.drafts, f.draft)
	}
	w := newFileWriter(f, kept)
	d := r.newDestination(f.route.where, w)
	d.file = w
	r.connect(f.route, d)
}

func (r *runner) openFiles() (files []*outputFile, err error) {
	for _, route := range r.routes {
		if !route.isFile() {
			continue
		}
		if route.makesFolder {
			if err := os.MkdirAll(filepath.Dir(route.where), 0o777); err != nil {
				return files, cannotWrite(route.where, err)
			}
		}
		if info, err := os.Stat(route.where); err == nil {
			if err := r.checkOverlap(route, info, files); err != nil {
				return files, err
			}
		}
		if r.store != nil && r.store.Owns(route.where) {
			return files, outputOverState(route.what(), route.where)
		}
		f, err := r.openFile(route)
		if err != nil {
			return files, err
		}
		files = append(files, f)
		if err := r.planFile(f); err != nil {
			return files, err
		}
	}
	if i := slices.IndexFunc(r.routes, func(r route) bool { return r.where == standard }); i >= 0 {
		if info, err := r.stdout.Stat(); err == nil {
			return files, r.checkOverlap(route{stream: r.routes[i].stream, place: place{where: standardOutput}}, info, files)
		}
	}
	return files, nil
}

func (r *runner) checkOverlap(route route, info fs.FileInfo, opened []*outputFile) error {
	if !info.Mode().IsRegular() {
		return nil
	}
	if slices.ContainsFunc(r.protected, func(input fs.FileInfo) bool { return os.SameFile(input, info) }) {
		return outputOverInput(route.what(), route.where)
	}
	for _, other := range opened {
		if os.SameFile(other.info, info) {
			return sharedOutput(other.route.what(), route.what(), other.route.where)
		}
	}
	return nil
}

const standardOutput = "standard output"

// openOthers opens the topics and standard output.
func (r *runner) openOthers() error {
	var stdout *destination
	for _, route := range r.routes {
		switch {
		case route.where == standard:
			if stdout == nil {
				stdout = r.newDestination(standardOutput, plainWriter{r.progress.giveWayTo(r.stdout)})
			}
			r.connect(route, stdout)
		case route.endpoint != nil:
			if slices.ContainsFunc(r.sources, func(source place) bool { return sameTopic(source.where, route.where) }) {
				return outputOverInput(route.what(), route.where)
			}
			var err error
			if route.packer, err = route.newPacker(); err != nil {
				return err
			}
			w, err := r.openTopicWriter(route)
			if err != nil {
				return err
			}
			// The same broker may go by another name.
			if isRead, err := r.readsTopic(w.output.ID()); isRead || err != nil {
				_ = w.close() // Nothing has been written.
				return cmp.Or(err, outputOverInput(route.what(), route.where))
			}
			r.connect(route, r.newDestination(route.where, w))
		}
	}
	return nil
}

func sameTopic(a, b string) bool {
	a, _, _ = strings.Cut(a, "?")
	b, _, _ = strings.Cut(b, "?")
	return a == b
}

func (r *runner) connect(route route, d *destination) {
	if route.isMadeWhole() {
		d = r.connectWholeFile(route, d)
	}
	if route.isFinal() {
		r.connectTable(route, d)
		return
	}
	var header []byte
	if route.stream == nil {
		r.rejects = d
	} else {
		encoder := route.packer
		if encoder == nil {
			encoder = route.format.NewEncoder(route.stream.Shape, route.writeOptions())
		}
		route.stream.Connect(&d.Sink, encoder, route.every)
		route.shareEncoding(d)
		header = encoder.AppendHeader(nil)
	}
	switch d.route = route; {
	case route.isMadeWhole():
	case d.file != nil && (d.file.tail != nil || d.file.adopted):
		d.Buffer = append(d.Buffer, r.resumeFile(route, d, header)...)
	case !route.isMessages && !r.rehearsal.begun:
		d.Buffer = append(d.Buffer, header...)
	}
}
