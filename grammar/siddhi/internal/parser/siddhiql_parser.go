// Code generated from SiddhiQL.g4 by ANTLR 4.13.2. DO NOT EDIT.

package parser // SiddhiQL
import (
	"fmt"
	"strconv"
	"sync"

	"github.com/antlr4-go/antlr/v4"
)

// Suppress unused import errors
var _ = fmt.Printf
var _ = strconv.Itoa
var _ = sync.Once{}

type SiddhiQLParser struct {
	*antlr.BaseParser
}

var SiddhiQLParserStaticData struct {
	once                   sync.Once
	serializedATN          []int32
	LiteralNames           []string
	SymbolicNames          []string
	RuleNames              []string
	PredictionContextCache *antlr.PredictionContextCache
	atn                    *antlr.ATN
	decisionToDFA          []*antlr.DFA
}

func siddhiqlParserInit() {
	staticData := &SiddhiQLParserStaticData
	staticData.LiteralNames = []string{
		"", "'ALL'", "'AND'", "'AS'", "'ASC'", "'BEGIN'", "'BY'", "'CONTAINS'",
		"'CURRENT'", "'DEFINE'", "'DELETE'", "'DESC'", "'END'", "'EVENTS'",
		"'EVERY'", "'EXPIRED'", "'FALSE'", "'FOR'", "'FROM'", "'FULL'", "'GROUP'",
		"'HAVING'", "'IN'", "'INNER'", "'INSERT'", "'INSTANCEOF'", "'INTO'",
		"'IS'", "'JOIN'", "'LEFT'", "'LIMIT'", "'NOT'", "'NULL'", "'OF'", "'OFFSET'",
		"'ON'", "'OR'", "'ORDER'", "'OUTER'", "'OUTPUT'", "'PARTITION'", "'RETURN'",
		"'RIGHT'", "'SELECT'", "'STREAM'", "'TRUE'", "'UNIDIRECTIONAL'", "'UPDATE'",
		"'WITH'", "'WITHIN'", "','", "'.'", "':'", "';'", "'('", "')'", "'['",
		"']'", "'@'", "'#'", "'->'", "'='", "'=='", "'!='", "'<'", "'<='", "'>'",
		"'>='", "'+'", "'-'", "'*'", "'/'", "'%'", "'?'",
	}
	staticData.SymbolicNames = []string{
		"", "ALL", "AND", "AS", "ASC", "BEGIN", "BY", "CONTAINS", "CURRENT",
		"DEFINE", "DELETE", "DESC", "END", "EVENTS", "EVERY", "EXPIRED", "FALSE",
		"FOR", "FROM", "FULL", "GROUP", "HAVING", "IN", "INNER", "INSERT", "INSTANCEOF",
		"INTO", "IS", "JOIN", "LEFT", "LIMIT", "NOT", "NULL", "OF", "OFFSET",
		"ON", "OR", "ORDER", "OUTER", "OUTPUT", "PARTITION", "RETURN", "RIGHT",
		"SELECT", "STREAM", "TRUE", "UNIDIRECTIONAL", "UPDATE", "WITH", "WITHIN",
		"COMMA", "DOT", "COLON", "SEMICOLON", "LPAREN", "RPAREN", "LBRACKET",
		"RBRACKET", "AT", "HASH", "ARROW", "ASSIGN", "EQ", "NE", "LT", "LE",
		"GT", "GE", "PLUS", "MINUS", "STAR", "SLASH", "PERCENT", "QUESTION",
		"NUMBER", "WORD", "STRING", "SPACE", "LINE_COMMENT", "BLOCK_COMMENT",
		"UNCLOSED_QUOTE", "UNCLOSED_COMMENT", "STRAY", "UNIT",
	}
	staticData.RuleNames = []string{
		"app", "statement", "annotation", "element", "definition", "attribute",
		"partitionStart", "partitionKey", "query", "fromClause", "joinKind",
		"selectList", "selectItem", "groupBy", "having", "orderBy", "orderTerm",
		"insert", "streamName", "chain", "link", "atom", "step", "handler",
		"count", "duration", "expression", "operand", "call", "reference", "index",
	}
	staticData.PredictionContextCache = antlr.NewPredictionContextCache()
	staticData.serializedATN = []int32{
		4, 1, 83, 433, 2, 0, 7, 0, 2, 1, 7, 1, 2, 2, 7, 2, 2, 3, 7, 3, 2, 4, 7,
		4, 2, 5, 7, 5, 2, 6, 7, 6, 2, 7, 7, 7, 2, 8, 7, 8, 2, 9, 7, 9, 2, 10, 7,
		10, 2, 11, 7, 11, 2, 12, 7, 12, 2, 13, 7, 13, 2, 14, 7, 14, 2, 15, 7, 15,
		2, 16, 7, 16, 2, 17, 7, 17, 2, 18, 7, 18, 2, 19, 7, 19, 2, 20, 7, 20, 2,
		21, 7, 21, 2, 22, 7, 22, 2, 23, 7, 23, 2, 24, 7, 24, 2, 25, 7, 25, 2, 26,
		7, 26, 2, 27, 7, 27, 2, 28, 7, 28, 2, 29, 7, 29, 2, 30, 7, 30, 1, 0, 1,
		0, 5, 0, 65, 8, 0, 10, 0, 12, 0, 68, 9, 0, 1, 0, 1, 0, 1, 1, 1, 1, 1, 1,
		1, 1, 1, 1, 3, 1, 77, 8, 1, 1, 2, 1, 2, 1, 2, 1, 2, 3, 2, 83, 8, 2, 1,
		2, 1, 2, 1, 2, 1, 2, 5, 2, 89, 8, 2, 10, 2, 12, 2, 92, 9, 2, 3, 2, 94,
		8, 2, 1, 2, 3, 2, 97, 8, 2, 1, 3, 1, 3, 1, 3, 1, 3, 5, 3, 103, 8, 3, 10,
		3, 12, 3, 106, 9, 3, 1, 3, 1, 3, 1, 3, 3, 3, 111, 8, 3, 1, 3, 3, 3, 114,
		8, 3, 1, 4, 1, 4, 1, 4, 1, 4, 1, 4, 1, 4, 1, 4, 5, 4, 123, 8, 4, 10, 4,
		12, 4, 126, 9, 4, 1, 4, 1, 4, 1, 5, 1, 5, 1, 5, 1, 6, 1, 6, 1, 6, 1, 6,
		1, 6, 1, 6, 5, 6, 139, 8, 6, 10, 6, 12, 6, 142, 9, 6, 1, 6, 1, 6, 1, 6,
		1, 7, 1, 7, 1, 7, 1, 7, 1, 7, 1, 7, 1, 7, 1, 7, 5, 7, 155, 8, 7, 10, 7,
		12, 7, 158, 9, 7, 3, 7, 160, 8, 7, 1, 7, 1, 7, 1, 7, 1, 8, 1, 8, 3, 8,
		167, 8, 8, 1, 8, 3, 8, 170, 8, 8, 1, 8, 3, 8, 173, 8, 8, 1, 8, 3, 8, 176,
		8, 8, 1, 8, 1, 8, 3, 8, 180, 8, 8, 1, 8, 1, 8, 3, 8, 184, 8, 8, 1, 8, 1,
		8, 1, 9, 1, 9, 1, 9, 1, 9, 1, 9, 1, 9, 3, 9, 194, 8, 9, 3, 9, 196, 8, 9,
		1, 10, 1, 10, 3, 10, 200, 8, 10, 1, 10, 1, 10, 3, 10, 204, 8, 10, 1, 10,
		1, 10, 1, 11, 1, 11, 1, 11, 1, 11, 1, 11, 5, 11, 213, 8, 11, 10, 11, 12,
		11, 216, 9, 11, 3, 11, 218, 8, 11, 1, 12, 1, 12, 1, 12, 3, 12, 223, 8,
		12, 1, 13, 1, 13, 1, 13, 1, 13, 1, 13, 5, 13, 230, 8, 13, 10, 13, 12, 13,
		233, 9, 13, 1, 14, 1, 14, 1, 14, 1, 15, 1, 15, 1, 15, 1, 15, 1, 15, 5,
		15, 243, 8, 15, 10, 15, 12, 15, 246, 9, 15, 1, 16, 1, 16, 3, 16, 250, 8,
		16, 1, 17, 1, 17, 3, 17, 254, 8, 17, 1, 17, 3, 17, 257, 8, 17, 1, 17, 1,
		17, 1, 17, 1, 18, 3, 18, 263, 8, 18, 1, 18, 1, 18, 1, 19, 1, 19, 1, 19,
		5, 19, 270, 8, 19, 10, 19, 12, 19, 273, 9, 19, 1, 20, 3, 20, 276, 8, 20,
		1, 20, 1, 20, 1, 20, 5, 20, 281, 8, 20, 10, 20, 12, 20, 284, 9, 20, 1,
		20, 1, 20, 3, 20, 288, 8, 20, 1, 21, 1, 21, 1, 21, 1, 21, 1, 21, 3, 21,
		295, 8, 21, 1, 22, 3, 22, 298, 8, 22, 1, 22, 1, 22, 3, 22, 302, 8, 22,
		1, 22, 1, 22, 5, 22, 306, 8, 22, 10, 22, 12, 22, 309, 9, 22, 1, 22, 3,
		22, 312, 8, 22, 1, 22, 1, 22, 3, 22, 316, 8, 22, 1, 22, 1, 22, 3, 22, 320,
		8, 22, 1, 22, 3, 22, 323, 8, 22, 1, 23, 3, 23, 326, 8, 23, 1, 23, 1, 23,
		1, 23, 1, 23, 1, 23, 1, 23, 1, 23, 3, 23, 335, 8, 23, 1, 23, 3, 23, 338,
		8, 23, 1, 24, 1, 24, 1, 24, 1, 24, 1, 24, 3, 24, 345, 8, 24, 3, 24, 347,
		8, 24, 1, 24, 1, 24, 3, 24, 351, 8, 24, 1, 24, 3, 24, 354, 8, 24, 1, 25,
		1, 25, 1, 25, 1, 25, 5, 25, 360, 8, 25, 10, 25, 12, 25, 363, 9, 25, 3,
		25, 365, 8, 25, 1, 26, 1, 26, 1, 26, 5, 26, 370, 8, 26, 10, 26, 12, 26,
		373, 9, 26, 1, 27, 5, 27, 376, 8, 27, 10, 27, 12, 27, 379, 9, 27, 1, 27,
		1, 27, 1, 27, 1, 27, 1, 27, 1, 27, 1, 27, 1, 27, 3, 27, 389, 8, 27, 1,
		27, 1, 27, 3, 27, 393, 8, 27, 1, 28, 1, 28, 3, 28, 397, 8, 28, 1, 28, 1,
		28, 1, 28, 1, 28, 1, 28, 1, 28, 5, 28, 405, 8, 28, 10, 28, 12, 28, 408,
		9, 28, 3, 28, 410, 8, 28, 1, 28, 1, 28, 1, 29, 1, 29, 1, 29, 1, 29, 1,
		29, 3, 29, 419, 8, 29, 1, 29, 1, 29, 3, 29, 423, 8, 29, 1, 30, 1, 30, 1,
		30, 1, 30, 3, 30, 429, 8, 30, 3, 30, 431, 8, 30, 1, 30, 0, 0, 31, 0, 2,
		4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40,
		42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 0, 11, 2, 0, 51, 52, 69, 69, 4,
		0, 16, 16, 45, 45, 74, 74, 76, 76, 3, 0, 19, 19, 29, 29, 42, 42, 2, 0,
		4, 4, 11, 11, 3, 0, 1, 1, 8, 8, 15, 15, 2, 0, 50, 50, 60, 60, 2, 0, 2,
		2, 36, 36, 3, 0, 68, 68, 70, 70, 73, 73, 5, 0, 2, 2, 7, 7, 25, 25, 36,
		36, 62, 72, 2, 0, 31, 31, 68, 69, 4, 0, 16, 16, 32, 32, 45, 45, 76, 76,
		476, 0, 66, 1, 0, 0, 0, 2, 76, 1, 0, 0, 0, 4, 78, 1, 0, 0, 0, 6, 113, 1,
		0, 0, 0, 8, 115, 1, 0, 0, 0, 10, 129, 1, 0, 0, 0, 12, 132, 1, 0, 0, 0,
		14, 146, 1, 0, 0, 0, 16, 164, 1, 0, 0, 0, 18, 187, 1, 0, 0, 0, 20, 203,
		1, 0, 0, 0, 22, 207, 1, 0, 0, 0, 24, 219, 1, 0, 0, 0, 26, 224, 1, 0, 0,
		0, 28, 234, 1, 0, 0, 0, 30, 237, 1, 0, 0, 0, 32, 247, 1, 0, 0, 0, 34, 251,
		1, 0, 0, 0, 36, 262, 1, 0, 0, 0, 38, 266, 1, 0, 0, 0, 40, 275, 1, 0, 0,
		0, 42, 294, 1, 0, 0, 0, 44, 297, 1, 0, 0, 0, 46, 337, 1, 0, 0, 0, 48, 353,
		1, 0, 0, 0, 50, 355, 1, 0, 0, 0, 52, 366, 1, 0, 0, 0, 54, 377, 1, 0, 0,
		0, 56, 396, 1, 0, 0, 0, 58, 413, 1, 0, 0, 0, 60, 430, 1, 0, 0, 0, 62, 65,
		3, 2, 1, 0, 63, 65, 5, 53, 0, 0, 64, 62, 1, 0, 0, 0, 64, 63, 1, 0, 0, 0,
		65, 68, 1, 0, 0, 0, 66, 64, 1, 0, 0, 0, 66, 67, 1, 0, 0, 0, 67, 69, 1,
		0, 0, 0, 68, 66, 1, 0, 0, 0, 69, 70, 5, 0, 0, 1, 70, 1, 1, 0, 0, 0, 71,
		77, 3, 4, 2, 0, 72, 77, 3, 8, 4, 0, 73, 77, 3, 16, 8, 0, 74, 77, 3, 12,
		6, 0, 75, 77, 5, 12, 0, 0, 76, 71, 1, 0, 0, 0, 76, 72, 1, 0, 0, 0, 76,
		73, 1, 0, 0, 0, 76, 74, 1, 0, 0, 0, 76, 75, 1, 0, 0, 0, 77, 3, 1, 0, 0,
		0, 78, 79, 5, 58, 0, 0, 79, 82, 5, 75, 0, 0, 80, 81, 5, 52, 0, 0, 81, 83,
		5, 75, 0, 0, 82, 80, 1, 0, 0, 0, 82, 83, 1, 0, 0, 0, 83, 96, 1, 0, 0, 0,
		84, 93, 5, 54, 0, 0, 85, 90, 3, 6, 3, 0, 86, 87, 5, 50, 0, 0, 87, 89, 3,
		6, 3, 0, 88, 86, 1, 0, 0, 0, 89, 92, 1, 0, 0, 0, 90, 88, 1, 0, 0, 0, 90,
		91, 1, 0, 0, 0, 91, 94, 1, 0, 0, 0, 92, 90, 1, 0, 0, 0, 93, 85, 1, 0, 0,
		0, 93, 94, 1, 0, 0, 0, 94, 95, 1, 0, 0, 0, 95, 97, 5, 55, 0, 0, 96, 84,
		1, 0, 0, 0, 96, 97, 1, 0, 0, 0, 97, 5, 1, 0, 0, 0, 98, 114, 3, 4, 2, 0,
		99, 104, 5, 75, 0, 0, 100, 101, 7, 0, 0, 0, 101, 103, 5, 75, 0, 0, 102,
		100, 1, 0, 0, 0, 103, 106, 1, 0, 0, 0, 104, 102, 1, 0, 0, 0, 104, 105,
		1, 0, 0, 0, 105, 107, 1, 0, 0, 0, 106, 104, 1, 0, 0, 0, 107, 111, 5, 61,
		0, 0, 108, 109, 5, 76, 0, 0, 109, 111, 5, 61, 0, 0, 110, 99, 1, 0, 0, 0,
		110, 108, 1, 0, 0, 0, 110, 111, 1, 0, 0, 0, 111, 112, 1, 0, 0, 0, 112,
		114, 7, 1, 0, 0, 113, 98, 1, 0, 0, 0, 113, 110, 1, 0, 0, 0, 114, 7, 1,
		0, 0, 0, 115, 116, 5, 9, 0, 0, 116, 117, 5, 44, 0, 0, 117, 118, 5, 75,
		0, 0, 118, 119, 5, 54, 0, 0, 119, 124, 3, 10, 5, 0, 120, 121, 5, 50, 0,
		0, 121, 123, 3, 10, 5, 0, 122, 120, 1, 0, 0, 0, 123, 126, 1, 0, 0, 0, 124,
		122, 1, 0, 0, 0, 124, 125, 1, 0, 0, 0, 125, 127, 1, 0, 0, 0, 126, 124,
		1, 0, 0, 0, 127, 128, 5, 55, 0, 0, 128, 9, 1, 0, 0, 0, 129, 130, 5, 75,
		0, 0, 130, 131, 5, 75, 0, 0, 131, 11, 1, 0, 0, 0, 132, 133, 5, 40, 0, 0,
		133, 134, 5, 48, 0, 0, 134, 135, 5, 54, 0, 0, 135, 140, 3, 14, 7, 0, 136,
		137, 5, 50, 0, 0, 137, 139, 3, 14, 7, 0, 138, 136, 1, 0, 0, 0, 139, 142,
		1, 0, 0, 0, 140, 138, 1, 0, 0, 0, 140, 141, 1, 0, 0, 0, 141, 143, 1, 0,
		0, 0, 142, 140, 1, 0, 0, 0, 143, 144, 5, 55, 0, 0, 144, 145, 5, 5, 0, 0,
		145, 13, 1, 0, 0, 0, 146, 159, 3, 52, 26, 0, 147, 148, 5, 3, 0, 0, 148,
		156, 5, 76, 0, 0, 149, 150, 5, 36, 0, 0, 150, 151, 3, 52, 26, 0, 151, 152,
		5, 3, 0, 0, 152, 153, 5, 76, 0, 0, 153, 155, 1, 0, 0, 0, 154, 149, 1, 0,
		0, 0, 155, 158, 1, 0, 0, 0, 156, 154, 1, 0, 0, 0, 156, 157, 1, 0, 0, 0,
		157, 160, 1, 0, 0, 0, 158, 156, 1, 0, 0, 0, 159, 147, 1, 0, 0, 0, 159,
		160, 1, 0, 0, 0, 160, 161, 1, 0, 0, 0, 161, 162, 5, 33, 0, 0, 162, 163,
		5, 75, 0, 0, 163, 15, 1, 0, 0, 0, 164, 166, 3, 18, 9, 0, 165, 167, 3, 22,
		11, 0, 166, 165, 1, 0, 0, 0, 166, 167, 1, 0, 0, 0, 167, 169, 1, 0, 0, 0,
		168, 170, 3, 26, 13, 0, 169, 168, 1, 0, 0, 0, 169, 170, 1, 0, 0, 0, 170,
		172, 1, 0, 0, 0, 171, 173, 3, 28, 14, 0, 172, 171, 1, 0, 0, 0, 172, 173,
		1, 0, 0, 0, 173, 175, 1, 0, 0, 0, 174, 176, 3, 30, 15, 0, 175, 174, 1,
		0, 0, 0, 175, 176, 1, 0, 0, 0, 176, 179, 1, 0, 0, 0, 177, 178, 5, 30, 0,
		0, 178, 180, 3, 52, 26, 0, 179, 177, 1, 0, 0, 0, 179, 180, 1, 0, 0, 0,
		180, 183, 1, 0, 0, 0, 181, 182, 5, 34, 0, 0, 182, 184, 3, 52, 26, 0, 183,
		181, 1, 0, 0, 0, 183, 184, 1, 0, 0, 0, 184, 185, 1, 0, 0, 0, 185, 186,
		3, 34, 17, 0, 186, 17, 1, 0, 0, 0, 187, 188, 5, 18, 0, 0, 188, 195, 3,
		38, 19, 0, 189, 190, 3, 20, 10, 0, 190, 193, 3, 44, 22, 0, 191, 192, 5,
		35, 0, 0, 192, 194, 3, 52, 26, 0, 193, 191, 1, 0, 0, 0, 193, 194, 1, 0,
		0, 0, 194, 196, 1, 0, 0, 0, 195, 189, 1, 0, 0, 0, 195, 196, 1, 0, 0, 0,
		196, 19, 1, 0, 0, 0, 197, 199, 7, 2, 0, 0, 198, 200, 5, 38, 0, 0, 199,
		198, 1, 0, 0, 0, 199, 200, 1, 0, 0, 0, 200, 204, 1, 0, 0, 0, 201, 204,
		5, 38, 0, 0, 202, 204, 5, 23, 0, 0, 203, 197, 1, 0, 0, 0, 203, 201, 1,
		0, 0, 0, 203, 202, 1, 0, 0, 0, 203, 204, 1, 0, 0, 0, 204, 205, 1, 0, 0,
		0, 205, 206, 5, 28, 0, 0, 206, 21, 1, 0, 0, 0, 207, 217, 5, 43, 0, 0, 208,
		218, 5, 70, 0, 0, 209, 214, 3, 24, 12, 0, 210, 211, 5, 50, 0, 0, 211, 213,
		3, 24, 12, 0, 212, 210, 1, 0, 0, 0, 213, 216, 1, 0, 0, 0, 214, 212, 1,
		0, 0, 0, 214, 215, 1, 0, 0, 0, 215, 218, 1, 0, 0, 0, 216, 214, 1, 0, 0,
		0, 217, 208, 1, 0, 0, 0, 217, 209, 1, 0, 0, 0, 218, 23, 1, 0, 0, 0, 219,
		222, 3, 52, 26, 0, 220, 221, 5, 3, 0, 0, 221, 223, 5, 75, 0, 0, 222, 220,
		1, 0, 0, 0, 222, 223, 1, 0, 0, 0, 223, 25, 1, 0, 0, 0, 224, 225, 5, 20,
		0, 0, 225, 226, 5, 6, 0, 0, 226, 231, 3, 52, 26, 0, 227, 228, 5, 50, 0,
		0, 228, 230, 3, 52, 26, 0, 229, 227, 1, 0, 0, 0, 230, 233, 1, 0, 0, 0,
		231, 229, 1, 0, 0, 0, 231, 232, 1, 0, 0, 0, 232, 27, 1, 0, 0, 0, 233, 231,
		1, 0, 0, 0, 234, 235, 5, 21, 0, 0, 235, 236, 3, 52, 26, 0, 236, 29, 1,
		0, 0, 0, 237, 238, 5, 37, 0, 0, 238, 239, 5, 6, 0, 0, 239, 244, 3, 32,
		16, 0, 240, 241, 5, 50, 0, 0, 241, 243, 3, 32, 16, 0, 242, 240, 1, 0, 0,
		0, 243, 246, 1, 0, 0, 0, 244, 242, 1, 0, 0, 0, 244, 245, 1, 0, 0, 0, 245,
		31, 1, 0, 0, 0, 246, 244, 1, 0, 0, 0, 247, 249, 3, 52, 26, 0, 248, 250,
		7, 3, 0, 0, 249, 248, 1, 0, 0, 0, 249, 250, 1, 0, 0, 0, 250, 33, 1, 0,
		0, 0, 251, 256, 5, 24, 0, 0, 252, 254, 7, 4, 0, 0, 253, 252, 1, 0, 0, 0,
		253, 254, 1, 0, 0, 0, 254, 255, 1, 0, 0, 0, 255, 257, 5, 13, 0, 0, 256,
		253, 1, 0, 0, 0, 256, 257, 1, 0, 0, 0, 257, 258, 1, 0, 0, 0, 258, 259,
		5, 26, 0, 0, 259, 260, 3, 36, 18, 0, 260, 35, 1, 0, 0, 0, 261, 263, 5,
		59, 0, 0, 262, 261, 1, 0, 0, 0, 262, 263, 1, 0, 0, 0, 263, 264, 1, 0, 0,
		0, 264, 265, 5, 75, 0, 0, 265, 37, 1, 0, 0, 0, 266, 271, 3, 40, 20, 0,
		267, 268, 7, 5, 0, 0, 268, 270, 3, 40, 20, 0, 269, 267, 1, 0, 0, 0, 270,
		273, 1, 0, 0, 0, 271, 269, 1, 0, 0, 0, 271, 272, 1, 0, 0, 0, 272, 39, 1,
		0, 0, 0, 273, 271, 1, 0, 0, 0, 274, 276, 5, 14, 0, 0, 275, 274, 1, 0, 0,
		0, 275, 276, 1, 0, 0, 0, 276, 277, 1, 0, 0, 0, 277, 282, 3, 42, 21, 0,
		278, 279, 7, 6, 0, 0, 279, 281, 3, 42, 21, 0, 280, 278, 1, 0, 0, 0, 281,
		284, 1, 0, 0, 0, 282, 280, 1, 0, 0, 0, 282, 283, 1, 0, 0, 0, 283, 287,
		1, 0, 0, 0, 284, 282, 1, 0, 0, 0, 285, 286, 5, 49, 0, 0, 286, 288, 3, 50,
		25, 0, 287, 285, 1, 0, 0, 0, 287, 288, 1, 0, 0, 0, 288, 41, 1, 0, 0, 0,
		289, 290, 5, 54, 0, 0, 290, 291, 3, 38, 19, 0, 291, 292, 5, 55, 0, 0, 292,
		295, 1, 0, 0, 0, 293, 295, 3, 44, 22, 0, 294, 289, 1, 0, 0, 0, 294, 293,
		1, 0, 0, 0, 295, 43, 1, 0, 0, 0, 296, 298, 5, 31, 0, 0, 297, 296, 1, 0,
		0, 0, 297, 298, 1, 0, 0, 0, 298, 301, 1, 0, 0, 0, 299, 300, 5, 75, 0, 0,
		300, 302, 5, 61, 0, 0, 301, 299, 1, 0, 0, 0, 301, 302, 1, 0, 0, 0, 302,
		303, 1, 0, 0, 0, 303, 307, 3, 36, 18, 0, 304, 306, 3, 46, 23, 0, 305, 304,
		1, 0, 0, 0, 306, 309, 1, 0, 0, 0, 307, 305, 1, 0, 0, 0, 307, 308, 1, 0,
		0, 0, 308, 311, 1, 0, 0, 0, 309, 307, 1, 0, 0, 0, 310, 312, 3, 48, 24,
		0, 311, 310, 1, 0, 0, 0, 311, 312, 1, 0, 0, 0, 312, 315, 1, 0, 0, 0, 313,
		314, 5, 17, 0, 0, 314, 316, 3, 50, 25, 0, 315, 313, 1, 0, 0, 0, 315, 316,
		1, 0, 0, 0, 316, 319, 1, 0, 0, 0, 317, 318, 5, 3, 0, 0, 318, 320, 5, 75,
		0, 0, 319, 317, 1, 0, 0, 0, 319, 320, 1, 0, 0, 0, 320, 322, 1, 0, 0, 0,
		321, 323, 5, 46, 0, 0, 322, 321, 1, 0, 0, 0, 322, 323, 1, 0, 0, 0, 323,
		45, 1, 0, 0, 0, 324, 326, 5, 59, 0, 0, 325, 324, 1, 0, 0, 0, 325, 326,
		1, 0, 0, 0, 326, 327, 1, 0, 0, 0, 327, 328, 5, 56, 0, 0, 328, 329, 3, 52,
		26, 0, 329, 330, 5, 57, 0, 0, 330, 338, 1, 0, 0, 0, 331, 334, 5, 59, 0,
		0, 332, 333, 5, 75, 0, 0, 333, 335, 5, 51, 0, 0, 334, 332, 1, 0, 0, 0,
		334, 335, 1, 0, 0, 0, 335, 336, 1, 0, 0, 0, 336, 338, 3, 56, 28, 0, 337,
		325, 1, 0, 0, 0, 337, 331, 1, 0, 0, 0, 338, 47, 1, 0, 0, 0, 339, 354, 7,
		7, 0, 0, 340, 350, 5, 64, 0, 0, 341, 346, 5, 74, 0, 0, 342, 344, 5, 52,
		0, 0, 343, 345, 5, 74, 0, 0, 344, 343, 1, 0, 0, 0, 344, 345, 1, 0, 0, 0,
		345, 347, 1, 0, 0, 0, 346, 342, 1, 0, 0, 0, 346, 347, 1, 0, 0, 0, 347,
		351, 1, 0, 0, 0, 348, 349, 5, 52, 0, 0, 349, 351, 5, 74, 0, 0, 350, 341,
		1, 0, 0, 0, 350, 348, 1, 0, 0, 0, 351, 352, 1, 0, 0, 0, 352, 354, 5, 66,
		0, 0, 353, 339, 1, 0, 0, 0, 353, 340, 1, 0, 0, 0, 354, 49, 1, 0, 0, 0,
		355, 364, 5, 74, 0, 0, 356, 361, 5, 83, 0, 0, 357, 358, 5, 74, 0, 0, 358,
		360, 5, 83, 0, 0, 359, 357, 1, 0, 0, 0, 360, 363, 1, 0, 0, 0, 361, 359,
		1, 0, 0, 0, 361, 362, 1, 0, 0, 0, 362, 365, 1, 0, 0, 0, 363, 361, 1, 0,
		0, 0, 364, 356, 1, 0, 0, 0, 364, 365, 1, 0, 0, 0, 365, 51, 1, 0, 0, 0,
		366, 371, 3, 54, 27, 0, 367, 368, 7, 8, 0, 0, 368, 370, 3, 54, 27, 0, 369,
		367, 1, 0, 0, 0, 370, 373, 1, 0, 0, 0, 371, 369, 1, 0, 0, 0, 371, 372,
		1, 0, 0, 0, 372, 53, 1, 0, 0, 0, 373, 371, 1, 0, 0, 0, 374, 376, 7, 9,
		0, 0, 375, 374, 1, 0, 0, 0, 376, 379, 1, 0, 0, 0, 377, 375, 1, 0, 0, 0,
		377, 378, 1, 0, 0, 0, 378, 388, 1, 0, 0, 0, 379, 377, 1, 0, 0, 0, 380,
		389, 7, 10, 0, 0, 381, 389, 3, 50, 25, 0, 382, 389, 3, 56, 28, 0, 383,
		389, 3, 58, 29, 0, 384, 385, 5, 54, 0, 0, 385, 386, 3, 52, 26, 0, 386,
		387, 5, 55, 0, 0, 387, 389, 1, 0, 0, 0, 388, 380, 1, 0, 0, 0, 388, 381,
		1, 0, 0, 0, 388, 382, 1, 0, 0, 0, 388, 383, 1, 0, 0, 0, 388, 384, 1, 0,
		0, 0, 389, 392, 1, 0, 0, 0, 390, 391, 5, 27, 0, 0, 391, 393, 5, 32, 0,
		0, 392, 390, 1, 0, 0, 0, 392, 393, 1, 0, 0, 0, 393, 55, 1, 0, 0, 0, 394,
		395, 5, 75, 0, 0, 395, 397, 5, 52, 0, 0, 396, 394, 1, 0, 0, 0, 396, 397,
		1, 0, 0, 0, 397, 398, 1, 0, 0, 0, 398, 399, 5, 75, 0, 0, 399, 409, 5, 54,
		0, 0, 400, 410, 5, 70, 0, 0, 401, 406, 3, 52, 26, 0, 402, 403, 5, 50, 0,
		0, 403, 405, 3, 52, 26, 0, 404, 402, 1, 0, 0, 0, 405, 408, 1, 0, 0, 0,
		406, 404, 1, 0, 0, 0, 406, 407, 1, 0, 0, 0, 407, 410, 1, 0, 0, 0, 408,
		406, 1, 0, 0, 0, 409, 400, 1, 0, 0, 0, 409, 401, 1, 0, 0, 0, 409, 410,
		1, 0, 0, 0, 410, 411, 1, 0, 0, 0, 411, 412, 5, 55, 0, 0, 412, 57, 1, 0,
		0, 0, 413, 418, 3, 36, 18, 0, 414, 415, 5, 56, 0, 0, 415, 416, 3, 60, 30,
		0, 416, 417, 5, 57, 0, 0, 417, 419, 1, 0, 0, 0, 418, 414, 1, 0, 0, 0, 418,
		419, 1, 0, 0, 0, 419, 422, 1, 0, 0, 0, 420, 421, 5, 51, 0, 0, 421, 423,
		5, 75, 0, 0, 422, 420, 1, 0, 0, 0, 422, 423, 1, 0, 0, 0, 423, 59, 1, 0,
		0, 0, 424, 431, 5, 74, 0, 0, 425, 428, 5, 75, 0, 0, 426, 427, 5, 69, 0,
		0, 427, 429, 5, 74, 0, 0, 428, 426, 1, 0, 0, 0, 428, 429, 1, 0, 0, 0, 429,
		431, 1, 0, 0, 0, 430, 424, 1, 0, 0, 0, 430, 425, 1, 0, 0, 0, 431, 61, 1,
		0, 0, 0, 65, 64, 66, 76, 82, 90, 93, 96, 104, 110, 113, 124, 140, 156,
		159, 166, 169, 172, 175, 179, 183, 193, 195, 199, 203, 214, 217, 222, 231,
		244, 249, 253, 256, 262, 271, 275, 282, 287, 294, 297, 301, 307, 311, 315,
		319, 322, 325, 334, 337, 344, 346, 350, 353, 361, 364, 371, 377, 388, 392,
		396, 406, 409, 418, 422, 428, 430,
	}
	deserializer := antlr.NewATNDeserializer(nil)
	staticData.atn = deserializer.Deserialize(staticData.serializedATN)
	atn := staticData.atn
	staticData.decisionToDFA = make([]*antlr.DFA, len(atn.DecisionToState))
	decisionToDFA := staticData.decisionToDFA
	for index, state := range atn.DecisionToState {
		decisionToDFA[index] = antlr.NewDFA(state, index)
	}
}

