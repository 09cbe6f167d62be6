package run

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/goruntime/connector"
	"github.com/cqlgen/cqlgen/goruntime/internal/core"
	"github.com/cqlgen/cqlgen/goruntime/kafka"
)

// outputFile is a file that has been opened, but not yet cut back.
type outputFile struct {
	*os.File
	info    fs.FileInfo
	route   route
	created bool
	// kept is what a checkpoint has of it.
	kept tail
}

// openOutputs changes no file until it knows that it can write them all.
func (r *runner) openOutputs() error {
	if dir := r.settings.outputDir; dir != "" {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return cannotWrite(dir, err)
		}
	}
	files, err := r.openFiles()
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

func (f outputFile) cutBack() error {
	if !f.info.Mode().IsRegular() {
		return nil
	}
	var err error
	// A file that has nothing to lose keeps its time of change.
	if f.info.Size() != f.kept.length || f.kept.length == 0 {
		err = f.Truncate(f.kept.length)
	}
	if err == nil {
		_, err = f.Seek(f.kept.length, io.SeekStart)
	}
	if err != nil {
		return cannotWrite(f.route.where, err)
	}
	return nil
}

func (r *runner) connectFile(f outputFile) {
	var kept *tail
	if r.store != nil && f.info.Mode().IsRegular() {
		kept = &f.kept
	}
	w := newFileWriter(f.File, kept)
	d := r.newDestination(f.route.where, w, bufferSize)
	d.file, d.route = w, f.route
	r.connect(f.route, d)
}

func (r *runner) openFiles() (files []outputFile, err error) {
	for _, route := range r.routes {
		if route.where == standard || kafka.IsURL(route.where) {
			continue
		}
		if info, err := os.Stat(route.where); err == nil {
			if err := r.checkOverlap(route, info, files); err != nil {
				return files, err
			}
		}
		if r.store != nil && r.store.Owns(route.where) {
			return files, outputOverState(route.what(), route.where)
		}
		kept, err := r.keptOf(route)
		if err != nil {
			return files, err
		}
		f, err := r.openFile(route)
		if err != nil {
			return files, cannotWrite(route.where, err)
		}
		f.kept = kept
		files = append(files, f)
	}
	if i := slices.IndexFunc(r.routes, func(r route) bool { return r.where == standard }); i >= 0 {
		if info, err := r.stdout.Stat(); err == nil {
			return files, r.checkOverlap(route{stream: r.routes[i].stream, where: standardOutput}, info, files)
		}
	}
	return files, nil
}

func (r *runner) checkOverlap(route route, info fs.FileInfo, opened []outputFile) error {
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

func (r *runner) openFile(route route) (f outputFile, err error) {
	_, err = os.Lstat(route.where)
	f = outputFile{route: route, created: errors.Is(err, fs.ErrNotExist)}
	if f.File = r.rehearsal.devices[route.where]; f.File == nil {
		if f.File, err = os.OpenFile(route.where, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
			return f, err
		}
	}
	if f.info, err = f.Stat(); err != nil {
		f.abandon()
	}
	return f, err
}

// abandon tidies up after an error, which is the one worth reporting.
func (f outputFile) abandon() {
	_ = f.Close()
	if f.created {
		_ = os.Remove(f.route.where)
	}
}

const standardOutput = "standard output"

// openOthers opens the topics and standard output.
func (r *runner) openOthers() error {
	var stdout *destination
	for _, route := range r.routes {
		switch {
		case route.where == standard:
			if stdout == nil {
				stdout = r.newDestination(standardOutput, plainWriter{r.progress.giveWayTo(r.stdout)}, bufferSize)
			}
			r.connect(route, stdout)
		case kafka.IsURL(route.where):
			if slices.ContainsFunc(r.sources, func(source string) bool { return sameTopic(source, route.where) }) {
				return outputOverInput(route.what(), route.where)
			}
			output, err := kafka.OpenOutput(r.reading, route.where, route.what(), r.settings.kafka)
			if err != nil {
				return err
			}
			r.connect(route, r.newDestination(route.where, r.newTopicWriter(output, route), 1))
		}
	}
	return nil
}

func (r *runner) newTopicWriter(output connector.Output, route route) topicWriter {
	switch {
	case r.store == nil:
		return topicWriter{output: output, ctx: r.working}
	case route.stream == nil:
		return topicWriter{output, r.working, &r.tally.total, "_rejects:"}
	}
	return topicWriter{output, r.working, &route.stream.Written, route.stream.Name + ":"}
}

func sameTopic(a, b string) bool {
	a, _, _ = strings.Cut(a, "?")
	b, _, _ = strings.Cut(b, "?")
	return a == b
}

func (r *runner) connect(route route, d *destination) {
	var header []byte
	if route.stream == nil {
		r.rejects = d
	} else {
		header = route.stream.Connect(&d.Sink, core.Form{Style: route.style, Label: route.label, Serde: route.serde, Every: route.every})
	}
	if d.file != nil && d.file.tail != nil {
		d.Buffer = append(d.Buffer, r.resumeFile(route, d, header)...)
	} else if !kafka.IsURL(route.where) && !r.rehearsal.begun {
		d.Buffer = append(d.Buffer, header...)
	}
}
