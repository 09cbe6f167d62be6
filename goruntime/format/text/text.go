// Package text is CSV, JSON and the serdes of StreamCQL. They share a reader, since it tells them apart by content.
package text

import "github.com/cqlgen/cqlgen/goruntime/format"

// Formats are csv, jsonl and excel, and the one that reads them all.
var Formats = []*format.Format{
	{Name: format.ByContent, NewReader: newReader, NewDecoder: newMessages},
	{Name: "csv", Extensions: []string{".csv"}, NewEncoder: plainCSV.newEncoder},
	{Name: "jsonl", Extensions: []string{".jsonl", ".ndjson", ".json"}, NewEncoder: jsonObjects.newEncoder},
	{Name: format.ForSpreadsheets, Extensions: []string{".csv"}, NewEncoder: excel.newEncoder},
}