// SiddhiQLParserInit initializes any static state used to implement SiddhiQLParser. By default the
// static state used to implement the parser is lazily initialized during the first call to
// NewSiddhiQLParser(). You can call this function if you wish to initialize the static state ahead
// of time.
func SiddhiQLParserInit() {
	staticData := &SiddhiQLParserStaticData
	staticData.once.Do(siddhiqlParserInit)
}

// NewSiddhiQLParser produces a new parser instance for the optional input antlr.TokenStream.
func NewSiddhiQLParser(input antlr.TokenStream) *SiddhiQLParser {
	SiddhiQLParserInit()
	this := new(SiddhiQLParser)
	this.BaseParser = antlr.NewBaseParser(input)
	staticData := &SiddhiQLParserStaticData
	this.Interpreter = antlr.NewParserATNSimulator(this, staticData.atn, staticData.decisionToDFA, staticData.PredictionContextCache)
	this.RuleNames = staticData.RuleNames
	this.LiteralNames = staticData.LiteralNames
	this.SymbolicNames = staticData.SymbolicNames
	this.GrammarFileName = "SiddhiQL.g4"

	return this
}

// SiddhiQLParser tokens.
const (
	SiddhiQLParserEOF              = antlr.TokenEOF
	SiddhiQLParserALL              = 1
	SiddhiQLParserAND              = 2
	SiddhiQLParserAS               = 3
	SiddhiQLParserASC              = 4
	SiddhiQLParserBEGIN            = 5
	SiddhiQLParserBY               = 6
	SiddhiQLParserCONTAINS         = 7
	SiddhiQLParserCURRENT          = 8
	SiddhiQLParserDEFINE           = 9
	SiddhiQLParserDELETE           = 10
	SiddhiQLParserDESC             = 11
	SiddhiQLParserEND              = 12
	SiddhiQLParserEVENTS           = 13
	SiddhiQLParserEVERY            = 14
	SiddhiQLParserEXPIRED          = 15
	SiddhiQLParserFALSE            = 16
	SiddhiQLParserFOR              = 17
	SiddhiQLParserFROM             = 18
	SiddhiQLParserFULL             = 19
	SiddhiQLParserGROUP            = 20
	SiddhiQLParserHAVING           = 21
	SiddhiQLParserIN               = 22
	SiddhiQLParserINNER            = 23
	SiddhiQLParserINSERT           = 24
	SiddhiQLParserINSTANCEOF       = 25
	SiddhiQLParserINTO             = 26
	SiddhiQLParserIS               = 27
	SiddhiQLParserJOIN             = 28
	SiddhiQLParserLEFT             = 29
	SiddhiQLParserLIMIT            = 30
	SiddhiQLParserNOT              = 31
	SiddhiQLParserNULL             = 32
	SiddhiQLParserOF               = 33
	SiddhiQLParserOFFSET           = 34
	SiddhiQLParserON               = 35
	SiddhiQLParserOR               = 36
	SiddhiQLParserORDER            = 37
	SiddhiQLParserOUTER            = 38
	SiddhiQLParserOUTPUT           = 39
	SiddhiQLParserPARTITION        = 40
	SiddhiQLParserRETURN           = 41
	SiddhiQLParserRIGHT            = 42
	SiddhiQLParserSELECT           = 43
	SiddhiQLParserSTREAM           = 44
	SiddhiQLParserTRUE             = 45
	SiddhiQLParserUNIDIRECTIONAL   = 46
	SiddhiQLParserUPDATE           = 47
	SiddhiQLParserWITH             = 48
	SiddhiQLParserWITHIN           = 49
	SiddhiQLParserCOMMA            = 50
	SiddhiQLParserDOT              = 51
	SiddhiQLParserCOLON            = 52
	SiddhiQLParserSEMICOLON        = 53
	SiddhiQLParserLPAREN           = 54
	SiddhiQLParserRPAREN           = 55
	SiddhiQLParserLBRACKET         = 56
	SiddhiQLParserRBRACKET         = 57
	SiddhiQLParserAT               = 58
	SiddhiQLParserHASH             = 59
	SiddhiQLParserARROW            = 60
	SiddhiQLParserASSIGN           = 61
	SiddhiQLParserEQ               = 62
	SiddhiQLParserNE               = 63
	SiddhiQLParserLT               = 64
	SiddhiQLParserLE               = 65
	SiddhiQLParserGT               = 66
	SiddhiQLParserGE               = 67
	SiddhiQLParserPLUS             = 68
	SiddhiQLParserMINUS            = 69
	SiddhiQLParserSTAR             = 70
	SiddhiQLParserSLASH            = 71
	SiddhiQLParserPERCENT          = 72
	SiddhiQLParserQUESTION         = 73
	SiddhiQLParserNUMBER           = 74
	SiddhiQLParserWORD             = 75
	SiddhiQLParserSTRING           = 76
	SiddhiQLParserSPACE            = 77
	SiddhiQLParserLINE_COMMENT     = 78
	SiddhiQLParserBLOCK_COMMENT    = 79
	SiddhiQLParserUNCLOSED_QUOTE   = 80
	SiddhiQLParserUNCLOSED_COMMENT = 81
	SiddhiQLParserSTRAY            = 82
	SiddhiQLParserUNIT             = 83
)

