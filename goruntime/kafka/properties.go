package kafka

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"
)

var (
	lineBreak    = regexp.MustCompile(`\r\n?|\n`)
	propertyLine = regexp.MustCompile(`^((?:\\.|[^\\=:\s])*)\s*[=:]?\s*(.*)$`)
	escape       = regexp.MustCompile(`\\u[[:xdigit:]]{4}|\\.`)
	envReference = regexp.MustCompile(`\$\{env:([^}]*)\}`)
)

// readProperties reads a file in the format of java.util.Properties, and fills in each ${env:X}.
func readProperties(path string) (map[string]string, error) {
	properties := map[string]string{}
	if path == "" {
		return properties, nil
	}
	text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	for _, line := range logicalLines(strings.TrimPrefix(string(text), "\ufeff")) {
		parts := propertyLine.FindStringSubmatch(line)
		if properties[unescape(parts[1])], err = expand(strings.TrimSpace(unescape(parts[2]))); err != nil {
			return nil, err
		}
	}
	return properties, nil
}

// readFile leaves the path out of its errors, which its callers name in their own way.
func readFile(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, failure.Err
	}
	return content, err
}

// logicalLines drops comments and blank lines, and joins a line that ends in a backslash to the next.
func logicalLines(text string) []string {
	var lines []string
	pending := ""
	for _, line := range lineBreak.Split(text+"\n", -1) {
		line = strings.TrimLeft(line, " \t\f")
		if pending == "" && (line == "" || line[0] == '#' || line[0] == '!') {
			continue
		}
		if backslashes := len(line) - len(strings.TrimRight(line, `\`)); backslashes%2 == 1 {
			pending += line[:len(line)-1]
			continue
		}
		lines, pending = append(lines, pending+line), ""
	}
	return lines
}

func unescape(text string) string {
	return escape.ReplaceAllStringFunc(text, func(sequence string) string {
		if len(sequence) == len(`\u0000`) || strings.Contains("tnrf", sequence[1:]) {
			letter, _, _, _ := strconv.UnquoteChar(sequence, 0)
			return string(letter)
		}
		return sequence[1:]
	})
}

func expand(text string) (expanded string, err error) {
	expanded = envReference.ReplaceAllStringFunc(text, func(reference string) string {
		name := envReference.FindStringSubmatch(reference)[1]
		content, ok := os.LookupEnv(name)
		if !ok {
			err = fmt.Errorf("the environment variable %s is not set", name)
		}
		return content
	})
	return expanded, err
}
