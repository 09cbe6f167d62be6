package rule

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

func wantInvalid(t *testing.T, what string, err error, want string) {
	t.Helper()
	if !errors.As(err, &Invalid{}) || !strings.Contains(err.Error(), want) {
		t.Errorf("%s\ngives %v\nwant  %s", what, err, want)
	}
}

const required = `"id": "r", "input": ["a"], "output": {"A": "b"}, "executionPlan": "p"`

func TestNullIsAbsentAndOtherFieldsAreDropped(t *testing.T) {
	r, err := Parse([]byte(`{` + required + `, "version": null, "filters": null, "Version": 3, "note": {}}`))
	got, _ := json.Marshal(r)
	if want := `{"id":"r","version":0,"input":["a"],"output":{"A":"b"},"filters":{},"executionPlan":"p"}`; err != nil || string(got) != want {
		t.Errorf("got %s (%v)", got, err)
	}
}

func TestWrongFields(t *testing.T) {
	for change, want := range map[string]string{
		`"id": null`:            "id is missing",
		`"id": ""`:              "id must have from 1",
		`"id": 7`:               "id must be a string",
		`"version": "1"`:        "version must be a 32-bit integer",
		`"version": 1.0`:        "version must be",
		`"version": 2147483648`: "version must be",
		`"input": "a"`:          "input must be an array",
		`"input": [null]`:       "input must be",
		`"output": ["b"]`:       "output must be an object",
		`"output": null`:        "output is missing",
		`"filters": {"n": 1}`:   "filters must be",
		`"filters": {"n":null}`: "filters must be",
		`"executionPlan": null`: "executionPlan is missing",
		`"id": "` + "\xff\"":    "UTF-8",
		`} {`:                   "not valid",
	} {
		_, err := Parse([]byte(`{` + required + `, ` + change + `}`))
		wantInvalid(t, change, err, want)
	}
}

func TestWrongLists(t *testing.T) {
	for text, want := range map[string]string{
		``:                           "not valid",
		`null`:                       "must be a JSON array",
		`{` + required + `}`:         "must be a JSON array",
		`[{` + required + `}, null]`: "rule 2 of the array: a rule must be a JSON object",
		`[{` + required + `},{` + required + `}]`: `"r" is repeated`,
	} {
		_, err := ParseList([]byte(text))
		wantInvalid(t, text, err, want)
	}
}