// SiddhiQLParser rules.
const (
	SiddhiQLParserRULE_app            = 0
	SiddhiQLParserRULE_statement      = 1
	SiddhiQLParserRULE_annotation     = 2
	SiddhiQLParserRULE_element        = 3
	SiddhiQLParserRULE_definition     = 4
	SiddhiQLParserRULE_attribute      = 5
	SiddhiQLParserRULE_partitionStart = 6
	SiddhiQLParserRULE_partitionKey   = 7
	SiddhiQLParserRULE_query          = 8
	SiddhiQLParserRULE_fromClause     = 9
	SiddhiQLParserRULE_joinKind       = 10
	SiddhiQLParserRULE_selectList     = 11
	SiddhiQLParserRULE_selectItem     = 12
	SiddhiQLParserRULE_groupBy        = 13
	SiddhiQLParserRULE_having         = 14
	SiddhiQLParserRULE_orderBy        = 15
	SiddhiQLParserRULE_orderTerm      = 16
	SiddhiQLParserRULE_insert         = 17
	SiddhiQLParserRULE_streamName     = 18
	SiddhiQLParserRULE_chain          = 19
	SiddhiQLParserRULE_link           = 20
	SiddhiQLParserRULE_atom           = 21
	SiddhiQLParserRULE_step           = 22
	SiddhiQLParserRULE_handler        = 23
	SiddhiQLParserRULE_count          = 24
	SiddhiQLParserRULE_duration       = 25
	SiddhiQLParserRULE_expression     = 26
	SiddhiQLParserRULE_operand        = 27
	SiddhiQLParserRULE_call           = 28
	SiddhiQLParserRULE_reference      = 29
	SiddhiQLParserRULE_index          = 30
)

