package shell

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/peterh/liner"

	"github.com/cqlgen/cqlgen/analyzer"
	"github.com/cqlgen/cqlgen/grammar"
)

// Interact reads statements at a terminal until the user leaves. The history file may be empty.
func Interact(options Options, historyFile string) error {
	s := &session{Options: options}
	history, _ := os.ReadFile(historyFile) // There is none at first.
	s.say("End each statement with a semicolon. SUBMIT APPLICATION NAME; runs them, and Ctrl-D leaves.")
	for s.quit == nil {
		line, err := s.readLine(&history)
		switch {
		case errors.Is(err, liner.ErrPromptAborted):
			s.unfinished.flush()
		case err != nil:
			s.quit = err
		default:
			s.takeLine(line)
		}
	}
	if historyFile != "" {
		if err := errors.Join(os.MkdirAll(filepath.Dir(historyFile), 0o700), os.WriteFile(historyFile, history, 0o600)); err != nil {
			s.say("warning: cannot keep the history: " + err.Error())
		}
	}
	if errors.Is(s.quit, io.EOF) {
		return nil
	}
	return s.quit
}

// readLine holds the terminal only for one line, so that Ctrl-C and echo work while a program runs.
func (s *session) readLine(history *[]byte) (line string, err error) {
	editor := liner.NewLiner()
	defer func() { err = errors.Join(err, editor.Close()) }()
	editor.SetCtrlCAborts(true)
	editor.SetMultiLineMode(true)
	editor.SetTabCompletionStyle(liner.TabPrints)
	editor.SetWordCompleter(s.complete)
	_, _ = editor.ReadHistory(bytes.NewReader(*history)) // A damaged file gives what it can.
	prompt := "cql> "
	if s.unfinished.inStatement() {
		prompt = "...> "
	}
	if line, err = editor.Prompt(prompt); err != nil || strings.TrimSpace(line) == "" || mayHoldPassword.MatchString(line) {
		return line, err
	}
	editor.AppendHistory(line)
	var kept bytes.Buffer
	_, err = editor.WriteHistory(&kept)
	*history = kept.Bytes()
	return line, err
}

var (
	mayHoldPassword = regexp.MustCompile(`(?i)password|://[^/\s]*@`)
	word            = regexp.MustCompile(`[\pL_][\pL\pN_]*`)
	lastWord        = regexp.MustCompile(`[\pL\pN_]*$`)
)

// complete offers the keywords, the functions, and the names in the statements so far.
func (s *session) complete(line string, cursor int) (head string, completions []string, tail string) {
	runes := []rune(line)
	before := string(runes[:cursor])
	start := lastWord.FindString(before)
	typed := word.FindAllString(s.program+" "+s.unfinished.text.String(), -1)
	for _, name := range slices.Concat(grammar.Keywords(), analyzer.Functions(), typed) {
		isNew := !slices.ContainsFunc(completions, func(known string) bool { return strings.EqualFold(known, name) })
		if start != "" && isNew && strings.HasPrefix(strings.ToLower(name), strings.ToLower(start)) {
			completions = append(completions, name)
		}
	}
	slices.Sort(completions)
	return strings.TrimSuffix(before, start), completions, string(runes[cursor:])
}