type IAppContext = *AppContext

type AppContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewAppContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *AppContext {
	var p = new(AppContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_app

	return p
}

func (s *AppContext) EOF() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserEOF, 0)
}

//go:noinline
func (s *AppContext) AllStatement() []IStatementContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IStatementContext); ok {
			len++
		}
	}

	tst := make([]IStatementContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IStatementContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *AppContext) Statement(i int) IStatementContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStatementContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStatementContext)
}

func (s *AppContext) AllSEMICOLON() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserSEMICOLON)
}

func (s *AppContext) SEMICOLON(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserSEMICOLON, i)
}

//go:noinline
func (s *AppContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *AppContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) App() (localctx IAppContext) {
	localctx = NewAppContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 0, SiddhiQLParserRULE_app)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(66)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&297238674918347264) != 0 {
		p.SetState(64)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case SiddhiQLParserDEFINE, SiddhiQLParserEND, SiddhiQLParserFROM, SiddhiQLParserPARTITION, SiddhiQLParserAT:
			{
				p.SetState(62)
				p.Statement()
			}

		case SiddhiQLParserSEMICOLON:
			{
				p.SetState(63)
				p.Match(SiddhiQLParserSEMICOLON)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}

		p.SetState(68)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	{
		p.SetState(69)
		p.Match(SiddhiQLParserEOF)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IStatementContext = *StatementContext

type StatementContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewStatementContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *StatementContext {
	var p = new(StatementContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_statement

	return p
}

//go:noinline
func (s *StatementContext) Annotation() IAnnotationContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IAnnotationContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IAnnotationContext)
}

//go:noinline
func (s *StatementContext) Definition() IDefinitionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IDefinitionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IDefinitionContext)
}

//go:noinline
func (s *StatementContext) Query() IQueryContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IQueryContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IQueryContext)
}

//go:noinline
func (s *StatementContext) PartitionStart() IPartitionStartContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPartitionStartContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IPartitionStartContext)
}

func (s *StatementContext) END() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserEND, 0)
}

//go:noinline
func (s *StatementContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *StatementContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Statement() (localctx IStatementContext) {
	localctx = NewStatementContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 2, SiddhiQLParserRULE_statement)
	p.SetState(76)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case SiddhiQLParserAT:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(71)
			p.Annotation()
		}

	case SiddhiQLParserDEFINE:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(72)
			p.Definition()
		}

	case SiddhiQLParserFROM:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(73)
			p.Query()
		}

	case SiddhiQLParserPARTITION:
		p.EnterOuterAlt(localctx, 4)
		{
			p.SetState(74)
			p.PartitionStart()
		}

	case SiddhiQLParserEND:
		p.EnterOuterAlt(localctx, 5)
		{
			p.SetState(75)
			p.Match(SiddhiQLParserEND)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IAnnotationContext = *AnnotationContext

type AnnotationContext struct {
	ruleContext
	parser antlr.Parser
	first  antlr.Token
}

//go:noinline
func NewAnnotationContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *AnnotationContext {
	var p = new(AnnotationContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_annotation

	return p
}

func (s *AnnotationContext) GetFirst() antlr.Token { return s.first }

func (s *AnnotationContext) AT() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserAT, 0)
}

func (s *AnnotationContext) AllWORD() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserWORD)
}

func (s *AnnotationContext) WORD(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWORD, i)
}

func (s *AnnotationContext) COLON() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCOLON, 0)
}

func (s *AnnotationContext) LPAREN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserLPAREN, 0)
}

func (s *AnnotationContext) RPAREN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserRPAREN, 0)
}

//go:noinline
func (s *AnnotationContext) AllElement() []IElementContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IElementContext); ok {
			len++
		}
	}

	tst := make([]IElementContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IElementContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *AnnotationContext) Element(i int) IElementContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IElementContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IElementContext)
}

func (s *AnnotationContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserCOMMA)
}

func (s *AnnotationContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCOMMA, i)
}

//go:noinline
func (s *AnnotationContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *AnnotationContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Annotation() (localctx IAnnotationContext) {
	localctx = NewAnnotationContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 4, SiddhiQLParserRULE_annotation)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(78)
		p.Match(SiddhiQLParserAT)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(79)

		var _m = p.Match(SiddhiQLParserWORD)

		localctx.first = _m
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(82)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserCOLON {
		{
			p.SetState(80)
			p.Match(SiddhiQLParserCOLON)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(81)
			p.Match(SiddhiQLParserWORD)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	p.SetState(96)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserLPAREN {
		{
			p.SetState(84)
			p.Match(SiddhiQLParserLPAREN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(93)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if (int64((_la-16)) & ^0x3f) == 0 && ((int64(1)<<(_la-16))&2017617031645364225) != 0 {
			{
				p.SetState(85)
				p.Element()
			}
			p.SetState(90)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)

			for _la == SiddhiQLParserCOMMA {
				{
					p.SetState(86)
					p.Match(SiddhiQLParserCOMMA)
					if p.HasError() {
						// Recognition error - abort rule
						goto errorExit
					}
				}
				{
					p.SetState(87)
					p.Element()
				}

				p.SetState(92)
				p.GetErrorHandler().Sync(p)
				if p.HasError() {
					goto errorExit
				}
				_la = p.GetTokenStream().LA(1)
			}

		}
		{
			p.SetState(95)
			p.Match(SiddhiQLParserRPAREN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IElementContext = *ElementContext

type ElementContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewElementContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ElementContext {
	var p = new(ElementContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_element

	return p
}

//go:noinline
func (s *ElementContext) Annotation() IAnnotationContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IAnnotationContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IAnnotationContext)
}

func (s *ElementContext) AllSTRING() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserSTRING)
}

func (s *ElementContext) STRING(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserSTRING, i)
}

func (s *ElementContext) NUMBER() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserNUMBER, 0)
}

func (s *ElementContext) TRUE() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserTRUE, 0)
}

func (s *ElementContext) FALSE() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserFALSE, 0)
}

func (s *ElementContext) AllWORD() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserWORD)
}

func (s *ElementContext) WORD(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWORD, i)
}

func (s *ElementContext) ASSIGN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserASSIGN, 0)
}

func (s *ElementContext) AllDOT() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserDOT)
}

func (s *ElementContext) DOT(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserDOT, i)
}

func (s *ElementContext) AllMINUS() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserMINUS)
}

func (s *ElementContext) MINUS(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserMINUS, i)
}

func (s *ElementContext) AllCOLON() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserCOLON)
}

func (s *ElementContext) COLON(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCOLON, i)
}

//go:noinline
func (s *ElementContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ElementContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Element() (localctx IElementContext) {
	localctx = NewElementContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 6, SiddhiQLParserRULE_element)
	var _la int

	p.SetState(113)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case SiddhiQLParserAT:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(98)
			p.Annotation()
		}

	case SiddhiQLParserFALSE, SiddhiQLParserTRUE, SiddhiQLParserNUMBER, SiddhiQLParserWORD, SiddhiQLParserSTRING:
		p.EnterOuterAlt(localctx, 2)
		p.SetState(110)
		p.GetErrorHandler().Sync(p)

		if p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 8, p.GetParserRuleContext()) == 1 {
			{
				p.SetState(99)
				p.Match(SiddhiQLParserWORD)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			p.SetState(104)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)

			for (int64((_la-51)) & ^0x3f) == 0 && ((int64(1)<<(_la-51))&262147) != 0 {
				{
					p.SetState(100)
					_la = p.GetTokenStream().LA(1)

					if !((int64((_la-51)) & ^0x3f) == 0 && ((int64(1)<<(_la-51))&262147) != 0) {
						p.GetErrorHandler().RecoverInline(p)
					} else {
						p.GetErrorHandler().ReportMatch(p)
						p.Consume()
					}
				}
				{
					p.SetState(101)
					p.Match(SiddhiQLParserWORD)
					if p.HasError() {
						// Recognition error - abort rule
						goto errorExit
					}
				}

				p.SetState(106)
				p.GetErrorHandler().Sync(p)
				if p.HasError() {
					goto errorExit
				}
				_la = p.GetTokenStream().LA(1)
			}
			{
				p.SetState(107)
				p.Match(SiddhiQLParserASSIGN)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		} else if p.HasError() { // JIM
			goto errorExit
		} else if p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 8, p.GetParserRuleContext()) == 2 {
			{
				p.SetState(108)
				p.Match(SiddhiQLParserSTRING)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(109)
				p.Match(SiddhiQLParserASSIGN)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		} else if p.HasError() { // JIM
			goto errorExit
		}
		{
			p.SetState(112)
			_la = p.GetTokenStream().LA(1)

			if !((int64((_la-16)) & ^0x3f) == 0 && ((int64(1)<<(_la-16))&1441151881295429633) != 0) {
				p.GetErrorHandler().RecoverInline(p)
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IDefinitionContext = *DefinitionContext

type DefinitionContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewDefinitionContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *DefinitionContext {
	var p = new(DefinitionContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_definition

	return p
}

func (s *DefinitionContext) DEFINE() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserDEFINE, 0)
}

func (s *DefinitionContext) STREAM() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserSTREAM, 0)
}

func (s *DefinitionContext) WORD() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWORD, 0)
}

func (s *DefinitionContext) LPAREN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserLPAREN, 0)
}

//go:noinline
func (s *DefinitionContext) AllAttribute() []IAttributeContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IAttributeContext); ok {
			len++
		}
	}

	tst := make([]IAttributeContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IAttributeContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *DefinitionContext) Attribute(i int) IAttributeContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IAttributeContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IAttributeContext)
}

func (s *DefinitionContext) RPAREN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserRPAREN, 0)
}

func (s *DefinitionContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserCOMMA)
}

func (s *DefinitionContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCOMMA, i)
}

//go:noinline
func (s *DefinitionContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *DefinitionContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Definition() (localctx IDefinitionContext) {
	localctx = NewDefinitionContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 8, SiddhiQLParserRULE_definition)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(115)
		p.Match(SiddhiQLParserDEFINE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(116)
		p.Match(SiddhiQLParserSTREAM)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(117)
		p.Match(SiddhiQLParserWORD)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(118)
		p.Match(SiddhiQLParserLPAREN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(119)
		p.Attribute()
	}
	p.SetState(124)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == SiddhiQLParserCOMMA {
		{
			p.SetState(120)
			p.Match(SiddhiQLParserCOMMA)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(121)
			p.Attribute()
		}

		p.SetState(126)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	{
		p.SetState(127)
		p.Match(SiddhiQLParserRPAREN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IAttributeContext = *AttributeContext

type AttributeContext struct {
	ruleContext
	parser   antlr.Parser
	name     antlr.Token
	dataType antlr.Token
}

//go:noinline
func NewAttributeContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *AttributeContext {
	var p = new(AttributeContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_attribute

	return p
}

func (s *AttributeContext) GetName() antlr.Token { return s.name }

func (s *AttributeContext) GetDataType() antlr.Token { return s.dataType }

func (s *AttributeContext) AllWORD() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserWORD)
}

func (s *AttributeContext) WORD(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWORD, i)
}

//go:noinline
func (s *AttributeContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *AttributeContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Attribute() (localctx IAttributeContext) {
	localctx = NewAttributeContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 10, SiddhiQLParserRULE_attribute)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(129)

		var _m = p.Match(SiddhiQLParserWORD)

		localctx.name = _m
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(130)

		var _m = p.Match(SiddhiQLParserWORD)

		localctx.dataType = _m
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IPartitionStartContext = *PartitionStartContext

type PartitionStartContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewPartitionStartContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *PartitionStartContext {
	var p = new(PartitionStartContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_partitionStart

	return p
}

func (s *PartitionStartContext) PARTITION() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserPARTITION, 0)
}

func (s *PartitionStartContext) WITH() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWITH, 0)
}

func (s *PartitionStartContext) LPAREN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserLPAREN, 0)
}

//go:noinline
func (s *PartitionStartContext) AllPartitionKey() []IPartitionKeyContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IPartitionKeyContext); ok {
			len++
		}
	}

	tst := make([]IPartitionKeyContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IPartitionKeyContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *PartitionStartContext) PartitionKey(i int) IPartitionKeyContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPartitionKeyContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IPartitionKeyContext)
}

func (s *PartitionStartContext) RPAREN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserRPAREN, 0)
}

func (s *PartitionStartContext) BEGIN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserBEGIN, 0)
}

func (s *PartitionStartContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserCOMMA)
}

func (s *PartitionStartContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCOMMA, i)
}

//go:noinline
func (s *PartitionStartContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *PartitionStartContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) PartitionStart() (localctx IPartitionStartContext) {
	localctx = NewPartitionStartContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 12, SiddhiQLParserRULE_partitionStart)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(132)
		p.Match(SiddhiQLParserPARTITION)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(133)
		p.Match(SiddhiQLParserWITH)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(134)
		p.Match(SiddhiQLParserLPAREN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(135)
		p.PartitionKey()
	}
	p.SetState(140)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == SiddhiQLParserCOMMA {
		{
			p.SetState(136)
			p.Match(SiddhiQLParserCOMMA)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(137)
			p.PartitionKey()
		}

		p.SetState(142)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	{
		p.SetState(143)
		p.Match(SiddhiQLParserRPAREN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(144)
		p.Match(SiddhiQLParserBEGIN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IPartitionKeyContext = *PartitionKeyContext

type PartitionKeyContext struct {
	ruleContext
	parser      antlr.Parser
	_expression IExpressionContext
	tests       []IExpressionContext
	_STRING     antlr.Token
	labels      []antlr.Token
}

//go:noinline
func NewPartitionKeyContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *PartitionKeyContext {
	var p = new(PartitionKeyContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_partitionKey

	return p
}

func (s *PartitionKeyContext) Get_STRING() antlr.Token { return s._STRING }

func (s *PartitionKeyContext) GetLabels() []antlr.Token { return s.labels }

func (s *PartitionKeyContext) Get_expression() IExpressionContext { return s._expression }

func (s *PartitionKeyContext) GetTests() []IExpressionContext { return s.tests }

func (s *PartitionKeyContext) OF() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserOF, 0)
}

func (s *PartitionKeyContext) WORD() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWORD, 0)
}

//go:noinline
func (s *PartitionKeyContext) AllExpression() []IExpressionContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IExpressionContext); ok {
			len++
		}
	}

	tst := make([]IExpressionContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IExpressionContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *PartitionKeyContext) Expression(i int) IExpressionContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *PartitionKeyContext) AllAS() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserAS)
}

func (s *PartitionKeyContext) AS(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserAS, i)
}

func (s *PartitionKeyContext) AllSTRING() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserSTRING)
}

func (s *PartitionKeyContext) STRING(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserSTRING, i)
}

func (s *PartitionKeyContext) AllOR() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserOR)
}

func (s *PartitionKeyContext) OR(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserOR, i)
}

//go:noinline
func (s *PartitionKeyContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *PartitionKeyContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) PartitionKey() (localctx IPartitionKeyContext) {
	localctx = NewPartitionKeyContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 14, SiddhiQLParserRULE_partitionKey)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(146)

		var _x = p.Expression()

		localctx._expression = _x
	}
	localctx.tests = append(localctx.tests, localctx._expression)
	p.SetState(159)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserAS {
		{
			p.SetState(147)
			p.Match(SiddhiQLParserAS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(148)

			var _m = p.Match(SiddhiQLParserSTRING)

			localctx._STRING = _m
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		localctx.labels = append(localctx.labels, localctx._STRING)
		p.SetState(156)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == SiddhiQLParserOR {
			{
				p.SetState(149)
				p.Match(SiddhiQLParserOR)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(150)

				var _x = p.Expression()

				localctx._expression = _x
			}
			localctx.tests = append(localctx.tests, localctx._expression)
			{
				p.SetState(151)
				p.Match(SiddhiQLParserAS)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(152)

				var _m = p.Match(SiddhiQLParserSTRING)

				localctx._STRING = _m
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			localctx.labels = append(localctx.labels, localctx._STRING)

			p.SetState(158)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}

	}
	{
		p.SetState(161)
		p.Match(SiddhiQLParserOF)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(162)
		p.Match(SiddhiQLParserWORD)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IQueryContext = *QueryContext

type QueryContext struct {
	ruleContext
	parser antlr.Parser
	limit  IExpressionContext
	offset IExpressionContext
}

//go:noinline
func NewQueryContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *QueryContext {
	var p = new(QueryContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_query

	return p
}

func (s *QueryContext) GetLimit() IExpressionContext { return s.limit }

func (s *QueryContext) GetOffset() IExpressionContext { return s.offset }

//go:noinline
func (s *QueryContext) FromClause() IFromClauseContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IFromClauseContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IFromClauseContext)
}

//go:noinline
func (s *QueryContext) Insert() IInsertContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IInsertContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IInsertContext)
}

//go:noinline
func (s *QueryContext) SelectList() ISelectListContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISelectListContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISelectListContext)
}

//go:noinline
func (s *QueryContext) GroupBy() IGroupByContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IGroupByContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IGroupByContext)
}

//go:noinline
func (s *QueryContext) Having() IHavingContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IHavingContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IHavingContext)
}

//go:noinline
func (s *QueryContext) OrderBy() IOrderByContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IOrderByContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IOrderByContext)
}

func (s *QueryContext) LIMIT() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserLIMIT, 0)
}

func (s *QueryContext) OFFSET() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserOFFSET, 0)
}

//go:noinline
func (s *QueryContext) AllExpression() []IExpressionContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IExpressionContext); ok {
			len++
		}
	}

	tst := make([]IExpressionContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IExpressionContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *QueryContext) Expression(i int) IExpressionContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

//go:noinline
func (s *QueryContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *QueryContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Query() (localctx IQueryContext) {
	localctx = NewQueryContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 16, SiddhiQLParserRULE_query)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(164)
		p.FromClause()
	}
	p.SetState(166)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserSELECT {
		{
			p.SetState(165)
			p.SelectList()
		}

	}
	p.SetState(169)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserGROUP {
		{
			p.SetState(168)
			p.GroupBy()
		}

	}
	p.SetState(172)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserHAVING {
		{
			p.SetState(171)
			p.Having()
		}

	}
	p.SetState(175)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserORDER {
		{
			p.SetState(174)
			p.OrderBy()
		}

	}
	p.SetState(179)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserLIMIT {
		{
			p.SetState(177)
			p.Match(SiddhiQLParserLIMIT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(178)

			var _x = p.Expression()

			localctx.limit = _x
		}

	}
	p.SetState(183)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserOFFSET {
		{
			p.SetState(181)
			p.Match(SiddhiQLParserOFFSET)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(182)

			var _x = p.Expression()

			localctx.offset = _x
		}

	}
	{
		p.SetState(185)
		p.Insert()
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IFromClauseContext = *FromClauseContext

type FromClauseContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewFromClauseContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *FromClauseContext {
	var p = new(FromClauseContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_fromClause

	return p
}

func (s *FromClauseContext) FROM() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserFROM, 0)
}

//go:noinline
func (s *FromClauseContext) Chain() IChainContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IChainContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IChainContext)
}

//go:noinline
func (s *FromClauseContext) JoinKind() IJoinKindContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IJoinKindContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IJoinKindContext)
}

//go:noinline
func (s *FromClauseContext) Step() IStepContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStepContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStepContext)
}

func (s *FromClauseContext) ON() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserON, 0)
}

//go:noinline
func (s *FromClauseContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

//go:noinline
func (s *FromClauseContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *FromClauseContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) FromClause() (localctx IFromClauseContext) {
	localctx = NewFromClauseContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 18, SiddhiQLParserRULE_fromClause)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(187)
		p.Match(SiddhiQLParserFROM)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(188)
		p.Chain()
	}
	p.SetState(195)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&4673738637312) != 0 {
		{
			p.SetState(189)
			p.JoinKind()
		}
		{
			p.SetState(190)
			p.Step()
		}
		p.SetState(193)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == SiddhiQLParserON {
			{
				p.SetState(191)
				p.Match(SiddhiQLParserON)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(192)
				p.Expression()
			}

		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IJoinKindContext = *JoinKindContext

type JoinKindContext struct {
	ruleContext
	parser antlr.Parser
	side   antlr.Token
}

//go:noinline
func NewJoinKindContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *JoinKindContext {
	var p = new(JoinKindContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_joinKind

	return p
}

func (s *JoinKindContext) GetSide() antlr.Token { return s.side }

func (s *JoinKindContext) JOIN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserJOIN, 0)
}

func (s *JoinKindContext) INNER() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserINNER, 0)
}

func (s *JoinKindContext) OUTER() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserOUTER, 0)
}

func (s *JoinKindContext) LEFT() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserLEFT, 0)
}

func (s *JoinKindContext) RIGHT() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserRIGHT, 0)
}

func (s *JoinKindContext) FULL() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserFULL, 0)
}

//go:noinline
func (s *JoinKindContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *JoinKindContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) JoinKind() (localctx IJoinKindContext) {
	localctx = NewJoinKindContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 20, SiddhiQLParserRULE_joinKind)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(203)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	switch p.GetTokenStream().LA(1) {
	case SiddhiQLParserFULL, SiddhiQLParserLEFT, SiddhiQLParserRIGHT:
		{
			p.SetState(197)

			var _lt = p.GetTokenStream().LT(1)

			localctx.side = _lt

			_la = p.GetTokenStream().LA(1)

			if !((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&4398583906304) != 0) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx.side = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		p.SetState(199)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == SiddhiQLParserOUTER {
			{
				p.SetState(198)
				p.Match(SiddhiQLParserOUTER)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}

	case SiddhiQLParserOUTER:
		{
			p.SetState(201)

			var _m = p.Match(SiddhiQLParserOUTER)

			localctx.side = _m
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case SiddhiQLParserINNER:
		{
			p.SetState(202)
			p.Match(SiddhiQLParserINNER)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case SiddhiQLParserJOIN:

	default:
	}
	{
		p.SetState(205)
		p.Match(SiddhiQLParserJOIN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type ISelectListContext = *SelectListContext

type SelectListContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewSelectListContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SelectListContext {
	var p = new(SelectListContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_selectList

	return p
}

func (s *SelectListContext) SELECT() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserSELECT, 0)
}

func (s *SelectListContext) STAR() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserSTAR, 0)
}

//go:noinline
func (s *SelectListContext) AllSelectItem() []ISelectItemContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(ISelectItemContext); ok {
			len++
		}
	}

	tst := make([]ISelectItemContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(ISelectItemContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *SelectListContext) SelectItem(i int) ISelectItemContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISelectItemContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISelectItemContext)
}

func (s *SelectListContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserCOMMA)
}

func (s *SelectListContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCOMMA, i)
}

//go:noinline
func (s *SelectListContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SelectListContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) SelectList() (localctx ISelectListContext) {
	localctx = NewSelectListContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 22, SiddhiQLParserRULE_selectList)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(207)
		p.Match(SiddhiQLParserSELECT)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(217)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case SiddhiQLParserSTAR:
		{
			p.SetState(208)
			p.Match(SiddhiQLParserSTAR)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case SiddhiQLParserFALSE, SiddhiQLParserNOT, SiddhiQLParserNULL, SiddhiQLParserTRUE, SiddhiQLParserLPAREN, SiddhiQLParserHASH, SiddhiQLParserPLUS, SiddhiQLParserMINUS, SiddhiQLParserNUMBER, SiddhiQLParserWORD, SiddhiQLParserSTRING:
		{
			p.SetState(209)
			p.SelectItem()
		}
		p.SetState(214)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == SiddhiQLParserCOMMA {
			{
				p.SetState(210)
				p.Match(SiddhiQLParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(211)
				p.SelectItem()
			}

			p.SetState(216)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type ISelectItemContext = *SelectItemContext

type SelectItemContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewSelectItemContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SelectItemContext {
	var p = new(SelectItemContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_selectItem

	return p
}

//go:noinline
func (s *SelectItemContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *SelectItemContext) AS() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserAS, 0)
}

func (s *SelectItemContext) WORD() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWORD, 0)
}

//go:noinline
func (s *SelectItemContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SelectItemContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) SelectItem() (localctx ISelectItemContext) {
	localctx = NewSelectItemContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 24, SiddhiQLParserRULE_selectItem)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(219)
		p.Expression()
	}
	p.SetState(222)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserAS {
		{
			p.SetState(220)
			p.Match(SiddhiQLParserAS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(221)
			p.Match(SiddhiQLParserWORD)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IGroupByContext = *GroupByContext

type GroupByContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewGroupByContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *GroupByContext {
	var p = new(GroupByContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_groupBy

	return p
}

func (s *GroupByContext) GROUP() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserGROUP, 0)
}

func (s *GroupByContext) BY() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserBY, 0)
}

//go:noinline
func (s *GroupByContext) AllExpression() []IExpressionContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IExpressionContext); ok {
			len++
		}
	}

	tst := make([]IExpressionContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IExpressionContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *GroupByContext) Expression(i int) IExpressionContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *GroupByContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserCOMMA)
}

func (s *GroupByContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCOMMA, i)
}

//go:noinline
func (s *GroupByContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *GroupByContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) GroupBy() (localctx IGroupByContext) {
	localctx = NewGroupByContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 26, SiddhiQLParserRULE_groupBy)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(224)
		p.Match(SiddhiQLParserGROUP)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(225)
		p.Match(SiddhiQLParserBY)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(226)
		p.Expression()
	}
	p.SetState(231)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == SiddhiQLParserCOMMA {
		{
			p.SetState(227)
			p.Match(SiddhiQLParserCOMMA)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(228)
			p.Expression()
		}

		p.SetState(233)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IHavingContext = *HavingContext

type HavingContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewHavingContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *HavingContext {
	var p = new(HavingContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_having

	return p
}

func (s *HavingContext) HAVING() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserHAVING, 0)
}

//go:noinline
func (s *HavingContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

//go:noinline
func (s *HavingContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *HavingContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Having() (localctx IHavingContext) {
	localctx = NewHavingContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 28, SiddhiQLParserRULE_having)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(234)
		p.Match(SiddhiQLParserHAVING)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(235)
		p.Expression()
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IOrderByContext = *OrderByContext

type OrderByContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewOrderByContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *OrderByContext {
	var p = new(OrderByContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_orderBy

	return p
}

func (s *OrderByContext) ORDER() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserORDER, 0)
}

func (s *OrderByContext) BY() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserBY, 0)
}

//go:noinline
func (s *OrderByContext) AllOrderTerm() []IOrderTermContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IOrderTermContext); ok {
			len++
		}
	}

	tst := make([]IOrderTermContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IOrderTermContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *OrderByContext) OrderTerm(i int) IOrderTermContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IOrderTermContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IOrderTermContext)
}

func (s *OrderByContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserCOMMA)
}

func (s *OrderByContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCOMMA, i)
}

//go:noinline
func (s *OrderByContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *OrderByContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) OrderBy() (localctx IOrderByContext) {
	localctx = NewOrderByContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 30, SiddhiQLParserRULE_orderBy)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(237)
		p.Match(SiddhiQLParserORDER)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(238)
		p.Match(SiddhiQLParserBY)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(239)
		p.OrderTerm()
	}
	p.SetState(244)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == SiddhiQLParserCOMMA {
		{
			p.SetState(240)
			p.Match(SiddhiQLParserCOMMA)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(241)
			p.OrderTerm()
		}

		p.SetState(246)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IOrderTermContext = *OrderTermContext

type OrderTermContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewOrderTermContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *OrderTermContext {
	var p = new(OrderTermContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_orderTerm

	return p
}

//go:noinline
func (s *OrderTermContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *OrderTermContext) ASC() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserASC, 0)
}

func (s *OrderTermContext) DESC() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserDESC, 0)
}

//go:noinline
func (s *OrderTermContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *OrderTermContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) OrderTerm() (localctx IOrderTermContext) {
	localctx = NewOrderTermContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 32, SiddhiQLParserRULE_orderTerm)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(247)
		p.Expression()
	}
	p.SetState(249)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserASC || _la == SiddhiQLParserDESC {
		{
			p.SetState(248)
			_la = p.GetTokenStream().LA(1)

			if !(_la == SiddhiQLParserASC || _la == SiddhiQLParserDESC) {
				p.GetErrorHandler().RecoverInline(p)
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IInsertContext = *InsertContext

type InsertContext struct {
	ruleContext
	parser antlr.Parser
	kind   antlr.Token
}

//go:noinline
func NewInsertContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *InsertContext {
	var p = new(InsertContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_insert

	return p
}

func (s *InsertContext) GetKind() antlr.Token { return s.kind }

func (s *InsertContext) INSERT() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserINSERT, 0)
}

func (s *InsertContext) INTO() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserINTO, 0)
}

//go:noinline
func (s *InsertContext) StreamName() IStreamNameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStreamNameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStreamNameContext)
}

func (s *InsertContext) EVENTS() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserEVENTS, 0)
}

func (s *InsertContext) CURRENT() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCURRENT, 0)
}

func (s *InsertContext) EXPIRED() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserEXPIRED, 0)
}

func (s *InsertContext) ALL() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserALL, 0)
}

//go:noinline
func (s *InsertContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *InsertContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Insert() (localctx IInsertContext) {
	localctx = NewInsertContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 34, SiddhiQLParserRULE_insert)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(251)
		p.Match(SiddhiQLParserINSERT)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(256)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&41218) != 0 {
		p.SetState(253)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&33026) != 0 {
			{
				p.SetState(252)

				var _lt = p.GetTokenStream().LT(1)

				localctx.kind = _lt

				_la = p.GetTokenStream().LA(1)

				if !((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&33026) != 0) {
					var _ri = p.GetErrorHandler().RecoverInline(p)

					localctx.kind = _ri
				} else {
					p.GetErrorHandler().ReportMatch(p)
					p.Consume()
				}
			}

		}
		{
			p.SetState(255)
			p.Match(SiddhiQLParserEVENTS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	{
		p.SetState(258)
		p.Match(SiddhiQLParserINTO)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(259)
		p.StreamName()
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IStreamNameContext = *StreamNameContext

type StreamNameContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewStreamNameContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *StreamNameContext {
	var p = new(StreamNameContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_streamName

	return p
}

func (s *StreamNameContext) WORD() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWORD, 0)
}

func (s *StreamNameContext) HASH() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserHASH, 0)
}

//go:noinline
func (s *StreamNameContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *StreamNameContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) StreamName() (localctx IStreamNameContext) {
	localctx = NewStreamNameContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 36, SiddhiQLParserRULE_streamName)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(262)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserHASH {
		{
			p.SetState(261)
			p.Match(SiddhiQLParserHASH)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	{
		p.SetState(264)
		p.Match(SiddhiQLParserWORD)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IChainContext = *ChainContext

type ChainContext struct {
	ruleContext
	parser     antlr.Parser
	_ARROW     antlr.Token
	separators []antlr.Token
	_COMMA     antlr.Token
	_tset534   antlr.Token
}

//go:noinline
func NewChainContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ChainContext {
	var p = new(ChainContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_chain

	return p
}

func (s *ChainContext) Get_ARROW() antlr.Token { return s._ARROW }

func (s *ChainContext) Get_COMMA() antlr.Token { return s._COMMA }

func (s *ChainContext) Get_tset534() antlr.Token { return s._tset534 }

func (s *ChainContext) Set_tset534(v antlr.Token) { s._tset534 = v }

func (s *ChainContext) GetSeparators() []antlr.Token { return s.separators }

//go:noinline
func (s *ChainContext) AllLink() []ILinkContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(ILinkContext); ok {
			len++
		}
	}

	tst := make([]ILinkContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(ILinkContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *ChainContext) Link(i int) ILinkContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ILinkContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(ILinkContext)
}

func (s *ChainContext) AllARROW() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserARROW)
}

func (s *ChainContext) ARROW(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserARROW, i)
}

func (s *ChainContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserCOMMA)
}

func (s *ChainContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCOMMA, i)
}

//go:noinline
func (s *ChainContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ChainContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Chain() (localctx IChainContext) {
	localctx = NewChainContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 38, SiddhiQLParserRULE_chain)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(266)
		p.Link()
	}
	p.SetState(271)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == SiddhiQLParserCOMMA || _la == SiddhiQLParserARROW {
		{
			p.SetState(267)

			var _lt = p.GetTokenStream().LT(1)

			localctx._tset534 = _lt

			_la = p.GetTokenStream().LA(1)

			if !(_la == SiddhiQLParserCOMMA || _la == SiddhiQLParserARROW) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx._tset534 = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		localctx.separators = append(localctx.separators, localctx._tset534)
		{
			p.SetState(268)
			p.Link()
		}

		p.SetState(273)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type ILinkContext = *LinkContext

type LinkContext struct {
	ruleContext
	parser    antlr.Parser
	_AND      antlr.Token
	operators []antlr.Token
	_OR       antlr.Token
	_tset560  antlr.Token
}

//go:noinline
func NewLinkContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *LinkContext {
	var p = new(LinkContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_link

	return p
}

func (s *LinkContext) Get_AND() antlr.Token { return s._AND }

func (s *LinkContext) Get_OR() antlr.Token { return s._OR }

func (s *LinkContext) Get_tset560() antlr.Token { return s._tset560 }

func (s *LinkContext) Set_tset560(v antlr.Token) { s._tset560 = v }

func (s *LinkContext) GetOperators() []antlr.Token { return s.operators }

//go:noinline
func (s *LinkContext) AllAtom() []IAtomContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IAtomContext); ok {
			len++
		}
	}

	tst := make([]IAtomContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IAtomContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *LinkContext) Atom(i int) IAtomContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IAtomContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IAtomContext)
}

func (s *LinkContext) EVERY() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserEVERY, 0)
}

func (s *LinkContext) WITHIN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWITHIN, 0)
}

//go:noinline
func (s *LinkContext) Duration() IDurationContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IDurationContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IDurationContext)
}

func (s *LinkContext) AllAND() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserAND)
}

func (s *LinkContext) AND(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserAND, i)
}

func (s *LinkContext) AllOR() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserOR)
}

func (s *LinkContext) OR(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserOR, i)
}

//go:noinline
func (s *LinkContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *LinkContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Link() (localctx ILinkContext) {
	localctx = NewLinkContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 40, SiddhiQLParserRULE_link)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(275)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserEVERY {
		{
			p.SetState(274)
			p.Match(SiddhiQLParserEVERY)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	{
		p.SetState(277)
		p.Atom()
	}
	p.SetState(282)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == SiddhiQLParserAND || _la == SiddhiQLParserOR {
		{
			p.SetState(278)

			var _lt = p.GetTokenStream().LT(1)

			localctx._tset560 = _lt

			_la = p.GetTokenStream().LA(1)

			if !(_la == SiddhiQLParserAND || _la == SiddhiQLParserOR) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx._tset560 = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		localctx.operators = append(localctx.operators, localctx._tset560)
		{
			p.SetState(279)
			p.Atom()
		}

		p.SetState(284)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	p.SetState(287)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserWITHIN {
		{
			p.SetState(285)
			p.Match(SiddhiQLParserWITHIN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(286)
			p.Duration()
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IAtomContext = *AtomContext

type AtomContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewAtomContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *AtomContext {
	var p = new(AtomContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_atom

	return p
}

func (s *AtomContext) LPAREN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserLPAREN, 0)
}

//go:noinline
func (s *AtomContext) Chain() IChainContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IChainContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IChainContext)
}

func (s *AtomContext) RPAREN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserRPAREN, 0)
}

//go:noinline
func (s *AtomContext) Step() IStepContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStepContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStepContext)
}

//go:noinline
func (s *AtomContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *AtomContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Atom() (localctx IAtomContext) {
	localctx = NewAtomContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 42, SiddhiQLParserRULE_atom)
	p.SetState(294)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case SiddhiQLParserLPAREN:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(289)
			p.Match(SiddhiQLParserLPAREN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(290)
			p.Chain()
		}
		{
			p.SetState(291)
			p.Match(SiddhiQLParserRPAREN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case SiddhiQLParserNOT, SiddhiQLParserHASH, SiddhiQLParserWORD:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(293)
			p.Step()
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IStepContext = *StepContext

type StepContext struct {
	ruleContext
	parser antlr.Parser
	name   antlr.Token
	alias  antlr.Token
}

//go:noinline
func NewStepContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *StepContext {
	var p = new(StepContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_step

	return p
}

func (s *StepContext) GetName() antlr.Token { return s.name }

func (s *StepContext) GetAlias() antlr.Token { return s.alias }

//go:noinline
func (s *StepContext) StreamName() IStreamNameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStreamNameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStreamNameContext)
}

func (s *StepContext) NOT() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserNOT, 0)
}

func (s *StepContext) ASSIGN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserASSIGN, 0)
}

//go:noinline
func (s *StepContext) AllHandler() []IHandlerContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IHandlerContext); ok {
			len++
		}
	}

	tst := make([]IHandlerContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IHandlerContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *StepContext) Handler(i int) IHandlerContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IHandlerContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IHandlerContext)
}

//go:noinline
func (s *StepContext) Count() ICountContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICountContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICountContext)
}

func (s *StepContext) FOR() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserFOR, 0)
}

//go:noinline
func (s *StepContext) Duration() IDurationContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IDurationContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IDurationContext)
}

func (s *StepContext) AS() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserAS, 0)
}

func (s *StepContext) UNIDIRECTIONAL() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserUNIDIRECTIONAL, 0)
}

func (s *StepContext) AllWORD() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserWORD)
}

func (s *StepContext) WORD(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWORD, i)
}

//go:noinline
func (s *StepContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *StepContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Step() (localctx IStepContext) {
	localctx = NewStepContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 44, SiddhiQLParserRULE_step)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(297)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserNOT {
		{
			p.SetState(296)
			p.Match(SiddhiQLParserNOT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	p.SetState(301)
	p.GetErrorHandler().Sync(p)

	if p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 39, p.GetParserRuleContext()) == 1 {
		{
			p.SetState(299)

			var _m = p.Match(SiddhiQLParserWORD)

			localctx.name = _m
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(300)
			p.Match(SiddhiQLParserASSIGN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	} else if p.HasError() { // JIM
		goto errorExit
	}
	{
		p.SetState(303)
		p.StreamName()
	}
	p.SetState(307)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == SiddhiQLParserLBRACKET || _la == SiddhiQLParserHASH {
		{
			p.SetState(304)
			p.Handler()
		}

		p.SetState(309)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	p.SetState(311)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if (int64((_la-64)) & ^0x3f) == 0 && ((int64(1)<<(_la-64))&593) != 0 {
		{
			p.SetState(310)
			p.Count()
		}

	}
	p.SetState(315)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserFOR {
		{
			p.SetState(313)
			p.Match(SiddhiQLParserFOR)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(314)
			p.Duration()
		}

	}
	p.SetState(319)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserAS {
		{
			p.SetState(317)
			p.Match(SiddhiQLParserAS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(318)

			var _m = p.Match(SiddhiQLParserWORD)

			localctx.alias = _m
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	p.SetState(322)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserUNIDIRECTIONAL {
		{
			p.SetState(321)
			p.Match(SiddhiQLParserUNIDIRECTIONAL)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IHandlerContext = *HandlerContext

type HandlerContext struct {
	ruleContext
	parser antlr.Parser
	kind   antlr.Token
}

//go:noinline
func NewHandlerContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *HandlerContext {
	var p = new(HandlerContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_handler

	return p
}

func (s *HandlerContext) GetKind() antlr.Token { return s.kind }

func (s *HandlerContext) LBRACKET() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserLBRACKET, 0)
}

//go:noinline
func (s *HandlerContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *HandlerContext) RBRACKET() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserRBRACKET, 0)
}

func (s *HandlerContext) HASH() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserHASH, 0)
}

//go:noinline
func (s *HandlerContext) Call() ICallContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICallContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICallContext)
}

func (s *HandlerContext) DOT() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserDOT, 0)
}

func (s *HandlerContext) WORD() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWORD, 0)
}

//go:noinline
func (s *HandlerContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *HandlerContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Handler() (localctx IHandlerContext) {
	localctx = NewHandlerContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 46, SiddhiQLParserRULE_handler)
	var _la int

	p.SetState(337)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 47, p.GetParserRuleContext()) {
	case 1:
		p.EnterOuterAlt(localctx, 1)
		p.SetState(325)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == SiddhiQLParserHASH {
			{
				p.SetState(324)
				p.Match(SiddhiQLParserHASH)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}
		{
			p.SetState(327)
			p.Match(SiddhiQLParserLBRACKET)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(328)
			p.Expression()
		}
		{
			p.SetState(329)
			p.Match(SiddhiQLParserRBRACKET)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case 2:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(331)
			p.Match(SiddhiQLParserHASH)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(334)
		p.GetErrorHandler().Sync(p)

		if p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 46, p.GetParserRuleContext()) == 1 {
			{
				p.SetState(332)

				var _m = p.Match(SiddhiQLParserWORD)

				localctx.kind = _m
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(333)
				p.Match(SiddhiQLParserDOT)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		} else if p.HasError() { // JIM
			goto errorExit
		}
		{
			p.SetState(336)
			p.Call()
		}

	case antlr.ATNInvalidAltNumber:
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type ICountContext = *CountContext

type CountContext struct {
	ruleContext
	parser antlr.Parser
	sign   antlr.Token
	least  antlr.Token
	most   antlr.Token
}

//go:noinline
func NewCountContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *CountContext {
	var p = new(CountContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_count

	return p
}

func (s *CountContext) GetSign() antlr.Token { return s.sign }

func (s *CountContext) GetLeast() antlr.Token { return s.least }

func (s *CountContext) GetMost() antlr.Token { return s.most }

func (s *CountContext) STAR() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserSTAR, 0)
}

func (s *CountContext) PLUS() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserPLUS, 0)
}

func (s *CountContext) QUESTION() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserQUESTION, 0)
}

func (s *CountContext) LT() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserLT, 0)
}

func (s *CountContext) GT() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserGT, 0)
}

func (s *CountContext) COLON() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCOLON, 0)
}

func (s *CountContext) AllNUMBER() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserNUMBER)
}

func (s *CountContext) NUMBER(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserNUMBER, i)
}

//go:noinline
func (s *CountContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *CountContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Count() (localctx ICountContext) {
	localctx = NewCountContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 48, SiddhiQLParserRULE_count)
	var _la int

	p.SetState(353)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case SiddhiQLParserPLUS, SiddhiQLParserSTAR, SiddhiQLParserQUESTION:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(339)

			var _lt = p.GetTokenStream().LT(1)

			localctx.sign = _lt

			_la = p.GetTokenStream().LA(1)

			if !((int64((_la-68)) & ^0x3f) == 0 && ((int64(1)<<(_la-68))&37) != 0) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx.sign = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}

	case SiddhiQLParserLT:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(340)
			p.Match(SiddhiQLParserLT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(350)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case SiddhiQLParserNUMBER:
			{
				p.SetState(341)

				var _m = p.Match(SiddhiQLParserNUMBER)

				localctx.least = _m
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			p.SetState(346)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)

			if _la == SiddhiQLParserCOLON {
				{
					p.SetState(342)
					p.Match(SiddhiQLParserCOLON)
					if p.HasError() {
						// Recognition error - abort rule
						goto errorExit
					}
				}
				p.SetState(344)
				p.GetErrorHandler().Sync(p)
				if p.HasError() {
					goto errorExit
				}
				_la = p.GetTokenStream().LA(1)

				if _la == SiddhiQLParserNUMBER {
					{
						p.SetState(343)

						var _m = p.Match(SiddhiQLParserNUMBER)

						localctx.most = _m
						if p.HasError() {
							// Recognition error - abort rule
							goto errorExit
						}
					}

				}

			}

		case SiddhiQLParserCOLON:
			{
				p.SetState(348)
				p.Match(SiddhiQLParserCOLON)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(349)

				var _m = p.Match(SiddhiQLParserNUMBER)

				localctx.most = _m
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}
		{
			p.SetState(352)
			p.Match(SiddhiQLParserGT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IDurationContext = *DurationContext

type DurationContext struct {
	ruleContext
	parser  antlr.Parser
	_NUMBER antlr.Token
	numbers []antlr.Token
	_UNIT   antlr.Token
	units   []antlr.Token
}

//go:noinline
func NewDurationContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *DurationContext {
	var p = new(DurationContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_duration

	return p
}

func (s *DurationContext) Get_NUMBER() antlr.Token { return s._NUMBER }

func (s *DurationContext) Get_UNIT() antlr.Token { return s._UNIT }

func (s *DurationContext) GetNumbers() []antlr.Token { return s.numbers }

func (s *DurationContext) GetUnits() []antlr.Token { return s.units }

func (s *DurationContext) AllNUMBER() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserNUMBER)
}

func (s *DurationContext) NUMBER(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserNUMBER, i)
}

func (s *DurationContext) AllUNIT() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserUNIT)
}

func (s *DurationContext) UNIT(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserUNIT, i)
}

//go:noinline
func (s *DurationContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *DurationContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Duration() (localctx IDurationContext) {
	localctx = NewDurationContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 50, SiddhiQLParserRULE_duration)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(355)

		var _m = p.Match(SiddhiQLParserNUMBER)

		localctx._NUMBER = _m
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	localctx.numbers = append(localctx.numbers, localctx._NUMBER)
	p.SetState(364)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserUNIT {
		{
			p.SetState(356)

			var _m = p.Match(SiddhiQLParserUNIT)

			localctx._UNIT = _m
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		localctx.units = append(localctx.units, localctx._UNIT)
		p.SetState(361)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == SiddhiQLParserNUMBER {
			{
				p.SetState(357)

				var _m = p.Match(SiddhiQLParserNUMBER)

				localctx._NUMBER = _m
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			localctx.numbers = append(localctx.numbers, localctx._NUMBER)
			{
				p.SetState(358)

				var _m = p.Match(SiddhiQLParserUNIT)

				localctx._UNIT = _m
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			localctx.units = append(localctx.units, localctx._UNIT)

			p.SetState(363)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IExpressionContext = *ExpressionContext

type ExpressionContext struct {
	ruleContext
	parser      antlr.Parser
	_OR         antlr.Token
	operators   []antlr.Token
	_AND        antlr.Token
	_EQ         antlr.Token
	_NE         antlr.Token
	_LT         antlr.Token
	_LE         antlr.Token
	_GT         antlr.Token
	_GE         antlr.Token
	_CONTAINS   antlr.Token
	_INSTANCEOF antlr.Token
	_PLUS       antlr.Token
	_MINUS      antlr.Token
	_STAR       antlr.Token
	_SLASH      antlr.Token
	_PERCENT    antlr.Token
	_tset761    antlr.Token
}

//go:noinline
func NewExpressionContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ExpressionContext {
	var p = new(ExpressionContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_expression

	return p
}

func (s *ExpressionContext) Get_OR() antlr.Token { return s._OR }

func (s *ExpressionContext) Get_AND() antlr.Token { return s._AND }

func (s *ExpressionContext) Get_EQ() antlr.Token { return s._EQ }

func (s *ExpressionContext) Get_NE() antlr.Token { return s._NE }

func (s *ExpressionContext) Get_LT() antlr.Token { return s._LT }

func (s *ExpressionContext) Get_LE() antlr.Token { return s._LE }

func (s *ExpressionContext) Get_GT() antlr.Token { return s._GT }

func (s *ExpressionContext) Get_GE() antlr.Token { return s._GE }

func (s *ExpressionContext) Get_CONTAINS() antlr.Token { return s._CONTAINS }

func (s *ExpressionContext) Get_INSTANCEOF() antlr.Token { return s._INSTANCEOF }

func (s *ExpressionContext) Get_PLUS() antlr.Token { return s._PLUS }

func (s *ExpressionContext) Get_MINUS() antlr.Token { return s._MINUS }

func (s *ExpressionContext) Get_STAR() antlr.Token { return s._STAR }

func (s *ExpressionContext) Get_SLASH() antlr.Token { return s._SLASH }

func (s *ExpressionContext) Get_PERCENT() antlr.Token { return s._PERCENT }

func (s *ExpressionContext) Get_tset761() antlr.Token { return s._tset761 }

func (s *ExpressionContext) Set_tset761(v antlr.Token) { s._tset761 = v }

func (s *ExpressionContext) GetOperators() []antlr.Token { return s.operators }

//go:noinline
func (s *ExpressionContext) AllOperand() []IOperandContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IOperandContext); ok {
			len++
		}
	}

	tst := make([]IOperandContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IOperandContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *ExpressionContext) Operand(i int) IOperandContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IOperandContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IOperandContext)
}

func (s *ExpressionContext) AllOR() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserOR)
}

func (s *ExpressionContext) OR(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserOR, i)
}

func (s *ExpressionContext) AllAND() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserAND)
}

func (s *ExpressionContext) AND(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserAND, i)
}

func (s *ExpressionContext) AllEQ() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserEQ)
}

func (s *ExpressionContext) EQ(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserEQ, i)
}

func (s *ExpressionContext) AllNE() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserNE)
}

func (s *ExpressionContext) NE(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserNE, i)
}

func (s *ExpressionContext) AllLT() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserLT)
}

func (s *ExpressionContext) LT(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserLT, i)
}

func (s *ExpressionContext) AllLE() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserLE)
}

func (s *ExpressionContext) LE(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserLE, i)
}

func (s *ExpressionContext) AllGT() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserGT)
}

func (s *ExpressionContext) GT(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserGT, i)
}

func (s *ExpressionContext) AllGE() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserGE)
}

func (s *ExpressionContext) GE(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserGE, i)
}

func (s *ExpressionContext) AllCONTAINS() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserCONTAINS)
}

func (s *ExpressionContext) CONTAINS(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCONTAINS, i)
}

func (s *ExpressionContext) AllINSTANCEOF() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserINSTANCEOF)
}

func (s *ExpressionContext) INSTANCEOF(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserINSTANCEOF, i)
}

func (s *ExpressionContext) AllPLUS() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserPLUS)
}

func (s *ExpressionContext) PLUS(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserPLUS, i)
}

func (s *ExpressionContext) AllMINUS() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserMINUS)
}

func (s *ExpressionContext) MINUS(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserMINUS, i)
}

func (s *ExpressionContext) AllSTAR() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserSTAR)
}

func (s *ExpressionContext) STAR(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserSTAR, i)
}

func (s *ExpressionContext) AllSLASH() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserSLASH)
}

func (s *ExpressionContext) SLASH(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserSLASH, i)
}

func (s *ExpressionContext) AllPERCENT() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserPERCENT)
}

func (s *ExpressionContext) PERCENT(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserPERCENT, i)
}

//go:noinline
func (s *ExpressionContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ExpressionContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Expression() (localctx IExpressionContext) {
	localctx = NewExpressionContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 52, SiddhiQLParserRULE_expression)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(366)
		p.Operand()
	}
	p.SetState(371)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for ((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&-4611685949674356604) != 0) || ((int64((_la-64)) & ^0x3f) == 0 && ((int64(1)<<(_la-64))&511) != 0) {
		{
			p.SetState(367)

			var _lt = p.GetTokenStream().LT(1)

			localctx._tset761 = _lt

			_la = p.GetTokenStream().LA(1)

			if !(((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&-4611685949674356604) != 0) || ((int64((_la-64)) & ^0x3f) == 0 && ((int64(1)<<(_la-64))&511) != 0)) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx._tset761 = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		localctx.operators = append(localctx.operators, localctx._tset761)
		{
			p.SetState(368)
			p.Operand()
		}

		p.SetState(373)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IOperandContext = *OperandContext

type OperandContext struct {
	ruleContext
	parser   antlr.Parser
	_NOT     antlr.Token
	signs    []antlr.Token
	_MINUS   antlr.Token
	_PLUS    antlr.Token
	_tset833 antlr.Token
	literal  antlr.Token
}

//go:noinline
func NewOperandContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *OperandContext {
	var p = new(OperandContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_operand

	return p
}

func (s *OperandContext) Get_NOT() antlr.Token { return s._NOT }

func (s *OperandContext) Get_MINUS() antlr.Token { return s._MINUS }

func (s *OperandContext) Get_PLUS() antlr.Token { return s._PLUS }

func (s *OperandContext) Get_tset833() antlr.Token { return s._tset833 }

func (s *OperandContext) GetLiteral() antlr.Token { return s.literal }

func (s *OperandContext) Set_tset833(v antlr.Token) { s._tset833 = v }

func (s *OperandContext) GetSigns() []antlr.Token { return s.signs }

//go:noinline
func (s *OperandContext) Duration() IDurationContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IDurationContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IDurationContext)
}

//go:noinline
func (s *OperandContext) Call() ICallContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICallContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICallContext)
}

//go:noinline
func (s *OperandContext) Reference() IReferenceContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IReferenceContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IReferenceContext)
}

func (s *OperandContext) LPAREN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserLPAREN, 0)
}

//go:noinline
func (s *OperandContext) Expression() IExpressionContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *OperandContext) RPAREN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserRPAREN, 0)
}

func (s *OperandContext) IS() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserIS, 0)
}

func (s *OperandContext) AllNULL() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserNULL)
}

func (s *OperandContext) NULL(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserNULL, i)
}

func (s *OperandContext) STRING() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserSTRING, 0)
}

func (s *OperandContext) TRUE() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserTRUE, 0)
}

func (s *OperandContext) FALSE() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserFALSE, 0)
}

func (s *OperandContext) AllNOT() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserNOT)
}

func (s *OperandContext) NOT(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserNOT, i)
}

func (s *OperandContext) AllMINUS() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserMINUS)
}

func (s *OperandContext) MINUS(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserMINUS, i)
}

func (s *OperandContext) AllPLUS() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserPLUS)
}

func (s *OperandContext) PLUS(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserPLUS, i)
}

//go:noinline
func (s *OperandContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *OperandContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Operand() (localctx IOperandContext) {
	localctx = NewOperandContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 54, SiddhiQLParserRULE_operand)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(377)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for (int64((_la-31)) & ^0x3f) == 0 && ((int64(1)<<(_la-31))&412316860417) != 0 {
		{
			p.SetState(374)

			var _lt = p.GetTokenStream().LT(1)

			localctx._tset833 = _lt

			_la = p.GetTokenStream().LA(1)

			if !((int64((_la-31)) & ^0x3f) == 0 && ((int64(1)<<(_la-31))&412316860417) != 0) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx._tset833 = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		localctx.signs = append(localctx.signs, localctx._tset833)

		p.SetState(379)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	p.SetState(388)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 56, p.GetParserRuleContext()) {
	case 1:
		{
			p.SetState(380)

			var _lt = p.GetTokenStream().LT(1)

			localctx.literal = _lt

			_la = p.GetTokenStream().LA(1)

			if !((int64((_la-16)) & ^0x3f) == 0 && ((int64(1)<<(_la-16))&1152921505143783425) != 0) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx.literal = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}

	case 2:
		{
			p.SetState(381)
			p.Duration()
		}

	case 3:
		{
			p.SetState(382)
			p.Call()
		}

	case 4:
		{
			p.SetState(383)
			p.Reference()
		}

	case 5:
		{
			p.SetState(384)
			p.Match(SiddhiQLParserLPAREN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(385)
			p.Expression()
		}
		{
			p.SetState(386)
			p.Match(SiddhiQLParserRPAREN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case antlr.ATNInvalidAltNumber:
		goto errorExit
	}
	p.SetState(392)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserIS {
		{
			p.SetState(390)
			p.Match(SiddhiQLParserIS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(391)
			p.Match(SiddhiQLParserNULL)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type ICallContext = *CallContext

type CallContext struct {
	ruleContext
	parser antlr.Parser
	space  antlr.Token
	name   antlr.Token
}

//go:noinline
func NewCallContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *CallContext {
	var p = new(CallContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_call

	return p
}

func (s *CallContext) GetSpace() antlr.Token { return s.space }

func (s *CallContext) GetName() antlr.Token { return s.name }

func (s *CallContext) LPAREN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserLPAREN, 0)
}

func (s *CallContext) RPAREN() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserRPAREN, 0)
}

func (s *CallContext) AllWORD() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserWORD)
}

func (s *CallContext) WORD(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWORD, i)
}

func (s *CallContext) COLON() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCOLON, 0)
}

func (s *CallContext) STAR() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserSTAR, 0)
}

//go:noinline
func (s *CallContext) AllExpression() []IExpressionContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IExpressionContext); ok {
			len++
		}
	}

	tst := make([]IExpressionContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IExpressionContext); ok {
			tst[i] = t
			i++
		}
	}

	return tst
}

//go:noinline
func (s *CallContext) Expression(i int) IExpressionContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionContext); ok {
			if j == i {
				t = ctx.(antlr.RuleContext)
				break
			}
			j++
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionContext)
}

func (s *CallContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(SiddhiQLParserCOMMA)
}

func (s *CallContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserCOMMA, i)
}

//go:noinline
func (s *CallContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *CallContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Call() (localctx ICallContext) {
	localctx = NewCallContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 56, SiddhiQLParserRULE_call)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(396)
	p.GetErrorHandler().Sync(p)

	if p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 58, p.GetParserRuleContext()) == 1 {
		{
			p.SetState(394)

			var _m = p.Match(SiddhiQLParserWORD)

			localctx.space = _m
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(395)
			p.Match(SiddhiQLParserCOLON)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	} else if p.HasError() { // JIM
		goto errorExit
	}
	{
		p.SetState(398)

		var _m = p.Match(SiddhiQLParserWORD)

		localctx.name = _m
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(399)
		p.Match(SiddhiQLParserLPAREN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(409)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	switch p.GetTokenStream().LA(1) {
	case SiddhiQLParserSTAR:
		{
			p.SetState(400)
			p.Match(SiddhiQLParserSTAR)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case SiddhiQLParserFALSE, SiddhiQLParserNOT, SiddhiQLParserNULL, SiddhiQLParserTRUE, SiddhiQLParserLPAREN, SiddhiQLParserHASH, SiddhiQLParserPLUS, SiddhiQLParserMINUS, SiddhiQLParserNUMBER, SiddhiQLParserWORD, SiddhiQLParserSTRING:
		{
			p.SetState(401)
			p.Expression()
		}
		p.SetState(406)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == SiddhiQLParserCOMMA {
			{
				p.SetState(402)
				p.Match(SiddhiQLParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(403)
				p.Expression()
			}

			p.SetState(408)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}

	case SiddhiQLParserRPAREN:

	default:
	}
	{
		p.SetState(411)
		p.Match(SiddhiQLParserRPAREN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IReferenceContext = *ReferenceContext

type ReferenceContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewReferenceContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ReferenceContext {
	var p = new(ReferenceContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_reference

	return p
}

//go:noinline
func (s *ReferenceContext) StreamName() IStreamNameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStreamNameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStreamNameContext)
}

func (s *ReferenceContext) LBRACKET() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserLBRACKET, 0)
}

//go:noinline
func (s *ReferenceContext) Index() IIndexContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IIndexContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IIndexContext)
}

func (s *ReferenceContext) RBRACKET() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserRBRACKET, 0)
}

func (s *ReferenceContext) DOT() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserDOT, 0)
}

func (s *ReferenceContext) WORD() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWORD, 0)
}

//go:noinline
func (s *ReferenceContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ReferenceContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Reference() (localctx IReferenceContext) {
	localctx = NewReferenceContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 58, SiddhiQLParserRULE_reference)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(413)
		p.StreamName()
	}
	p.SetState(418)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserLBRACKET {
		{
			p.SetState(414)
			p.Match(SiddhiQLParserLBRACKET)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(415)
			p.Index()
		}
		{
			p.SetState(416)
			p.Match(SiddhiQLParserRBRACKET)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	p.SetState(422)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == SiddhiQLParserDOT {
		{
			p.SetState(420)
			p.Match(SiddhiQLParserDOT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(421)
			p.Match(SiddhiQLParserWORD)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type IIndexContext = *IndexContext

type IndexContext struct {
	ruleContext
	parser antlr.Parser
}

//go:noinline
func NewIndexContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *IndexContext {
	var p = new(IndexContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = SiddhiQLParserRULE_index

	return p
}

func (s *IndexContext) NUMBER() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserNUMBER, 0)
}

func (s *IndexContext) WORD() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserWORD, 0)
}

func (s *IndexContext) MINUS() antlr.TerminalNode {
	return s.GetToken(SiddhiQLParserMINUS, 0)
}

//go:noinline
func (s *IndexContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *IndexContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *SiddhiQLParser) Index() (localctx IIndexContext) {
	localctx = NewIndexContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 60, SiddhiQLParserRULE_index)
	var _la int

	p.SetState(430)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case SiddhiQLParserNUMBER:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(424)
			p.Match(SiddhiQLParserNUMBER)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case SiddhiQLParserWORD:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(425)
			p.Match(SiddhiQLParserWORD)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(428)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == SiddhiQLParserMINUS {
			{
				p.SetState(426)
				p.Match(SiddhiQLParserMINUS)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(427)
				p.Match(SiddhiQLParserNUMBER)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}

	goto errorExit
errorExit:
	if p.HasError() {
		v := p.GetError()
		localctx.SetException(v)
		p.GetErrorHandler().ReportError(p, v)
		p.GetErrorHandler().Recover(p, v)
		p.SetError(nil)
	}
	p.ExitRule()
	return localctx
}

type ruleContext struct{ antlr.BaseParserRuleContext }

//go:noinline
func (c *ruleContext) AddChild(x antlr.RuleContext) antlr.RuleContext {
	return c.BaseParserRuleContext.AddChild(x)
}

//go:noinline
func (c *ruleContext) AddErrorNode(x antlr.Token) *antlr.ErrorNodeImpl {
	return c.BaseParserRuleContext.AddErrorNode(x)
}

//go:noinline
func (c *ruleContext) AddTokenNode(x antlr.Token) *antlr.TerminalNodeImpl {
	return c.BaseParserRuleContext.AddTokenNode(x)
}

//go:noinline
func (c *ruleContext) CopyFrom(x *antlr.BaseParserRuleContext) {
	c.BaseParserRuleContext.CopyFrom(x)
}

//go:noinline
func (c *ruleContext) SetParent(x antlr.Tree) {
	c.BaseParserRuleContext.SetParent(x)
}
