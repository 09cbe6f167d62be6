// Code generated from CQL.g4 by ANTLR 4.13.2. DO NOT EDIT.

package parser // CQL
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

type CQLParser struct {
	*antlr.BaseParser
}

var CQLParserStaticData struct {
	once                   sync.Once
	serializedATN          []int32
	LiteralNames           []string
	SymbolicNames          []string
	RuleNames              []string
	PredictionContextCache *antlr.PredictionContextCache
	atn                    *antlr.ATN
	decisionToDFA          []*antlr.DFA
}

func cqlParserInit() {
	staticData := &CQLParserStaticData
	staticData.LiteralNames = []string{
		"", "'AND'", "'AS'", "'BETWEEN'", "'CASE'", "'CAST'", "'CREATE'", "'DECLARE'",
		"'DISTINCT'", "'ELSE'", "'FALSE'", "'FROM'", "'GROUP'", "'HAVING'",
		"'IN'", "'INSERT'", "'IS'", "'JOIN'", "'LIKE'", "'NOT'", "'NULL'", "'ON'",
		"'OR'", "'PARALLEL'", "'SELECT'", "'SQL_QUERY'", "'THEN'", "'TRUE'",
		"'USING'", "'WHEN'", "'WHERE'", "'BATCH'", "'BATCHWINDOW'", "'BY'",
		"'CROSS'", "'END'", "'FULL'", "'INNER'", "'INTO'", "'LATENESS'", "'LEFT'",
		"'LIMIT'", "'NATURAL'", "'ORDER'", "'OUTER'", "'OVER'", "'RANGE'", "'RIGHT'",
		"'ROW'", "'ROWS'", "'SLIDE'", "'SQL'", "'STREAM'", "'STREAMSCHEMA'",
		"'TABLESCHEMA'", "'TIMESTAMP'", "'TIMEWINDOW'", "'TUPLEWINDOW'", "'UNION'",
		"'WINDOW'", "'WITH'", "", "','", "'.'", "';'", "'('", "')'", "'['",
		"']'", "'{'", "'}'", "", "", "'<'", "'<='", "'>'", "'>='", "'+'", "",
		"'||'", "'*'", "'/'", "'%'",
	}
	staticData.SymbolicNames = []string{
		"", "AND", "AS", "BETWEEN", "CASE", "CAST", "CREATE", "DECLARE", "DISTINCT",
		"ELSE", "FALSE", "FROM", "GROUP", "HAVING", "IN", "INSERT", "IS", "JOIN",
		"LIKE", "NOT", "NULL", "ON", "OR", "PARALLEL", "SELECT", "SQL_QUERY",
		"THEN", "TRUE", "USING", "WHEN", "WHERE", "BATCH", "BATCHWINDOW", "BY",
		"CROSS", "END", "FULL", "INNER", "INTO", "LATENESS", "LEFT", "LIMIT",
		"NATURAL", "ORDER", "OUTER", "OVER", "RANGE", "RIGHT", "ROW", "ROWS",
		"SLIDE", "SQL", "STREAM", "STREAMSCHEMA", "TABLESCHEMA", "TIMESTAMP",
		"TIMEWINDOW", "TUPLEWINDOW", "UNION", "WINDOW", "WITH", "UNIT", "COMMA",
		"DOT", "SEMICOLON", "LPAREN", "RPAREN", "LBRACKET", "RBRACKET", "LBRACE",
		"RBRACE", "EQ", "NE", "LT", "LE", "GT", "GE", "PLUS", "MINUS", "APPEND",
		"STAR", "SLASH", "PERCENT", "NUMBER", "WORD", "QUOTED_NAME", "STRING",
		"SPACE", "LINE_COMMENT", "BLOCK_COMMENT", "UNCLOSED_QUOTE", "UNCLOSED_COMMENT",
		"STRAY", "BAD_STATEMENT", "BAD_CLAUSE", "BAD_ITEM",
	}
	staticData.RuleNames = []string{
		"program", "statement", "streamSchema", "tableSchema", "attributes",
		"attributeList", "attribute", "dataType", "timestampBy", "sqlQuery",
		"namedWindow", "inlineWindow", "windowSizes", "windowConditions", "bracketWindow",
		"amount", "query", "selectList", "selectItem", "clause", "fromClause",
		"join", "source", "sqlClause", "expressions", "expression", "predicate",
		"test", "arithmetic", "operand", "reference", "call", "group", "cast",
		"caseOf", "name",
	}
	staticData.PredictionContextCache = antlr.NewPredictionContextCache()
	staticData.serializedATN = []int32{
		4, 1, 95, 463, 2, 0, 7, 0, 2, 1, 7, 1, 2, 2, 7, 2, 2, 3, 7, 3, 2, 4, 7,
		4, 2, 5, 7, 5, 2, 6, 7, 6, 2, 7, 7, 7, 2, 8, 7, 8, 2, 9, 7, 9, 2, 10, 7,
		10, 2, 11, 7, 11, 2, 12, 7, 12, 2, 13, 7, 13, 2, 14, 7, 14, 2, 15, 7, 15,
		2, 16, 7, 16, 2, 17, 7, 17, 2, 18, 7, 18, 2, 19, 7, 19, 2, 20, 7, 20, 2,
		21, 7, 21, 2, 22, 7, 22, 2, 23, 7, 23, 2, 24, 7, 24, 2, 25, 7, 25, 2, 26,
		7, 26, 2, 27, 7, 27, 2, 28, 7, 28, 2, 29, 7, 29, 2, 30, 7, 30, 2, 31, 7,
		31, 2, 32, 7, 32, 2, 33, 7, 33, 2, 34, 7, 34, 2, 35, 7, 35, 1, 0, 1, 0,
		5, 0, 75, 8, 0, 10, 0, 12, 0, 78, 9, 0, 1, 0, 1, 0, 1, 1, 1, 1, 1, 1, 3,
		1, 85, 8, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 1, 92, 8, 1, 1, 2, 1, 2,
		1, 2, 1, 2, 1, 2, 3, 2, 99, 8, 2, 1, 3, 1, 3, 1, 3, 1, 3, 1, 4, 1, 4, 1,
		4, 1, 4, 1, 4, 1, 4, 3, 4, 111, 8, 4, 1, 5, 1, 5, 1, 5, 5, 5, 116, 8, 5,
		10, 5, 12, 5, 119, 9, 5, 1, 6, 1, 6, 1, 6, 1, 6, 3, 6, 125, 8, 6, 1, 6,
		3, 6, 128, 8, 6, 1, 7, 1, 7, 1, 7, 1, 7, 1, 7, 3, 7, 135, 8, 7, 1, 7, 3,
		7, 138, 8, 7, 1, 8, 1, 8, 1, 8, 1, 8, 1, 8, 3, 8, 145, 8, 8, 1, 8, 1, 8,
		3, 8, 149, 8, 8, 1, 9, 1, 9, 1, 9, 1, 9, 1, 9, 1, 10, 1, 10, 1, 10, 1,
		10, 1, 10, 1, 10, 1, 10, 1, 10, 3, 10, 164, 8, 10, 1, 11, 1, 11, 1, 11,
		1, 11, 3, 11, 170, 8, 11, 1, 12, 1, 12, 1, 12, 1, 12, 1, 12, 1, 12, 1,
		12, 1, 13, 1, 13, 1, 13, 1, 13, 1, 13, 1, 13, 1, 13, 1, 14, 1, 14, 1, 14,
		1, 14, 1, 14, 3, 14, 191, 8, 14, 1, 14, 3, 14, 194, 8, 14, 1, 14, 1, 14,
		3, 14, 198, 8, 14, 1, 14, 3, 14, 201, 8, 14, 1, 14, 1, 14, 1, 15, 3, 15,
		206, 8, 15, 1, 15, 1, 15, 1, 15, 1, 15, 5, 15, 212, 8, 15, 10, 15, 12,
		15, 215, 9, 15, 3, 15, 217, 8, 15, 1, 16, 1, 16, 1, 16, 3, 16, 222, 8,
		16, 1, 16, 3, 16, 225, 8, 16, 1, 16, 1, 16, 5, 16, 229, 8, 16, 10, 16,
		12, 16, 232, 9, 16, 1, 17, 1, 17, 1, 17, 1, 17, 5, 17, 238, 8, 17, 10,
		17, 12, 17, 241, 9, 17, 1, 17, 3, 17, 244, 8, 17, 1, 18, 1, 18, 1, 18,
		3, 18, 249, 8, 18, 1, 18, 1, 18, 1, 18, 1, 18, 3, 18, 255, 8, 18, 1, 18,
		3, 18, 258, 8, 18, 1, 19, 1, 19, 1, 19, 1, 19, 1, 19, 1, 19, 1, 19, 1,
		19, 3, 19, 268, 8, 19, 1, 19, 1, 19, 1, 19, 3, 19, 273, 8, 19, 1, 19, 1,
		19, 1, 19, 1, 19, 1, 19, 1, 19, 1, 19, 3, 19, 282, 8, 19, 1, 20, 1, 20,
		1, 20, 1, 20, 1, 20, 5, 20, 289, 8, 20, 10, 20, 12, 20, 292, 9, 20, 1,
		21, 3, 21, 295, 8, 21, 1, 21, 1, 21, 1, 21, 1, 21, 3, 21, 301, 8, 21, 1,
		22, 1, 22, 3, 22, 305, 8, 22, 1, 22, 1, 22, 1, 22, 3, 22, 310, 8, 22, 1,
		23, 1, 23, 1, 23, 1, 23, 1, 23, 1, 23, 1, 23, 1, 23, 3, 23, 320, 8, 23,
		1, 23, 1, 23, 1, 23, 1, 23, 1, 23, 1, 23, 5, 23, 328, 8, 23, 10, 23, 12,
		23, 331, 9, 23, 3, 23, 333, 8, 23, 1, 23, 1, 23, 1, 24, 1, 24, 1, 24, 5,
		24, 340, 8, 24, 10, 24, 12, 24, 343, 9, 24, 1, 25, 1, 25, 1, 25, 5, 25,
		348, 8, 25, 10, 25, 12, 25, 351, 9, 25, 1, 26, 5, 26, 354, 8, 26, 10, 26,
		12, 26, 357, 9, 26, 1, 26, 1, 26, 5, 26, 361, 8, 26, 10, 26, 12, 26, 364,
		9, 26, 1, 27, 1, 27, 1, 27, 1, 27, 3, 27, 370, 8, 27, 1, 27, 1, 27, 3,
		27, 374, 8, 27, 1, 27, 1, 27, 1, 27, 1, 27, 1, 27, 1, 27, 1, 27, 3, 27,
		383, 8, 27, 3, 27, 385, 8, 27, 1, 28, 1, 28, 1, 28, 5, 28, 390, 8, 28,
		10, 28, 12, 28, 393, 9, 28, 1, 29, 5, 29, 396, 8, 29, 10, 29, 12, 29, 399,
		9, 29, 1, 29, 1, 29, 1, 29, 1, 29, 1, 29, 1, 29, 3, 29, 407, 8, 29, 1,
		30, 1, 30, 1, 30, 3, 30, 412, 8, 30, 1, 31, 1, 31, 1, 31, 1, 31, 3, 31,
		418, 8, 31, 1, 31, 3, 31, 421, 8, 31, 1, 31, 1, 31, 1, 32, 1, 32, 1, 32,
		1, 32, 1, 32, 1, 32, 1, 32, 1, 32, 3, 32, 433, 8, 32, 1, 33, 1, 33, 1,
		33, 1, 33, 1, 33, 1, 33, 1, 33, 1, 34, 1, 34, 3, 34, 444, 8, 34, 1, 34,
		1, 34, 1, 34, 1, 34, 1, 34, 4, 34, 451, 8, 34, 11, 34, 12, 34, 452, 1,
		34, 1, 34, 3, 34, 457, 8, 34, 1, 34, 1, 34, 1, 35, 1, 35, 1, 35, 0, 0,
		36, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34,
		36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 62, 64, 66, 68, 70,
		0, 11, 2, 0, 55, 55, 84, 84, 1, 0, 56, 57, 2, 0, 46, 46, 48, 49, 1, 0,
		84, 85, 2, 0, 1, 1, 22, 22, 1, 0, 71, 76, 2, 0, 14, 14, 18, 18, 1, 0, 77,
		82, 1, 0, 77, 78, 5, 0, 10, 10, 20, 20, 27, 27, 83, 83, 86, 86, 3, 0, 31,
		50, 52, 61, 84, 85, 505, 0, 76, 1, 0, 0, 0, 2, 91, 1, 0, 0, 0, 4, 93, 1,
		0, 0, 0, 6, 100, 1, 0, 0, 0, 8, 104, 1, 0, 0, 0, 10, 112, 1, 0, 0, 0, 12,
		127, 1, 0, 0, 0, 14, 129, 1, 0, 0, 0, 16, 139, 1, 0, 0, 0, 18, 150, 1,
		0, 0, 0, 20, 163, 1, 0, 0, 0, 22, 169, 1, 0, 0, 0, 24, 171, 1, 0, 0, 0,
		26, 178, 1, 0, 0, 0, 28, 185, 1, 0, 0, 0, 30, 205, 1, 0, 0, 0, 32, 224,
		1, 0, 0, 0, 34, 233, 1, 0, 0, 0, 36, 257, 1, 0, 0, 0, 38, 281, 1, 0, 0,
		0, 40, 283, 1, 0, 0, 0, 42, 294, 1, 0, 0, 0, 44, 302, 1, 0, 0, 0, 46, 311,
		1, 0, 0, 0, 48, 336, 1, 0, 0, 0, 50, 344, 1, 0, 0, 0, 52, 355, 1, 0, 0,
		0, 54, 384, 1, 0, 0, 0, 56, 386, 1, 0, 0, 0, 58, 397, 1, 0, 0, 0, 60, 408,
		1, 0, 0, 0, 62, 413, 1, 0, 0, 0, 64, 432, 1, 0, 0, 0, 66, 434, 1, 0, 0,
		0, 68, 441, 1, 0, 0, 0, 70, 460, 1, 0, 0, 0, 72, 75, 3, 2, 1, 0, 73, 75,
		5, 64, 0, 0, 74, 72, 1, 0, 0, 0, 74, 73, 1, 0, 0, 0, 75, 78, 1, 0, 0, 0,
		76, 74, 1, 0, 0, 0, 76, 77, 1, 0, 0, 0, 77, 79, 1, 0, 0, 0, 78, 76, 1,
		0, 0, 0, 79, 80, 5, 0, 0, 1, 80, 1, 1, 0, 0, 0, 81, 84, 5, 6, 0, 0, 82,
		85, 3, 4, 2, 0, 83, 85, 3, 20, 10, 0, 84, 82, 1, 0, 0, 0, 84, 83, 1, 0,
		0, 0, 85, 92, 1, 0, 0, 0, 86, 87, 5, 7, 0, 0, 87, 92, 3, 6, 3, 0, 88, 92,
		3, 18, 9, 0, 89, 92, 3, 32, 16, 0, 90, 92, 5, 93, 0, 0, 91, 81, 1, 0, 0,
		0, 91, 86, 1, 0, 0, 0, 91, 88, 1, 0, 0, 0, 91, 89, 1, 0, 0, 0, 91, 90,
		1, 0, 0, 0, 92, 3, 1, 0, 0, 0, 93, 94, 5, 53, 0, 0, 94, 95, 3, 70, 35,
		0, 95, 98, 3, 8, 4, 0, 96, 99, 3, 16, 8, 0, 97, 99, 5, 94, 0, 0, 98, 96,
		1, 0, 0, 0, 98, 97, 1, 0, 0, 0, 98, 99, 1, 0, 0, 0, 99, 5, 1, 0, 0, 0,
		100, 101, 5, 54, 0, 0, 101, 102, 3, 70, 35, 0, 102, 103, 3, 8, 4, 0, 103,
		7, 1, 0, 0, 0, 104, 110, 5, 60, 0, 0, 105, 111, 3, 10, 5, 0, 106, 107,
		5, 65, 0, 0, 107, 108, 3, 10, 5, 0, 108, 109, 5, 66, 0, 0, 109, 111, 1,
		0, 0, 0, 110, 105, 1, 0, 0, 0, 110, 106, 1, 0, 0, 0, 111, 9, 1, 0, 0, 0,
		112, 117, 3, 12, 6, 0, 113, 114, 5, 62, 0, 0, 114, 116, 3, 12, 6, 0, 115,
		113, 1, 0, 0, 0, 116, 119, 1, 0, 0, 0, 117, 115, 1, 0, 0, 0, 117, 118,
		1, 0, 0, 0, 118, 11, 1, 0, 0, 0, 119, 117, 1, 0, 0, 0, 120, 121, 3, 70,
		35, 0, 121, 124, 3, 14, 7, 0, 122, 123, 5, 19, 0, 0, 123, 125, 5, 20, 0,
		0, 124, 122, 1, 0, 0, 0, 124, 125, 1, 0, 0, 0, 125, 128, 1, 0, 0, 0, 126,
		128, 5, 95, 0, 0, 127, 120, 1, 0, 0, 0, 127, 126, 1, 0, 0, 0, 128, 13,
		1, 0, 0, 0, 129, 137, 7, 0, 0, 0, 130, 131, 5, 65, 0, 0, 131, 134, 5, 83,
		0, 0, 132, 133, 5, 62, 0, 0, 133, 135, 5, 83, 0, 0, 134, 132, 1, 0, 0,
		0, 134, 135, 1, 0, 0, 0, 135, 136, 1, 0, 0, 0, 136, 138, 5, 66, 0, 0, 137,
		130, 1, 0, 0, 0, 137, 138, 1, 0, 0, 0, 138, 15, 1, 0, 0, 0, 139, 140, 5,
		55, 0, 0, 140, 141, 5, 33, 0, 0, 141, 144, 3, 70, 35, 0, 142, 143, 5, 14,
		0, 0, 143, 145, 5, 61, 0, 0, 144, 142, 1, 0, 0, 0, 144, 145, 1, 0, 0, 0,
		145, 148, 1, 0, 0, 0, 146, 147, 5, 39, 0, 0, 147, 149, 3, 30, 15, 0, 148,
		146, 1, 0, 0, 0, 148, 149, 1, 0, 0, 0, 149, 17, 1, 0, 0, 0, 150, 151, 5,
		25, 0, 0, 151, 152, 3, 70, 35, 0, 152, 153, 5, 71, 0, 0, 153, 154, 5, 86,
		0, 0, 154, 19, 1, 0, 0, 0, 155, 156, 7, 1, 0, 0, 156, 157, 3, 70, 35, 0,
		157, 158, 3, 24, 12, 0, 158, 164, 1, 0, 0, 0, 159, 160, 5, 32, 0, 0, 160,
		161, 3, 70, 35, 0, 161, 162, 3, 26, 13, 0, 162, 164, 1, 0, 0, 0, 163, 155,
		1, 0, 0, 0, 163, 159, 1, 0, 0, 0, 164, 21, 1, 0, 0, 0, 165, 166, 7, 1,
		0, 0, 166, 170, 3, 24, 12, 0, 167, 168, 5, 32, 0, 0, 168, 170, 3, 26, 13,
		0, 169, 165, 1, 0, 0, 0, 169, 167, 1, 0, 0, 0, 170, 23, 1, 0, 0, 0, 171,
		172, 5, 60, 0, 0, 172, 173, 5, 65, 0, 0, 173, 174, 3, 30, 15, 0, 174, 175,
		5, 62, 0, 0, 175, 176, 3, 30, 15, 0, 176, 177, 5, 66, 0, 0, 177, 25, 1,
		0, 0, 0, 178, 179, 5, 60, 0, 0, 179, 180, 5, 65, 0, 0, 180, 181, 3, 50,
		25, 0, 181, 182, 5, 62, 0, 0, 182, 183, 3, 50, 25, 0, 183, 184, 5, 66,
		0, 0, 184, 27, 1, 0, 0, 0, 185, 200, 5, 67, 0, 0, 186, 187, 7, 2, 0, 0,
		187, 193, 3, 30, 15, 0, 188, 190, 5, 50, 0, 0, 189, 191, 3, 30, 15, 0,
		190, 189, 1, 0, 0, 0, 190, 191, 1, 0, 0, 0, 191, 194, 1, 0, 0, 0, 192,
		194, 5, 31, 0, 0, 193, 188, 1, 0, 0, 0, 193, 192, 1, 0, 0, 0, 193, 194,
		1, 0, 0, 0, 194, 197, 1, 0, 0, 0, 195, 196, 5, 21, 0, 0, 196, 198, 3, 70,
		35, 0, 197, 195, 1, 0, 0, 0, 197, 198, 1, 0, 0, 0, 198, 201, 1, 0, 0, 0,
		199, 201, 3, 30, 15, 0, 200, 186, 1, 0, 0, 0, 200, 199, 1, 0, 0, 0, 201,
		202, 1, 0, 0, 0, 202, 203, 5, 68, 0, 0, 203, 29, 1, 0, 0, 0, 204, 206,
		5, 78, 0, 0, 205, 204, 1, 0, 0, 0, 205, 206, 1, 0, 0, 0, 206, 207, 1, 0,
		0, 0, 207, 216, 5, 83, 0, 0, 208, 213, 5, 61, 0, 0, 209, 210, 5, 83, 0,
		0, 210, 212, 5, 61, 0, 0, 211, 209, 1, 0, 0, 0, 212, 215, 1, 0, 0, 0, 213,
		211, 1, 0, 0, 0, 213, 214, 1, 0, 0, 0, 214, 217, 1, 0, 0, 0, 215, 213,
		1, 0, 0, 0, 216, 208, 1, 0, 0, 0, 216, 217, 1, 0, 0, 0, 217, 31, 1, 0,
		0, 0, 218, 219, 5, 15, 0, 0, 219, 221, 5, 38, 0, 0, 220, 222, 5, 52, 0,
		0, 221, 220, 1, 0, 0, 0, 221, 222, 1, 0, 0, 0, 222, 223, 1, 0, 0, 0, 223,
		225, 3, 70, 35, 0, 224, 218, 1, 0, 0, 0, 224, 225, 1, 0, 0, 0, 225, 226,
		1, 0, 0, 0, 226, 230, 3, 34, 17, 0, 227, 229, 3, 38, 19, 0, 228, 227, 1,
		0, 0, 0, 229, 232, 1, 0, 0, 0, 230, 228, 1, 0, 0, 0, 230, 231, 1, 0, 0,
		0, 231, 33, 1, 0, 0, 0, 232, 230, 1, 0, 0, 0, 233, 234, 5, 24, 0, 0, 234,
		239, 3, 36, 18, 0, 235, 236, 5, 62, 0, 0, 236, 238, 3, 36, 18, 0, 237,
		235, 1, 0, 0, 0, 238, 241, 1, 0, 0, 0, 239, 237, 1, 0, 0, 0, 239, 240,
		1, 0, 0, 0, 240, 243, 1, 0, 0, 0, 241, 239, 1, 0, 0, 0, 242, 244, 5, 62,
		0, 0, 243, 242, 1, 0, 0, 0, 243, 244, 1, 0, 0, 0, 244, 35, 1, 0, 0, 0,
		245, 246, 3, 70, 35, 0, 246, 247, 5, 63, 0, 0, 247, 249, 1, 0, 0, 0, 248,
		245, 1, 0, 0, 0, 248, 249, 1, 0, 0, 0, 249, 250, 1, 0, 0, 0, 250, 258,
		5, 80, 0, 0, 251, 254, 3, 50, 25, 0, 252, 253, 5, 2, 0, 0, 253, 255, 3,
		70, 35, 0, 254, 252, 1, 0, 0, 0, 254, 255, 1, 0, 0, 0, 255, 258, 1, 0,
		0, 0, 256, 258, 5, 95, 0, 0, 257, 248, 1, 0, 0, 0, 257, 251, 1, 0, 0, 0,
		257, 256, 1, 0, 0, 0, 258, 37, 1, 0, 0, 0, 259, 282, 3, 40, 20, 0, 260,
		261, 5, 30, 0, 0, 261, 282, 3, 50, 25, 0, 262, 282, 3, 46, 23, 0, 263,
		267, 5, 28, 0, 0, 264, 265, 5, 59, 0, 0, 265, 268, 3, 70, 35, 0, 266, 268,
		3, 22, 11, 0, 267, 264, 1, 0, 0, 0, 267, 266, 1, 0, 0, 0, 268, 282, 1,
		0, 0, 0, 269, 272, 5, 12, 0, 0, 270, 271, 5, 45, 0, 0, 271, 273, 3, 28,
		14, 0, 272, 270, 1, 0, 0, 0, 272, 273, 1, 0, 0, 0, 273, 274, 1, 0, 0, 0,
		274, 275, 5, 33, 0, 0, 275, 282, 3, 48, 24, 0, 276, 277, 5, 13, 0, 0, 277,
		282, 3, 50, 25, 0, 278, 279, 5, 23, 0, 0, 279, 282, 3, 30, 15, 0, 280,
		282, 5, 94, 0, 0, 281, 259, 1, 0, 0, 0, 281, 260, 1, 0, 0, 0, 281, 262,
		1, 0, 0, 0, 281, 263, 1, 0, 0, 0, 281, 269, 1, 0, 0, 0, 281, 276, 1, 0,
		0, 0, 281, 278, 1, 0, 0, 0, 281, 280, 1, 0, 0, 0, 282, 39, 1, 0, 0, 0,
		283, 284, 5, 11, 0, 0, 284, 290, 3, 44, 22, 0, 285, 286, 5, 62, 0, 0, 286,
		289, 3, 44, 22, 0, 287, 289, 3, 42, 21, 0, 288, 285, 1, 0, 0, 0, 288, 287,
		1, 0, 0, 0, 289, 292, 1, 0, 0, 0, 290, 288, 1, 0, 0, 0, 290, 291, 1, 0,
		0, 0, 291, 41, 1, 0, 0, 0, 292, 290, 1, 0, 0, 0, 293, 295, 5, 37, 0, 0,
		294, 293, 1, 0, 0, 0, 294, 295, 1, 0, 0, 0, 295, 296, 1, 0, 0, 0, 296,
		297, 5, 17, 0, 0, 297, 300, 3, 44, 22, 0, 298, 299, 5, 21, 0, 0, 299, 301,
		3, 50, 25, 0, 300, 298, 1, 0, 0, 0, 300, 301, 1, 0, 0, 0, 301, 43, 1, 0,
		0, 0, 302, 304, 3, 70, 35, 0, 303, 305, 3, 28, 14, 0, 304, 303, 1, 0, 0,
		0, 304, 305, 1, 0, 0, 0, 305, 309, 1, 0, 0, 0, 306, 307, 5, 2, 0, 0, 307,
		310, 3, 70, 35, 0, 308, 310, 7, 3, 0, 0, 309, 306, 1, 0, 0, 0, 309, 308,
		1, 0, 0, 0, 309, 310, 1, 0, 0, 0, 310, 45, 1, 0, 0, 0, 311, 312, 5, 21,
		0, 0, 312, 313, 5, 51, 0, 0, 313, 314, 3, 70, 35, 0, 314, 315, 5, 62, 0,
		0, 315, 316, 3, 70, 35, 0, 316, 317, 5, 62, 0, 0, 317, 319, 5, 67, 0, 0,
		318, 320, 3, 48, 24, 0, 319, 318, 1, 0, 0, 0, 319, 320, 1, 0, 0, 0, 320,
		321, 1, 0, 0, 0, 321, 322, 5, 68, 0, 0, 322, 323, 5, 62, 0, 0, 323, 332,
		5, 67, 0, 0, 324, 329, 3, 60, 30, 0, 325, 326, 5, 62, 0, 0, 326, 328, 3,
		60, 30, 0, 327, 325, 1, 0, 0, 0, 328, 331, 1, 0, 0, 0, 329, 327, 1, 0,
		0, 0, 329, 330, 1, 0, 0, 0, 330, 333, 1, 0, 0, 0, 331, 329, 1, 0, 0, 0,
		332, 324, 1, 0, 0, 0, 332, 333, 1, 0, 0, 0, 333, 334, 1, 0, 0, 0, 334,
		335, 5, 68, 0, 0, 335, 47, 1, 0, 0, 0, 336, 341, 3, 50, 25, 0, 337, 338,
		5, 62, 0, 0, 338, 340, 3, 50, 25, 0, 339, 337, 1, 0, 0, 0, 340, 343, 1,
		0, 0, 0, 341, 339, 1, 0, 0, 0, 341, 342, 1, 0, 0, 0, 342, 49, 1, 0, 0,
		0, 343, 341, 1, 0, 0, 0, 344, 349, 3, 52, 26, 0, 345, 346, 7, 4, 0, 0,
		346, 348, 3, 52, 26, 0, 347, 345, 1, 0, 0, 0, 348, 351, 1, 0, 0, 0, 349,
		347, 1, 0, 0, 0, 349, 350, 1, 0, 0, 0, 350, 51, 1, 0, 0, 0, 351, 349, 1,
		0, 0, 0, 352, 354, 5, 19, 0, 0, 353, 352, 1, 0, 0, 0, 354, 357, 1, 0, 0,
		0, 355, 353, 1, 0, 0, 0, 355, 356, 1, 0, 0, 0, 356, 358, 1, 0, 0, 0, 357,
		355, 1, 0, 0, 0, 358, 362, 3, 56, 28, 0, 359, 361, 3, 54, 27, 0, 360, 359,
		1, 0, 0, 0, 361, 364, 1, 0, 0, 0, 362, 360, 1, 0, 0, 0, 362, 363, 1, 0,
		0, 0, 363, 53, 1, 0, 0, 0, 364, 362, 1, 0, 0, 0, 365, 366, 7, 5, 0, 0,
		366, 385, 3, 56, 28, 0, 367, 369, 5, 16, 0, 0, 368, 370, 5, 19, 0, 0, 369,
		368, 1, 0, 0, 0, 369, 370, 1, 0, 0, 0, 370, 371, 1, 0, 0, 0, 371, 385,
		5, 20, 0, 0, 372, 374, 5, 19, 0, 0, 373, 372, 1, 0, 0, 0, 373, 374, 1,
		0, 0, 0, 374, 382, 1, 0, 0, 0, 375, 376, 7, 6, 0, 0, 376, 383, 3, 56, 28,
		0, 377, 378, 5, 3, 0, 0, 378, 379, 3, 56, 28, 0, 379, 380, 5, 1, 0, 0,
		380, 381, 3, 56, 28, 0, 381, 383, 1, 0, 0, 0, 382, 375, 1, 0, 0, 0, 382,
		377, 1, 0, 0, 0, 383, 385, 1, 0, 0, 0, 384, 365, 1, 0, 0, 0, 384, 367,
		1, 0, 0, 0, 384, 373, 1, 0, 0, 0, 385, 55, 1, 0, 0, 0, 386, 391, 3, 58,
		29, 0, 387, 388, 7, 7, 0, 0, 388, 390, 3, 58, 29, 0, 389, 387, 1, 0, 0,
		0, 390, 393, 1, 0, 0, 0, 391, 389, 1, 0, 0, 0, 391, 392, 1, 0, 0, 0, 392,
		57, 1, 0, 0, 0, 393, 391, 1, 0, 0, 0, 394, 396, 7, 8, 0, 0, 395, 394, 1,
		0, 0, 0, 396, 399, 1, 0, 0, 0, 397, 395, 1, 0, 0, 0, 397, 398, 1, 0, 0,
		0, 398, 406, 1, 0, 0, 0, 399, 397, 1, 0, 0, 0, 400, 407, 7, 9, 0, 0, 401,
		407, 3, 62, 31, 0, 402, 407, 3, 60, 30, 0, 403, 407, 3, 64, 32, 0, 404,
		407, 3, 68, 34, 0, 405, 407, 3, 66, 33, 0, 406, 400, 1, 0, 0, 0, 406, 401,
		1, 0, 0, 0, 406, 402, 1, 0, 0, 0, 406, 403, 1, 0, 0, 0, 406, 404, 1, 0,
		0, 0, 406, 405, 1, 0, 0, 0, 407, 59, 1, 0, 0, 0, 408, 411, 3, 70, 35, 0,
		409, 410, 5, 63, 0, 0, 410, 412, 3, 70, 35, 0, 411, 409, 1, 0, 0, 0, 411,
		412, 1, 0, 0, 0, 412, 61, 1, 0, 0, 0, 413, 414, 3, 70, 35, 0, 414, 420,
		5, 65, 0, 0, 415, 421, 5, 80, 0, 0, 416, 418, 5, 8, 0, 0, 417, 416, 1,
		0, 0, 0, 417, 418, 1, 0, 0, 0, 418, 419, 1, 0, 0, 0, 419, 421, 3, 48, 24,
		0, 420, 415, 1, 0, 0, 0, 420, 417, 1, 0, 0, 0, 420, 421, 1, 0, 0, 0, 421,
		422, 1, 0, 0, 0, 422, 423, 5, 66, 0, 0, 423, 63, 1, 0, 0, 0, 424, 425,
		5, 65, 0, 0, 425, 426, 3, 48, 24, 0, 426, 427, 5, 66, 0, 0, 427, 433, 1,
		0, 0, 0, 428, 429, 5, 69, 0, 0, 429, 430, 3, 48, 24, 0, 430, 431, 5, 70,
		0, 0, 431, 433, 1, 0, 0, 0, 432, 424, 1, 0, 0, 0, 432, 428, 1, 0, 0, 0,
		433, 65, 1, 0, 0, 0, 434, 435, 5, 5, 0, 0, 435, 436, 5, 65, 0, 0, 436,
		437, 3, 50, 25, 0, 437, 438, 5, 2, 0, 0, 438, 439, 3, 14, 7, 0, 439, 440,
		5, 66, 0, 0, 440, 67, 1, 0, 0, 0, 441, 443, 5, 4, 0, 0, 442, 444, 3, 50,
		25, 0, 443, 442, 1, 0, 0, 0, 443, 444, 1, 0, 0, 0, 444, 450, 1, 0, 0, 0,
		445, 446, 5, 29, 0, 0, 446, 447, 3, 50, 25, 0, 447, 448, 5, 26, 0, 0, 448,
		449, 3, 50, 25, 0, 449, 451, 1, 0, 0, 0, 450, 445, 1, 0, 0, 0, 451, 452,
		1, 0, 0, 0, 452, 450, 1, 0, 0, 0, 452, 453, 1, 0, 0, 0, 453, 456, 1, 0,
		0, 0, 454, 455, 5, 9, 0, 0, 455, 457, 3, 50, 25, 0, 456, 454, 1, 0, 0,
		0, 456, 457, 1, 0, 0, 0, 457, 458, 1, 0, 0, 0, 458, 459, 5, 35, 0, 0, 459,
		69, 1, 0, 0, 0, 460, 461, 7, 10, 0, 0, 461, 71, 1, 0, 0, 0, 60, 74, 76,
		84, 91, 98, 110, 117, 124, 127, 134, 137, 144, 148, 163, 169, 190, 193,
		197, 200, 205, 213, 216, 221, 224, 230, 239, 243, 248, 254, 257, 267, 272,
		281, 288, 290, 294, 300, 304, 309, 319, 329, 332, 341, 349, 355, 362, 369,
		373, 382, 384, 391, 397, 406, 411, 417, 420, 432, 443, 452, 456,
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

// CQLParserInit initializes any static state used to implement CQLParser. By default the
// static state used to implement the parser is lazily initialized during the first call to
// NewCQLParser(). You can call this function if you wish to initialize the static state ahead
// of time.
func CQLParserInit() {
	staticData := &CQLParserStaticData
	staticData.once.Do(cqlParserInit)
}

// NewCQLParser produces a new parser instance for the optional input antlr.TokenStream.
func NewCQLParser(input antlr.TokenStream) *CQLParser {
	CQLParserInit()
	this := new(CQLParser)
	this.BaseParser = antlr.NewBaseParser(input)
	staticData := &CQLParserStaticData
	this.Interpreter = antlr.NewParserATNSimulator(this, staticData.atn, staticData.decisionToDFA, staticData.PredictionContextCache)
	this.RuleNames = staticData.RuleNames
	this.LiteralNames = staticData.LiteralNames
	this.SymbolicNames = staticData.SymbolicNames
	this.GrammarFileName = "CQL.g4"

	return this
}

// CQLParser tokens.
const (
	CQLParserEOF              = antlr.TokenEOF
	CQLParserAND              = 1
	CQLParserAS               = 2
	CQLParserBETWEEN          = 3
	CQLParserCASE             = 4
	CQLParserCAST             = 5
	CQLParserCREATE           = 6
	CQLParserDECLARE          = 7
	CQLParserDISTINCT         = 8
	CQLParserELSE             = 9
	CQLParserFALSE            = 10
	CQLParserFROM             = 11
	CQLParserGROUP            = 12
	CQLParserHAVING           = 13
	CQLParserIN               = 14
	CQLParserINSERT           = 15
	CQLParserIS               = 16
	CQLParserJOIN             = 17
	CQLParserLIKE             = 18
	CQLParserNOT              = 19
	CQLParserNULL             = 20
	CQLParserON               = 21
	CQLParserOR               = 22
	CQLParserPARALLEL         = 23
	CQLParserSELECT           = 24
	CQLParserSQL_QUERY        = 25
	CQLParserTHEN             = 26
	CQLParserTRUE             = 27
	CQLParserUSING            = 28
	CQLParserWHEN             = 29
	CQLParserWHERE            = 30
	CQLParserBATCH            = 31
	CQLParserBATCHWINDOW      = 32
	CQLParserBY               = 33
	CQLParserCROSS            = 34
	CQLParserEND              = 35
	CQLParserFULL             = 36
	CQLParserINNER            = 37
	CQLParserINTO             = 38
	CQLParserLATENESS         = 39
	CQLParserLEFT             = 40
	CQLParserLIMIT            = 41
	CQLParserNATURAL          = 42
	CQLParserORDER            = 43
	CQLParserOUTER            = 44
	CQLParserOVER             = 45
	CQLParserRANGE            = 46
	CQLParserRIGHT            = 47
	CQLParserROW              = 48
	CQLParserROWS             = 49
	CQLParserSLIDE            = 50
	CQLParserSQL              = 51
	CQLParserSTREAM           = 52
	CQLParserSTREAMSCHEMA     = 53
	CQLParserTABLESCHEMA      = 54
	CQLParserTIMESTAMP        = 55
	CQLParserTIMEWINDOW       = 56
	CQLParserTUPLEWINDOW      = 57
	CQLParserUNION            = 58
	CQLParserWINDOW           = 59
	CQLParserWITH             = 60
	CQLParserUNIT             = 61
	CQLParserCOMMA            = 62
	CQLParserDOT              = 63
	CQLParserSEMICOLON        = 64
	CQLParserLPAREN           = 65
	CQLParserRPAREN           = 66
	CQLParserLBRACKET         = 67
	CQLParserRBRACKET         = 68
	CQLParserLBRACE           = 69
	CQLParserRBRACE           = 70
	CQLParserEQ               = 71
	CQLParserNE               = 72
	CQLParserLT               = 73
	CQLParserLE               = 74
	CQLParserGT               = 75
	CQLParserGE               = 76
	CQLParserPLUS             = 77
	CQLParserMINUS            = 78
	CQLParserAPPEND           = 79
	CQLParserSTAR             = 80
	CQLParserSLASH            = 81
	CQLParserPERCENT          = 82
	CQLParserNUMBER           = 83
	CQLParserWORD             = 84
	CQLParserQUOTED_NAME      = 85
	CQLParserSTRING           = 86
	CQLParserSPACE            = 87
	CQLParserLINE_COMMENT     = 88
	CQLParserBLOCK_COMMENT    = 89
	CQLParserUNCLOSED_QUOTE   = 90
	CQLParserUNCLOSED_COMMENT = 91
	CQLParserSTRAY            = 92
	CQLParserBAD_STATEMENT    = 93
	CQLParserBAD_CLAUSE       = 94
	CQLParserBAD_ITEM         = 95
)

// CQLParser rules.
const (
	CQLParserRULE_program          = 0
	CQLParserRULE_statement        = 1
	CQLParserRULE_streamSchema     = 2
	CQLParserRULE_tableSchema      = 3
	CQLParserRULE_attributes       = 4
	CQLParserRULE_attributeList    = 5
	CQLParserRULE_attribute        = 6
	CQLParserRULE_dataType         = 7
	CQLParserRULE_timestampBy      = 8
	CQLParserRULE_sqlQuery         = 9
	CQLParserRULE_namedWindow      = 10
	CQLParserRULE_inlineWindow     = 11
	CQLParserRULE_windowSizes      = 12
	CQLParserRULE_windowConditions = 13
	CQLParserRULE_bracketWindow    = 14
	CQLParserRULE_amount           = 15
	CQLParserRULE_query            = 16
	CQLParserRULE_selectList       = 17
	CQLParserRULE_selectItem       = 18
	CQLParserRULE_clause           = 19
	CQLParserRULE_fromClause       = 20
	CQLParserRULE_join             = 21
	CQLParserRULE_source           = 22
	CQLParserRULE_sqlClause        = 23
	CQLParserRULE_expressions      = 24
	CQLParserRULE_expression       = 25
	CQLParserRULE_predicate        = 26
	CQLParserRULE_test             = 27
	CQLParserRULE_arithmetic       = 28
	CQLParserRULE_operand          = 29
	CQLParserRULE_reference        = 30
	CQLParserRULE_call             = 31
	CQLParserRULE_group            = 32
	CQLParserRULE_cast             = 33
	CQLParserRULE_caseOf           = 34
	CQLParserRULE_name             = 35
)

// IProgramContext is an interface to support dynamic dispatch.
type IProgramContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	EOF() antlr.TerminalNode
	AllStatement() []IStatementContext
	Statement(i int) IStatementContext
	AllSEMICOLON() []antlr.TerminalNode
	SEMICOLON(i int) antlr.TerminalNode

	// IsProgramContext differentiates from other interfaces.
	IsProgramContext()
}

type ProgramContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyProgramContext() *ProgramContext {
	var p = new(ProgramContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_program
	return p
}

func InitEmptyProgramContext(p *ProgramContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_program
}

func (*ProgramContext) IsProgramContext() {}

func NewProgramContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ProgramContext {
	var p = new(ProgramContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_program

	return p
}

func (s *ProgramContext) GetParser() antlr.Parser { return s.parser }

func (s *ProgramContext) EOF() antlr.TerminalNode {
	return s.GetToken(CQLParserEOF, 0)
}

func (s *ProgramContext) AllStatement() []IStatementContext {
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
			tst[i] = t.(IStatementContext)
			i++
		}
	}

	return tst
}

func (s *ProgramContext) Statement(i int) IStatementContext {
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

func (s *ProgramContext) AllSEMICOLON() []antlr.TerminalNode {
	return s.GetTokens(CQLParserSEMICOLON)
}

func (s *ProgramContext) SEMICOLON(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserSEMICOLON, i)
}

func (s *ProgramContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ProgramContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Program() (localctx IProgramContext) {
	localctx = NewProgramContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 0, CQLParserRULE_program)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(76)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for ((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&50364608) != 0) || _la == CQLParserSEMICOLON || _la == CQLParserBAD_STATEMENT {
		p.SetState(74)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case CQLParserCREATE, CQLParserDECLARE, CQLParserINSERT, CQLParserSELECT, CQLParserSQL_QUERY, CQLParserBAD_STATEMENT:
			{
				p.SetState(72)
				p.Statement()
			}

		case CQLParserSEMICOLON:
			{
				p.SetState(73)
				p.Match(CQLParserSEMICOLON)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}

		p.SetState(78)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	{
		p.SetState(79)
		p.Match(CQLParserEOF)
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

// IStatementContext is an interface to support dynamic dispatch.
type IStatementContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	CREATE() antlr.TerminalNode
	StreamSchema() IStreamSchemaContext
	NamedWindow() INamedWindowContext
	DECLARE() antlr.TerminalNode
	TableSchema() ITableSchemaContext
	SqlQuery() ISqlQueryContext
	Query() IQueryContext
	BAD_STATEMENT() antlr.TerminalNode

	// IsStatementContext differentiates from other interfaces.
	IsStatementContext()
}

type StatementContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyStatementContext() *StatementContext {
	var p = new(StatementContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_statement
	return p
}

func InitEmptyStatementContext(p *StatementContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_statement
}

func (*StatementContext) IsStatementContext() {}

func NewStatementContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *StatementContext {
	var p = new(StatementContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_statement

	return p
}

func (s *StatementContext) GetParser() antlr.Parser { return s.parser }

func (s *StatementContext) CREATE() antlr.TerminalNode {
	return s.GetToken(CQLParserCREATE, 0)
}

func (s *StatementContext) StreamSchema() IStreamSchemaContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IStreamSchemaContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IStreamSchemaContext)
}

func (s *StatementContext) NamedWindow() INamedWindowContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INamedWindowContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INamedWindowContext)
}

func (s *StatementContext) DECLARE() antlr.TerminalNode {
	return s.GetToken(CQLParserDECLARE, 0)
}

func (s *StatementContext) TableSchema() ITableSchemaContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITableSchemaContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITableSchemaContext)
}

func (s *StatementContext) SqlQuery() ISqlQueryContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISqlQueryContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISqlQueryContext)
}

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

func (s *StatementContext) BAD_STATEMENT() antlr.TerminalNode {
	return s.GetToken(CQLParserBAD_STATEMENT, 0)
}

func (s *StatementContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *StatementContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Statement() (localctx IStatementContext) {
	localctx = NewStatementContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 2, CQLParserRULE_statement)
	p.SetState(91)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case CQLParserCREATE:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(81)
			p.Match(CQLParserCREATE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(84)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case CQLParserSTREAMSCHEMA:
			{
				p.SetState(82)
				p.StreamSchema()
			}

		case CQLParserBATCHWINDOW, CQLParserTIMEWINDOW, CQLParserTUPLEWINDOW:
			{
				p.SetState(83)
				p.NamedWindow()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}

	case CQLParserDECLARE:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(86)
			p.Match(CQLParserDECLARE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(87)
			p.TableSchema()
		}

	case CQLParserSQL_QUERY:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(88)
			p.SqlQuery()
		}

	case CQLParserINSERT, CQLParserSELECT:
		p.EnterOuterAlt(localctx, 4)
		{
			p.SetState(89)
			p.Query()
		}

	case CQLParserBAD_STATEMENT:
		p.EnterOuterAlt(localctx, 5)
		{
			p.SetState(90)
			p.Match(CQLParserBAD_STATEMENT)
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

// IStreamSchemaContext is an interface to support dynamic dispatch.
type IStreamSchemaContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	STREAMSCHEMA() antlr.TerminalNode
	Name() INameContext
	Attributes() IAttributesContext
	TimestampBy() ITimestampByContext
	BAD_CLAUSE() antlr.TerminalNode

	// IsStreamSchemaContext differentiates from other interfaces.
	IsStreamSchemaContext()
}

type StreamSchemaContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyStreamSchemaContext() *StreamSchemaContext {
	var p = new(StreamSchemaContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_streamSchema
	return p
}

func InitEmptyStreamSchemaContext(p *StreamSchemaContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_streamSchema
}

func (*StreamSchemaContext) IsStreamSchemaContext() {}

func NewStreamSchemaContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *StreamSchemaContext {
	var p = new(StreamSchemaContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_streamSchema

	return p
}

func (s *StreamSchemaContext) GetParser() antlr.Parser { return s.parser }

func (s *StreamSchemaContext) STREAMSCHEMA() antlr.TerminalNode {
	return s.GetToken(CQLParserSTREAMSCHEMA, 0)
}

func (s *StreamSchemaContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *StreamSchemaContext) Attributes() IAttributesContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IAttributesContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IAttributesContext)
}

func (s *StreamSchemaContext) TimestampBy() ITimestampByContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITimestampByContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ITimestampByContext)
}

func (s *StreamSchemaContext) BAD_CLAUSE() antlr.TerminalNode {
	return s.GetToken(CQLParserBAD_CLAUSE, 0)
}

func (s *StreamSchemaContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *StreamSchemaContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) StreamSchema() (localctx IStreamSchemaContext) {
	localctx = NewStreamSchemaContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 4, CQLParserRULE_streamSchema)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(93)
		p.Match(CQLParserSTREAMSCHEMA)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(94)
		p.Name()
	}
	{
		p.SetState(95)
		p.Attributes()
	}
	p.SetState(98)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	switch p.GetTokenStream().LA(1) {
	case CQLParserTIMESTAMP:
		{
			p.SetState(96)
			p.TimestampBy()
		}

	case CQLParserBAD_CLAUSE:
		{
			p.SetState(97)
			p.Match(CQLParserBAD_CLAUSE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case CQLParserEOF, CQLParserCREATE, CQLParserDECLARE, CQLParserINSERT, CQLParserSELECT, CQLParserSQL_QUERY, CQLParserSEMICOLON, CQLParserBAD_STATEMENT:

	default:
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

// ITableSchemaContext is an interface to support dynamic dispatch.
type ITableSchemaContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	TABLESCHEMA() antlr.TerminalNode
	Name() INameContext
	Attributes() IAttributesContext

	// IsTableSchemaContext differentiates from other interfaces.
	IsTableSchemaContext()
}

type TableSchemaContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyTableSchemaContext() *TableSchemaContext {
	var p = new(TableSchemaContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_tableSchema
	return p
}

func InitEmptyTableSchemaContext(p *TableSchemaContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_tableSchema
}

func (*TableSchemaContext) IsTableSchemaContext() {}

func NewTableSchemaContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *TableSchemaContext {
	var p = new(TableSchemaContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_tableSchema

	return p
}

func (s *TableSchemaContext) GetParser() antlr.Parser { return s.parser }

func (s *TableSchemaContext) TABLESCHEMA() antlr.TerminalNode {
	return s.GetToken(CQLParserTABLESCHEMA, 0)
}

func (s *TableSchemaContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *TableSchemaContext) Attributes() IAttributesContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IAttributesContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IAttributesContext)
}

func (s *TableSchemaContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *TableSchemaContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) TableSchema() (localctx ITableSchemaContext) {
	localctx = NewTableSchemaContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 6, CQLParserRULE_tableSchema)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(100)
		p.Match(CQLParserTABLESCHEMA)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(101)
		p.Name()
	}
	{
		p.SetState(102)
		p.Attributes()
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

// IAttributesContext is an interface to support dynamic dispatch.
type IAttributesContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	WITH() antlr.TerminalNode
	AttributeList() IAttributeListContext
	LPAREN() antlr.TerminalNode
	RPAREN() antlr.TerminalNode

	// IsAttributesContext differentiates from other interfaces.
	IsAttributesContext()
}

type AttributesContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyAttributesContext() *AttributesContext {
	var p = new(AttributesContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_attributes
	return p
}

func InitEmptyAttributesContext(p *AttributesContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_attributes
}

func (*AttributesContext) IsAttributesContext() {}

func NewAttributesContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *AttributesContext {
	var p = new(AttributesContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_attributes

	return p
}

func (s *AttributesContext) GetParser() antlr.Parser { return s.parser }

func (s *AttributesContext) WITH() antlr.TerminalNode {
	return s.GetToken(CQLParserWITH, 0)
}

func (s *AttributesContext) AttributeList() IAttributeListContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IAttributeListContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IAttributeListContext)
}

func (s *AttributesContext) LPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserLPAREN, 0)
}

func (s *AttributesContext) RPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserRPAREN, 0)
}

func (s *AttributesContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *AttributesContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Attributes() (localctx IAttributesContext) {
	localctx = NewAttributesContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 8, CQLParserRULE_attributes)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(104)
		p.Match(CQLParserWITH)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(110)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case CQLParserBATCH, CQLParserBATCHWINDOW, CQLParserBY, CQLParserCROSS, CQLParserEND, CQLParserFULL, CQLParserINNER, CQLParserINTO, CQLParserLATENESS, CQLParserLEFT, CQLParserLIMIT, CQLParserNATURAL, CQLParserORDER, CQLParserOUTER, CQLParserOVER, CQLParserRANGE, CQLParserRIGHT, CQLParserROW, CQLParserROWS, CQLParserSLIDE, CQLParserSTREAM, CQLParserSTREAMSCHEMA, CQLParserTABLESCHEMA, CQLParserTIMESTAMP, CQLParserTIMEWINDOW, CQLParserTUPLEWINDOW, CQLParserUNION, CQLParserWINDOW, CQLParserWITH, CQLParserUNIT, CQLParserWORD, CQLParserQUOTED_NAME, CQLParserBAD_ITEM:
		{
			p.SetState(105)
			p.AttributeList()
		}

	case CQLParserLPAREN:
		{
			p.SetState(106)
			p.Match(CQLParserLPAREN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(107)
			p.AttributeList()
		}
		{
			p.SetState(108)
			p.Match(CQLParserRPAREN)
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

// IAttributeListContext is an interface to support dynamic dispatch.
type IAttributeListContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllAttribute() []IAttributeContext
	Attribute(i int) IAttributeContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode

	// IsAttributeListContext differentiates from other interfaces.
	IsAttributeListContext()
}

type AttributeListContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyAttributeListContext() *AttributeListContext {
	var p = new(AttributeListContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_attributeList
	return p
}

func InitEmptyAttributeListContext(p *AttributeListContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_attributeList
}

func (*AttributeListContext) IsAttributeListContext() {}

func NewAttributeListContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *AttributeListContext {
	var p = new(AttributeListContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_attributeList

	return p
}

func (s *AttributeListContext) GetParser() antlr.Parser { return s.parser }

func (s *AttributeListContext) AllAttribute() []IAttributeContext {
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
			tst[i] = t.(IAttributeContext)
			i++
		}
	}

	return tst
}

func (s *AttributeListContext) Attribute(i int) IAttributeContext {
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

func (s *AttributeListContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(CQLParserCOMMA)
}

func (s *AttributeListContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserCOMMA, i)
}

func (s *AttributeListContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *AttributeListContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) AttributeList() (localctx IAttributeListContext) {
	localctx = NewAttributeListContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 10, CQLParserRULE_attributeList)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(112)
		p.Attribute()
	}
	p.SetState(117)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == CQLParserCOMMA {
		{
			p.SetState(113)
			p.Match(CQLParserCOMMA)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(114)
			p.Attribute()
		}

		p.SetState(119)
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

// IAttributeContext is an interface to support dynamic dispatch.
type IAttributeContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Name() INameContext
	DataType() IDataTypeContext
	NOT() antlr.TerminalNode
	NULL() antlr.TerminalNode
	BAD_ITEM() antlr.TerminalNode

	// IsAttributeContext differentiates from other interfaces.
	IsAttributeContext()
}

type AttributeContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyAttributeContext() *AttributeContext {
	var p = new(AttributeContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_attribute
	return p
}

func InitEmptyAttributeContext(p *AttributeContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_attribute
}

func (*AttributeContext) IsAttributeContext() {}

func NewAttributeContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *AttributeContext {
	var p = new(AttributeContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_attribute

	return p
}

func (s *AttributeContext) GetParser() antlr.Parser { return s.parser }

func (s *AttributeContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *AttributeContext) DataType() IDataTypeContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IDataTypeContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IDataTypeContext)
}

func (s *AttributeContext) NOT() antlr.TerminalNode {
	return s.GetToken(CQLParserNOT, 0)
}

func (s *AttributeContext) NULL() antlr.TerminalNode {
	return s.GetToken(CQLParserNULL, 0)
}

func (s *AttributeContext) BAD_ITEM() antlr.TerminalNode {
	return s.GetToken(CQLParserBAD_ITEM, 0)
}

func (s *AttributeContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *AttributeContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Attribute() (localctx IAttributeContext) {
	localctx = NewAttributeContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 12, CQLParserRULE_attribute)
	var _la int

	p.SetState(127)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case CQLParserBATCH, CQLParserBATCHWINDOW, CQLParserBY, CQLParserCROSS, CQLParserEND, CQLParserFULL, CQLParserINNER, CQLParserINTO, CQLParserLATENESS, CQLParserLEFT, CQLParserLIMIT, CQLParserNATURAL, CQLParserORDER, CQLParserOUTER, CQLParserOVER, CQLParserRANGE, CQLParserRIGHT, CQLParserROW, CQLParserROWS, CQLParserSLIDE, CQLParserSTREAM, CQLParserSTREAMSCHEMA, CQLParserTABLESCHEMA, CQLParserTIMESTAMP, CQLParserTIMEWINDOW, CQLParserTUPLEWINDOW, CQLParserUNION, CQLParserWINDOW, CQLParserWITH, CQLParserUNIT, CQLParserWORD, CQLParserQUOTED_NAME:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(120)
			p.Name()
		}
		{
			p.SetState(121)
			p.DataType()
		}
		p.SetState(124)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == CQLParserNOT {
			{
				p.SetState(122)
				p.Match(CQLParserNOT)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(123)
				p.Match(CQLParserNULL)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}

	case CQLParserBAD_ITEM:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(126)
			p.Match(CQLParserBAD_ITEM)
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

// IDataTypeContext is an interface to support dynamic dispatch.
type IDataTypeContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetWord returns the word token.
	GetWord() antlr.Token

	// Get_NUMBER returns the _NUMBER token.
	Get_NUMBER() antlr.Token

	// SetWord sets the word token.
	SetWord(antlr.Token)

	// Set_NUMBER sets the _NUMBER token.
	Set_NUMBER(antlr.Token)

	// GetSizes returns the sizes token list.
	GetSizes() []antlr.Token

	// SetSizes sets the sizes token list.
	SetSizes([]antlr.Token)

	// Getter signatures
	WORD() antlr.TerminalNode
	TIMESTAMP() antlr.TerminalNode
	LPAREN() antlr.TerminalNode
	RPAREN() antlr.TerminalNode
	AllNUMBER() []antlr.TerminalNode
	NUMBER(i int) antlr.TerminalNode
	COMMA() antlr.TerminalNode

	// IsDataTypeContext differentiates from other interfaces.
	IsDataTypeContext()
}

type DataTypeContext struct {
	antlr.BaseParserRuleContext
	parser  antlr.Parser
	word    antlr.Token
	_NUMBER antlr.Token
	sizes   []antlr.Token
}

func NewEmptyDataTypeContext() *DataTypeContext {
	var p = new(DataTypeContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_dataType
	return p
}

func InitEmptyDataTypeContext(p *DataTypeContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_dataType
}

func (*DataTypeContext) IsDataTypeContext() {}

func NewDataTypeContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *DataTypeContext {
	var p = new(DataTypeContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_dataType

	return p
}

func (s *DataTypeContext) GetParser() antlr.Parser { return s.parser }

func (s *DataTypeContext) GetWord() antlr.Token { return s.word }

func (s *DataTypeContext) Get_NUMBER() antlr.Token { return s._NUMBER }

func (s *DataTypeContext) SetWord(v antlr.Token) { s.word = v }

func (s *DataTypeContext) Set_NUMBER(v antlr.Token) { s._NUMBER = v }

func (s *DataTypeContext) GetSizes() []antlr.Token { return s.sizes }

func (s *DataTypeContext) SetSizes(v []antlr.Token) { s.sizes = v }

func (s *DataTypeContext) WORD() antlr.TerminalNode {
	return s.GetToken(CQLParserWORD, 0)
}

func (s *DataTypeContext) TIMESTAMP() antlr.TerminalNode {
	return s.GetToken(CQLParserTIMESTAMP, 0)
}

func (s *DataTypeContext) LPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserLPAREN, 0)
}

func (s *DataTypeContext) RPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserRPAREN, 0)
}

func (s *DataTypeContext) AllNUMBER() []antlr.TerminalNode {
	return s.GetTokens(CQLParserNUMBER)
}

func (s *DataTypeContext) NUMBER(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserNUMBER, i)
}

func (s *DataTypeContext) COMMA() antlr.TerminalNode {
	return s.GetToken(CQLParserCOMMA, 0)
}

func (s *DataTypeContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *DataTypeContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) DataType() (localctx IDataTypeContext) {
	localctx = NewDataTypeContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 14, CQLParserRULE_dataType)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(129)

		var _lt = p.GetTokenStream().LT(1)

		localctx.(*DataTypeContext).word = _lt

		_la = p.GetTokenStream().LA(1)

		if !(_la == CQLParserTIMESTAMP || _la == CQLParserWORD) {
			var _ri = p.GetErrorHandler().RecoverInline(p)

			localctx.(*DataTypeContext).word = _ri
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
		}
	}
	p.SetState(137)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == CQLParserLPAREN {
		{
			p.SetState(130)
			p.Match(CQLParserLPAREN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(131)

			var _m = p.Match(CQLParserNUMBER)

			localctx.(*DataTypeContext)._NUMBER = _m
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		localctx.(*DataTypeContext).sizes = append(localctx.(*DataTypeContext).sizes, localctx.(*DataTypeContext)._NUMBER)
		p.SetState(134)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == CQLParserCOMMA {
			{
				p.SetState(132)
				p.Match(CQLParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(133)

				var _m = p.Match(CQLParserNUMBER)

				localctx.(*DataTypeContext)._NUMBER = _m
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			localctx.(*DataTypeContext).sizes = append(localctx.(*DataTypeContext).sizes, localctx.(*DataTypeContext)._NUMBER)

		}
		{
			p.SetState(136)
			p.Match(CQLParserRPAREN)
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

// ITimestampByContext is an interface to support dynamic dispatch.
type ITimestampByContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	TIMESTAMP() antlr.TerminalNode
	BY() antlr.TerminalNode
	Name() INameContext
	IN() antlr.TerminalNode
	UNIT() antlr.TerminalNode
	LATENESS() antlr.TerminalNode
	Amount() IAmountContext

	// IsTimestampByContext differentiates from other interfaces.
	IsTimestampByContext()
}

type TimestampByContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyTimestampByContext() *TimestampByContext {
	var p = new(TimestampByContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_timestampBy
	return p
}

func InitEmptyTimestampByContext(p *TimestampByContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_timestampBy
}

func (*TimestampByContext) IsTimestampByContext() {}

func NewTimestampByContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *TimestampByContext {
	var p = new(TimestampByContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_timestampBy

	return p
}

func (s *TimestampByContext) GetParser() antlr.Parser { return s.parser }

func (s *TimestampByContext) TIMESTAMP() antlr.TerminalNode {
	return s.GetToken(CQLParserTIMESTAMP, 0)
}

func (s *TimestampByContext) BY() antlr.TerminalNode {
	return s.GetToken(CQLParserBY, 0)
}

func (s *TimestampByContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *TimestampByContext) IN() antlr.TerminalNode {
	return s.GetToken(CQLParserIN, 0)
}

func (s *TimestampByContext) UNIT() antlr.TerminalNode {
	return s.GetToken(CQLParserUNIT, 0)
}

func (s *TimestampByContext) LATENESS() antlr.TerminalNode {
	return s.GetToken(CQLParserLATENESS, 0)
}

func (s *TimestampByContext) Amount() IAmountContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IAmountContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IAmountContext)
}

func (s *TimestampByContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *TimestampByContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) TimestampBy() (localctx ITimestampByContext) {
	localctx = NewTimestampByContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 16, CQLParserRULE_timestampBy)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(139)
		p.Match(CQLParserTIMESTAMP)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(140)
		p.Match(CQLParserBY)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(141)
		p.Name()
	}
	p.SetState(144)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == CQLParserIN {
		{
			p.SetState(142)
			p.Match(CQLParserIN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(143)
			p.Match(CQLParserUNIT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	p.SetState(148)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == CQLParserLATENESS {
		{
			p.SetState(146)
			p.Match(CQLParserLATENESS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(147)
			p.Amount()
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

// ISqlQueryContext is an interface to support dynamic dispatch.
type ISqlQueryContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	SQL_QUERY() antlr.TerminalNode
	Name() INameContext
	EQ() antlr.TerminalNode
	STRING() antlr.TerminalNode

	// IsSqlQueryContext differentiates from other interfaces.
	IsSqlQueryContext()
}

type SqlQueryContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptySqlQueryContext() *SqlQueryContext {
	var p = new(SqlQueryContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_sqlQuery
	return p
}

func InitEmptySqlQueryContext(p *SqlQueryContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_sqlQuery
}

func (*SqlQueryContext) IsSqlQueryContext() {}

func NewSqlQueryContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SqlQueryContext {
	var p = new(SqlQueryContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_sqlQuery

	return p
}

func (s *SqlQueryContext) GetParser() antlr.Parser { return s.parser }

func (s *SqlQueryContext) SQL_QUERY() antlr.TerminalNode {
	return s.GetToken(CQLParserSQL_QUERY, 0)
}

func (s *SqlQueryContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *SqlQueryContext) EQ() antlr.TerminalNode {
	return s.GetToken(CQLParserEQ, 0)
}

func (s *SqlQueryContext) STRING() antlr.TerminalNode {
	return s.GetToken(CQLParserSTRING, 0)
}

func (s *SqlQueryContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SqlQueryContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) SqlQuery() (localctx ISqlQueryContext) {
	localctx = NewSqlQueryContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 18, CQLParserRULE_sqlQuery)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(150)
		p.Match(CQLParserSQL_QUERY)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(151)
		p.Name()
	}
	{
		p.SetState(152)
		p.Match(CQLParserEQ)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(153)
		p.Match(CQLParserSTRING)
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

// INamedWindowContext is an interface to support dynamic dispatch.
type INamedWindowContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetKind returns the kind token.
	GetKind() antlr.Token

	// SetKind sets the kind token.
	SetKind(antlr.Token)

	// Getter signatures
	Name() INameContext
	WindowSizes() IWindowSizesContext
	TUPLEWINDOW() antlr.TerminalNode
	TIMEWINDOW() antlr.TerminalNode
	WindowConditions() IWindowConditionsContext
	BATCHWINDOW() antlr.TerminalNode

	// IsNamedWindowContext differentiates from other interfaces.
	IsNamedWindowContext()
}

type NamedWindowContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
	kind   antlr.Token
}

func NewEmptyNamedWindowContext() *NamedWindowContext {
	var p = new(NamedWindowContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_namedWindow
	return p
}

func InitEmptyNamedWindowContext(p *NamedWindowContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_namedWindow
}

func (*NamedWindowContext) IsNamedWindowContext() {}

func NewNamedWindowContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *NamedWindowContext {
	var p = new(NamedWindowContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_namedWindow

	return p
}

func (s *NamedWindowContext) GetParser() antlr.Parser { return s.parser }

func (s *NamedWindowContext) GetKind() antlr.Token { return s.kind }

func (s *NamedWindowContext) SetKind(v antlr.Token) { s.kind = v }

func (s *NamedWindowContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *NamedWindowContext) WindowSizes() IWindowSizesContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IWindowSizesContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IWindowSizesContext)
}

func (s *NamedWindowContext) TUPLEWINDOW() antlr.TerminalNode {
	return s.GetToken(CQLParserTUPLEWINDOW, 0)
}

func (s *NamedWindowContext) TIMEWINDOW() antlr.TerminalNode {
	return s.GetToken(CQLParserTIMEWINDOW, 0)
}

func (s *NamedWindowContext) WindowConditions() IWindowConditionsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IWindowConditionsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IWindowConditionsContext)
}

func (s *NamedWindowContext) BATCHWINDOW() antlr.TerminalNode {
	return s.GetToken(CQLParserBATCHWINDOW, 0)
}

func (s *NamedWindowContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *NamedWindowContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) NamedWindow() (localctx INamedWindowContext) {
	localctx = NewNamedWindowContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 20, CQLParserRULE_namedWindow)
	var _la int

	p.SetState(163)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case CQLParserTIMEWINDOW, CQLParserTUPLEWINDOW:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(155)

			var _lt = p.GetTokenStream().LT(1)

			localctx.(*NamedWindowContext).kind = _lt

			_la = p.GetTokenStream().LA(1)

			if !(_la == CQLParserTIMEWINDOW || _la == CQLParserTUPLEWINDOW) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx.(*NamedWindowContext).kind = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		{
			p.SetState(156)
			p.Name()
		}
		{
			p.SetState(157)
			p.WindowSizes()
		}

	case CQLParserBATCHWINDOW:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(159)

			var _m = p.Match(CQLParserBATCHWINDOW)

			localctx.(*NamedWindowContext).kind = _m
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(160)
			p.Name()
		}
		{
			p.SetState(161)
			p.WindowConditions()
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

// IInlineWindowContext is an interface to support dynamic dispatch.
type IInlineWindowContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetKind returns the kind token.
	GetKind() antlr.Token

	// SetKind sets the kind token.
	SetKind(antlr.Token)

	// Getter signatures
	WindowSizes() IWindowSizesContext
	TUPLEWINDOW() antlr.TerminalNode
	TIMEWINDOW() antlr.TerminalNode
	WindowConditions() IWindowConditionsContext
	BATCHWINDOW() antlr.TerminalNode

	// IsInlineWindowContext differentiates from other interfaces.
	IsInlineWindowContext()
}

type InlineWindowContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
	kind   antlr.Token
}

func NewEmptyInlineWindowContext() *InlineWindowContext {
	var p = new(InlineWindowContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_inlineWindow
	return p
}

func InitEmptyInlineWindowContext(p *InlineWindowContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_inlineWindow
}

func (*InlineWindowContext) IsInlineWindowContext() {}

func NewInlineWindowContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *InlineWindowContext {
	var p = new(InlineWindowContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_inlineWindow

	return p
}

func (s *InlineWindowContext) GetParser() antlr.Parser { return s.parser }

func (s *InlineWindowContext) GetKind() antlr.Token { return s.kind }

func (s *InlineWindowContext) SetKind(v antlr.Token) { s.kind = v }

func (s *InlineWindowContext) WindowSizes() IWindowSizesContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IWindowSizesContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IWindowSizesContext)
}

func (s *InlineWindowContext) TUPLEWINDOW() antlr.TerminalNode {
	return s.GetToken(CQLParserTUPLEWINDOW, 0)
}

func (s *InlineWindowContext) TIMEWINDOW() antlr.TerminalNode {
	return s.GetToken(CQLParserTIMEWINDOW, 0)
}

func (s *InlineWindowContext) WindowConditions() IWindowConditionsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IWindowConditionsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IWindowConditionsContext)
}

func (s *InlineWindowContext) BATCHWINDOW() antlr.TerminalNode {
	return s.GetToken(CQLParserBATCHWINDOW, 0)
}

func (s *InlineWindowContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *InlineWindowContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) InlineWindow() (localctx IInlineWindowContext) {
	localctx = NewInlineWindowContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 22, CQLParserRULE_inlineWindow)
	var _la int

	p.SetState(169)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case CQLParserTIMEWINDOW, CQLParserTUPLEWINDOW:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(165)

			var _lt = p.GetTokenStream().LT(1)

			localctx.(*InlineWindowContext).kind = _lt

			_la = p.GetTokenStream().LA(1)

			if !(_la == CQLParserTIMEWINDOW || _la == CQLParserTUPLEWINDOW) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx.(*InlineWindowContext).kind = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		{
			p.SetState(166)
			p.WindowSizes()
		}

	case CQLParserBATCHWINDOW:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(167)

			var _m = p.Match(CQLParserBATCHWINDOW)

			localctx.(*InlineWindowContext).kind = _m
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(168)
			p.WindowConditions()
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

// IWindowSizesContext is an interface to support dynamic dispatch.
type IWindowSizesContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetSize returns the size rule contexts.
	GetSize() IAmountContext

	// GetAdvance returns the advance rule contexts.
	GetAdvance() IAmountContext

	// SetSize sets the size rule contexts.
	SetSize(IAmountContext)

	// SetAdvance sets the advance rule contexts.
	SetAdvance(IAmountContext)

	// Getter signatures
	WITH() antlr.TerminalNode
	LPAREN() antlr.TerminalNode
	COMMA() antlr.TerminalNode
	RPAREN() antlr.TerminalNode
	AllAmount() []IAmountContext
	Amount(i int) IAmountContext

	// IsWindowSizesContext differentiates from other interfaces.
	IsWindowSizesContext()
}

type WindowSizesContext struct {
	antlr.BaseParserRuleContext
	parser  antlr.Parser
	size    IAmountContext
	advance IAmountContext
}

func NewEmptyWindowSizesContext() *WindowSizesContext {
	var p = new(WindowSizesContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_windowSizes
	return p
}

func InitEmptyWindowSizesContext(p *WindowSizesContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_windowSizes
}

func (*WindowSizesContext) IsWindowSizesContext() {}

func NewWindowSizesContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *WindowSizesContext {
	var p = new(WindowSizesContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_windowSizes

	return p
}

func (s *WindowSizesContext) GetParser() antlr.Parser { return s.parser }

func (s *WindowSizesContext) GetSize() IAmountContext { return s.size }

func (s *WindowSizesContext) GetAdvance() IAmountContext { return s.advance }

func (s *WindowSizesContext) SetSize(v IAmountContext) { s.size = v }

func (s *WindowSizesContext) SetAdvance(v IAmountContext) { s.advance = v }

func (s *WindowSizesContext) WITH() antlr.TerminalNode {
	return s.GetToken(CQLParserWITH, 0)
}

func (s *WindowSizesContext) LPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserLPAREN, 0)
}

func (s *WindowSizesContext) COMMA() antlr.TerminalNode {
	return s.GetToken(CQLParserCOMMA, 0)
}

func (s *WindowSizesContext) RPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserRPAREN, 0)
}

func (s *WindowSizesContext) AllAmount() []IAmountContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IAmountContext); ok {
			len++
		}
	}

	tst := make([]IAmountContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IAmountContext); ok {
			tst[i] = t.(IAmountContext)
			i++
		}
	}

	return tst
}

func (s *WindowSizesContext) Amount(i int) IAmountContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IAmountContext); ok {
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

	return t.(IAmountContext)
}

func (s *WindowSizesContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *WindowSizesContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) WindowSizes() (localctx IWindowSizesContext) {
	localctx = NewWindowSizesContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 24, CQLParserRULE_windowSizes)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(171)
		p.Match(CQLParserWITH)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(172)
		p.Match(CQLParserLPAREN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(173)

		var _x = p.Amount()

		localctx.(*WindowSizesContext).size = _x
	}
	{
		p.SetState(174)
		p.Match(CQLParserCOMMA)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(175)

		var _x = p.Amount()

		localctx.(*WindowSizesContext).advance = _x
	}
	{
		p.SetState(176)
		p.Match(CQLParserRPAREN)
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

// IWindowConditionsContext is an interface to support dynamic dispatch.
type IWindowConditionsContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetOpens returns the opens rule contexts.
	GetOpens() IExpressionContext

	// GetCloses returns the closes rule contexts.
	GetCloses() IExpressionContext

	// SetOpens sets the opens rule contexts.
	SetOpens(IExpressionContext)

	// SetCloses sets the closes rule contexts.
	SetCloses(IExpressionContext)

	// Getter signatures
	WITH() antlr.TerminalNode
	LPAREN() antlr.TerminalNode
	COMMA() antlr.TerminalNode
	RPAREN() antlr.TerminalNode
	AllExpression() []IExpressionContext
	Expression(i int) IExpressionContext

	// IsWindowConditionsContext differentiates from other interfaces.
	IsWindowConditionsContext()
}

type WindowConditionsContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
	opens  IExpressionContext
	closes IExpressionContext
}

func NewEmptyWindowConditionsContext() *WindowConditionsContext {
	var p = new(WindowConditionsContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_windowConditions
	return p
}

func InitEmptyWindowConditionsContext(p *WindowConditionsContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_windowConditions
}

func (*WindowConditionsContext) IsWindowConditionsContext() {}

func NewWindowConditionsContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *WindowConditionsContext {
	var p = new(WindowConditionsContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_windowConditions

	return p
}

func (s *WindowConditionsContext) GetParser() antlr.Parser { return s.parser }

func (s *WindowConditionsContext) GetOpens() IExpressionContext { return s.opens }

func (s *WindowConditionsContext) GetCloses() IExpressionContext { return s.closes }

func (s *WindowConditionsContext) SetOpens(v IExpressionContext) { s.opens = v }

func (s *WindowConditionsContext) SetCloses(v IExpressionContext) { s.closes = v }

func (s *WindowConditionsContext) WITH() antlr.TerminalNode {
	return s.GetToken(CQLParserWITH, 0)
}

func (s *WindowConditionsContext) LPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserLPAREN, 0)
}

func (s *WindowConditionsContext) COMMA() antlr.TerminalNode {
	return s.GetToken(CQLParserCOMMA, 0)
}

func (s *WindowConditionsContext) RPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserRPAREN, 0)
}

func (s *WindowConditionsContext) AllExpression() []IExpressionContext {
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
			tst[i] = t.(IExpressionContext)
			i++
		}
	}

	return tst
}

func (s *WindowConditionsContext) Expression(i int) IExpressionContext {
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

func (s *WindowConditionsContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *WindowConditionsContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) WindowConditions() (localctx IWindowConditionsContext) {
	localctx = NewWindowConditionsContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 26, CQLParserRULE_windowConditions)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(178)
		p.Match(CQLParserWITH)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(179)
		p.Match(CQLParserLPAREN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(180)

		var _x = p.Expression()

		localctx.(*WindowConditionsContext).opens = _x
	}
	{
		p.SetState(181)
		p.Match(CQLParserCOMMA)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(182)

		var _x = p.Expression()

		localctx.(*WindowConditionsContext).closes = _x
	}
	{
		p.SetState(183)
		p.Match(CQLParserRPAREN)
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

// IBracketWindowContext is an interface to support dynamic dispatch.
type IBracketWindowContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetKind returns the kind token.
	GetKind() antlr.Token

	// SetKind sets the kind token.
	SetKind(antlr.Token)

	// GetSize returns the size rule contexts.
	GetSize() IAmountContext

	// GetAdvance returns the advance rule contexts.
	GetAdvance() IAmountContext

	// SetSize sets the size rule contexts.
	SetSize(IAmountContext)

	// SetAdvance sets the advance rule contexts.
	SetAdvance(IAmountContext)

	// Getter signatures
	LBRACKET() antlr.TerminalNode
	RBRACKET() antlr.TerminalNode
	AllAmount() []IAmountContext
	Amount(i int) IAmountContext
	RANGE() antlr.TerminalNode
	ROWS() antlr.TerminalNode
	ROW() antlr.TerminalNode
	SLIDE() antlr.TerminalNode
	BATCH() antlr.TerminalNode
	ON() antlr.TerminalNode
	Name() INameContext

	// IsBracketWindowContext differentiates from other interfaces.
	IsBracketWindowContext()
}

type BracketWindowContext struct {
	antlr.BaseParserRuleContext
	parser  antlr.Parser
	kind    antlr.Token
	size    IAmountContext
	advance IAmountContext
}

func NewEmptyBracketWindowContext() *BracketWindowContext {
	var p = new(BracketWindowContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_bracketWindow
	return p
}

func InitEmptyBracketWindowContext(p *BracketWindowContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_bracketWindow
}

func (*BracketWindowContext) IsBracketWindowContext() {}

func NewBracketWindowContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *BracketWindowContext {
	var p = new(BracketWindowContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_bracketWindow

	return p
}

func (s *BracketWindowContext) GetParser() antlr.Parser { return s.parser }

func (s *BracketWindowContext) GetKind() antlr.Token { return s.kind }

func (s *BracketWindowContext) SetKind(v antlr.Token) { s.kind = v }

func (s *BracketWindowContext) GetSize() IAmountContext { return s.size }

func (s *BracketWindowContext) GetAdvance() IAmountContext { return s.advance }

func (s *BracketWindowContext) SetSize(v IAmountContext) { s.size = v }

func (s *BracketWindowContext) SetAdvance(v IAmountContext) { s.advance = v }

func (s *BracketWindowContext) LBRACKET() antlr.TerminalNode {
	return s.GetToken(CQLParserLBRACKET, 0)
}

func (s *BracketWindowContext) RBRACKET() antlr.TerminalNode {
	return s.GetToken(CQLParserRBRACKET, 0)
}

func (s *BracketWindowContext) AllAmount() []IAmountContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IAmountContext); ok {
			len++
		}
	}

	tst := make([]IAmountContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IAmountContext); ok {
			tst[i] = t.(IAmountContext)
			i++
		}
	}

	return tst
}

func (s *BracketWindowContext) Amount(i int) IAmountContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IAmountContext); ok {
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

	return t.(IAmountContext)
}

func (s *BracketWindowContext) RANGE() antlr.TerminalNode {
	return s.GetToken(CQLParserRANGE, 0)
}

func (s *BracketWindowContext) ROWS() antlr.TerminalNode {
	return s.GetToken(CQLParserROWS, 0)
}

func (s *BracketWindowContext) ROW() antlr.TerminalNode {
	return s.GetToken(CQLParserROW, 0)
}

func (s *BracketWindowContext) SLIDE() antlr.TerminalNode {
	return s.GetToken(CQLParserSLIDE, 0)
}

func (s *BracketWindowContext) BATCH() antlr.TerminalNode {
	return s.GetToken(CQLParserBATCH, 0)
}

func (s *BracketWindowContext) ON() antlr.TerminalNode {
	return s.GetToken(CQLParserON, 0)
}

func (s *BracketWindowContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *BracketWindowContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *BracketWindowContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) BracketWindow() (localctx IBracketWindowContext) {
	localctx = NewBracketWindowContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 28, CQLParserRULE_bracketWindow)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(185)
		p.Match(CQLParserLBRACKET)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(200)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case CQLParserRANGE, CQLParserROW, CQLParserROWS:
		{
			p.SetState(186)

			var _lt = p.GetTokenStream().LT(1)

			localctx.(*BracketWindowContext).kind = _lt

			_la = p.GetTokenStream().LA(1)

			if !((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&914793674309632) != 0) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx.(*BracketWindowContext).kind = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		{
			p.SetState(187)

			var _x = p.Amount()

			localctx.(*BracketWindowContext).size = _x
		}
		p.SetState(193)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		switch p.GetTokenStream().LA(1) {
		case CQLParserSLIDE:
			{
				p.SetState(188)
				p.Match(CQLParserSLIDE)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			p.SetState(190)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)

			if _la == CQLParserMINUS || _la == CQLParserNUMBER {
				{
					p.SetState(189)

					var _x = p.Amount()

					localctx.(*BracketWindowContext).advance = _x
				}

			}

		case CQLParserBATCH:
			{
				p.SetState(192)
				p.Match(CQLParserBATCH)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		case CQLParserON, CQLParserRBRACKET:

		default:
		}
		p.SetState(197)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == CQLParserON {
			{
				p.SetState(195)
				p.Match(CQLParserON)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(196)
				p.Name()
			}

		}

	case CQLParserMINUS, CQLParserNUMBER:
		{
			p.SetState(199)

			var _x = p.Amount()

			localctx.(*BracketWindowContext).size = _x
		}

	default:
		p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
		goto errorExit
	}
	{
		p.SetState(202)
		p.Match(CQLParserRBRACKET)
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

// IAmountContext is an interface to support dynamic dispatch.
type IAmountContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Get_NUMBER returns the _NUMBER token.
	Get_NUMBER() antlr.Token

	// Get_UNIT returns the _UNIT token.
	Get_UNIT() antlr.Token

	// Set_NUMBER sets the _NUMBER token.
	Set_NUMBER(antlr.Token)

	// Set_UNIT sets the _UNIT token.
	Set_UNIT(antlr.Token)

	// GetNumbers returns the numbers token list.
	GetNumbers() []antlr.Token

	// GetUnits returns the units token list.
	GetUnits() []antlr.Token

	// SetNumbers sets the numbers token list.
	SetNumbers([]antlr.Token)

	// SetUnits sets the units token list.
	SetUnits([]antlr.Token)

	// Getter signatures
	AllNUMBER() []antlr.TerminalNode
	NUMBER(i int) antlr.TerminalNode
	MINUS() antlr.TerminalNode
	AllUNIT() []antlr.TerminalNode
	UNIT(i int) antlr.TerminalNode

	// IsAmountContext differentiates from other interfaces.
	IsAmountContext()
}

type AmountContext struct {
	antlr.BaseParserRuleContext
	parser  antlr.Parser
	_NUMBER antlr.Token
	numbers []antlr.Token
	_UNIT   antlr.Token
	units   []antlr.Token
}

func NewEmptyAmountContext() *AmountContext {
	var p = new(AmountContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_amount
	return p
}

func InitEmptyAmountContext(p *AmountContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_amount
}

func (*AmountContext) IsAmountContext() {}

func NewAmountContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *AmountContext {
	var p = new(AmountContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_amount

	return p
}

func (s *AmountContext) GetParser() antlr.Parser { return s.parser }

func (s *AmountContext) Get_NUMBER() antlr.Token { return s._NUMBER }

func (s *AmountContext) Get_UNIT() antlr.Token { return s._UNIT }

func (s *AmountContext) Set_NUMBER(v antlr.Token) { s._NUMBER = v }

func (s *AmountContext) Set_UNIT(v antlr.Token) { s._UNIT = v }

func (s *AmountContext) GetNumbers() []antlr.Token { return s.numbers }

func (s *AmountContext) GetUnits() []antlr.Token { return s.units }

func (s *AmountContext) SetNumbers(v []antlr.Token) { s.numbers = v }

func (s *AmountContext) SetUnits(v []antlr.Token) { s.units = v }

func (s *AmountContext) AllNUMBER() []antlr.TerminalNode {
	return s.GetTokens(CQLParserNUMBER)
}

func (s *AmountContext) NUMBER(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserNUMBER, i)
}

func (s *AmountContext) MINUS() antlr.TerminalNode {
	return s.GetToken(CQLParserMINUS, 0)
}

func (s *AmountContext) AllUNIT() []antlr.TerminalNode {
	return s.GetTokens(CQLParserUNIT)
}

func (s *AmountContext) UNIT(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserUNIT, i)
}

func (s *AmountContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *AmountContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Amount() (localctx IAmountContext) {
	localctx = NewAmountContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 30, CQLParserRULE_amount)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(205)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == CQLParserMINUS {
		{
			p.SetState(204)
			p.Match(CQLParserMINUS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	{
		p.SetState(207)

		var _m = p.Match(CQLParserNUMBER)

		localctx.(*AmountContext)._NUMBER = _m
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	localctx.(*AmountContext).numbers = append(localctx.(*AmountContext).numbers, localctx.(*AmountContext)._NUMBER)
	p.SetState(216)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == CQLParserUNIT {
		{
			p.SetState(208)

			var _m = p.Match(CQLParserUNIT)

			localctx.(*AmountContext)._UNIT = _m
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		localctx.(*AmountContext).units = append(localctx.(*AmountContext).units, localctx.(*AmountContext)._UNIT)
		p.SetState(213)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == CQLParserNUMBER {
			{
				p.SetState(209)

				var _m = p.Match(CQLParserNUMBER)

				localctx.(*AmountContext)._NUMBER = _m
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			localctx.(*AmountContext).numbers = append(localctx.(*AmountContext).numbers, localctx.(*AmountContext)._NUMBER)
			{
				p.SetState(210)

				var _m = p.Match(CQLParserUNIT)

				localctx.(*AmountContext)._UNIT = _m
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			localctx.(*AmountContext).units = append(localctx.(*AmountContext).units, localctx.(*AmountContext)._UNIT)

			p.SetState(215)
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

// IQueryContext is an interface to support dynamic dispatch.
type IQueryContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	SelectList() ISelectListContext
	INSERT() antlr.TerminalNode
	INTO() antlr.TerminalNode
	Name() INameContext
	AllClause() []IClauseContext
	Clause(i int) IClauseContext
	STREAM() antlr.TerminalNode

	// IsQueryContext differentiates from other interfaces.
	IsQueryContext()
}

type QueryContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyQueryContext() *QueryContext {
	var p = new(QueryContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_query
	return p
}

func InitEmptyQueryContext(p *QueryContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_query
}

func (*QueryContext) IsQueryContext() {}

func NewQueryContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *QueryContext {
	var p = new(QueryContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_query

	return p
}

func (s *QueryContext) GetParser() antlr.Parser { return s.parser }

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

func (s *QueryContext) INSERT() antlr.TerminalNode {
	return s.GetToken(CQLParserINSERT, 0)
}

func (s *QueryContext) INTO() antlr.TerminalNode {
	return s.GetToken(CQLParserINTO, 0)
}

func (s *QueryContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *QueryContext) AllClause() []IClauseContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IClauseContext); ok {
			len++
		}
	}

	tst := make([]IClauseContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IClauseContext); ok {
			tst[i] = t.(IClauseContext)
			i++
		}
	}

	return tst
}

func (s *QueryContext) Clause(i int) IClauseContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IClauseContext); ok {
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

	return t.(IClauseContext)
}

func (s *QueryContext) STREAM() antlr.TerminalNode {
	return s.GetToken(CQLParserSTREAM, 0)
}

func (s *QueryContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *QueryContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Query() (localctx IQueryContext) {
	localctx = NewQueryContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 32, CQLParserRULE_query)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(224)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == CQLParserINSERT {
		{
			p.SetState(218)
			p.Match(CQLParserINSERT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(219)
			p.Match(CQLParserINTO)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(221)
		p.GetErrorHandler().Sync(p)

		if p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 22, p.GetParserRuleContext()) == 1 {
			{
				p.SetState(220)
				p.Match(CQLParserSTREAM)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		} else if p.HasError() { // JIM
			goto errorExit
		}
		{
			p.SetState(223)
			p.Name()
		}

	}
	{
		p.SetState(226)
		p.SelectList()
	}
	p.SetState(230)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for ((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&1352677376) != 0) || _la == CQLParserBAD_CLAUSE {
		{
			p.SetState(227)
			p.Clause()
		}

		p.SetState(232)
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

// ISelectListContext is an interface to support dynamic dispatch.
type ISelectListContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	SELECT() antlr.TerminalNode
	AllSelectItem() []ISelectItemContext
	SelectItem(i int) ISelectItemContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode

	// IsSelectListContext differentiates from other interfaces.
	IsSelectListContext()
}

type SelectListContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptySelectListContext() *SelectListContext {
	var p = new(SelectListContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_selectList
	return p
}

func InitEmptySelectListContext(p *SelectListContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_selectList
}

func (*SelectListContext) IsSelectListContext() {}

func NewSelectListContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SelectListContext {
	var p = new(SelectListContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_selectList

	return p
}

func (s *SelectListContext) GetParser() antlr.Parser { return s.parser }

func (s *SelectListContext) SELECT() antlr.TerminalNode {
	return s.GetToken(CQLParserSELECT, 0)
}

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
			tst[i] = t.(ISelectItemContext)
			i++
		}
	}

	return tst
}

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
	return s.GetTokens(CQLParserCOMMA)
}

func (s *SelectListContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserCOMMA, i)
}

func (s *SelectListContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SelectListContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) SelectList() (localctx ISelectListContext) {
	localctx = NewSelectListContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 34, CQLParserRULE_selectList)
	var _la int

	var _alt int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(233)
		p.Match(CQLParserSELECT)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(234)
		p.SelectItem()
	}
	p.SetState(239)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_alt = p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 25, p.GetParserRuleContext())
	if p.HasError() {
		goto errorExit
	}
	for _alt != 2 && _alt != antlr.ATNInvalidAltNumber {
		if _alt == 1 {
			{
				p.SetState(235)
				p.Match(CQLParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(236)
				p.SelectItem()
			}

		}
		p.SetState(241)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_alt = p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 25, p.GetParserRuleContext())
		if p.HasError() {
			goto errorExit
		}
	}
	p.SetState(243)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == CQLParserCOMMA {
		{
			p.SetState(242)
			p.Match(CQLParserCOMMA)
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

// ISelectItemContext is an interface to support dynamic dispatch.
type ISelectItemContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetQualifier returns the qualifier rule contexts.
	GetQualifier() INameContext

	// GetAlias returns the alias rule contexts.
	GetAlias() INameContext

	// SetQualifier sets the qualifier rule contexts.
	SetQualifier(INameContext)

	// SetAlias sets the alias rule contexts.
	SetAlias(INameContext)

	// Getter signatures
	STAR() antlr.TerminalNode
	DOT() antlr.TerminalNode
	Name() INameContext
	Expression() IExpressionContext
	AS() antlr.TerminalNode
	BAD_ITEM() antlr.TerminalNode

	// IsSelectItemContext differentiates from other interfaces.
	IsSelectItemContext()
}

type SelectItemContext struct {
	antlr.BaseParserRuleContext
	parser    antlr.Parser
	qualifier INameContext
	alias     INameContext
}

func NewEmptySelectItemContext() *SelectItemContext {
	var p = new(SelectItemContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_selectItem
	return p
}

func InitEmptySelectItemContext(p *SelectItemContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_selectItem
}

func (*SelectItemContext) IsSelectItemContext() {}

func NewSelectItemContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SelectItemContext {
	var p = new(SelectItemContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_selectItem

	return p
}

func (s *SelectItemContext) GetParser() antlr.Parser { return s.parser }

func (s *SelectItemContext) GetQualifier() INameContext { return s.qualifier }

func (s *SelectItemContext) GetAlias() INameContext { return s.alias }

func (s *SelectItemContext) SetQualifier(v INameContext) { s.qualifier = v }

func (s *SelectItemContext) SetAlias(v INameContext) { s.alias = v }

func (s *SelectItemContext) STAR() antlr.TerminalNode {
	return s.GetToken(CQLParserSTAR, 0)
}

func (s *SelectItemContext) DOT() antlr.TerminalNode {
	return s.GetToken(CQLParserDOT, 0)
}

func (s *SelectItemContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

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
	return s.GetToken(CQLParserAS, 0)
}

func (s *SelectItemContext) BAD_ITEM() antlr.TerminalNode {
	return s.GetToken(CQLParserBAD_ITEM, 0)
}

func (s *SelectItemContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SelectItemContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) SelectItem() (localctx ISelectItemContext) {
	localctx = NewSelectItemContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 36, CQLParserRULE_selectItem)
	var _la int

	p.SetState(257)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 29, p.GetParserRuleContext()) {
	case 1:
		p.EnterOuterAlt(localctx, 1)
		p.SetState(248)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if (int64((_la-31)) & ^0x3f) == 0 && ((int64(1)<<(_la-31))&27021599910658047) != 0 {
			{
				p.SetState(245)

				var _x = p.Name()

				localctx.(*SelectItemContext).qualifier = _x
			}
			{
				p.SetState(246)
				p.Match(CQLParserDOT)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}
		{
			p.SetState(250)
			p.Match(CQLParserSTAR)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case 2:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(251)
			p.Expression()
		}
		p.SetState(254)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == CQLParserAS {
			{
				p.SetState(252)
				p.Match(CQLParserAS)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(253)

				var _x = p.Name()

				localctx.(*SelectItemContext).alias = _x
			}

		}

	case 3:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(256)
			p.Match(CQLParserBAD_ITEM)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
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

// IClauseContext is an interface to support dynamic dispatch.
type IClauseContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	FromClause() IFromClauseContext
	WHERE() antlr.TerminalNode
	Expression() IExpressionContext
	SqlClause() ISqlClauseContext
	USING() antlr.TerminalNode
	WINDOW() antlr.TerminalNode
	Name() INameContext
	InlineWindow() IInlineWindowContext
	GROUP() antlr.TerminalNode
	BY() antlr.TerminalNode
	Expressions() IExpressionsContext
	OVER() antlr.TerminalNode
	BracketWindow() IBracketWindowContext
	HAVING() antlr.TerminalNode
	PARALLEL() antlr.TerminalNode
	Amount() IAmountContext
	BAD_CLAUSE() antlr.TerminalNode

	// IsClauseContext differentiates from other interfaces.
	IsClauseContext()
}

type ClauseContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyClauseContext() *ClauseContext {
	var p = new(ClauseContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_clause
	return p
}

func InitEmptyClauseContext(p *ClauseContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_clause
}

func (*ClauseContext) IsClauseContext() {}

func NewClauseContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ClauseContext {
	var p = new(ClauseContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_clause

	return p
}

func (s *ClauseContext) GetParser() antlr.Parser { return s.parser }

func (s *ClauseContext) FromClause() IFromClauseContext {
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

func (s *ClauseContext) WHERE() antlr.TerminalNode {
	return s.GetToken(CQLParserWHERE, 0)
}

func (s *ClauseContext) Expression() IExpressionContext {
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

func (s *ClauseContext) SqlClause() ISqlClauseContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISqlClauseContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISqlClauseContext)
}

func (s *ClauseContext) USING() antlr.TerminalNode {
	return s.GetToken(CQLParserUSING, 0)
}

func (s *ClauseContext) WINDOW() antlr.TerminalNode {
	return s.GetToken(CQLParserWINDOW, 0)
}

func (s *ClauseContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *ClauseContext) InlineWindow() IInlineWindowContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IInlineWindowContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IInlineWindowContext)
}

func (s *ClauseContext) GROUP() antlr.TerminalNode {
	return s.GetToken(CQLParserGROUP, 0)
}

func (s *ClauseContext) BY() antlr.TerminalNode {
	return s.GetToken(CQLParserBY, 0)
}

func (s *ClauseContext) Expressions() IExpressionsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionsContext)
}

func (s *ClauseContext) OVER() antlr.TerminalNode {
	return s.GetToken(CQLParserOVER, 0)
}

func (s *ClauseContext) BracketWindow() IBracketWindowContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBracketWindowContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBracketWindowContext)
}

func (s *ClauseContext) HAVING() antlr.TerminalNode {
	return s.GetToken(CQLParserHAVING, 0)
}

func (s *ClauseContext) PARALLEL() antlr.TerminalNode {
	return s.GetToken(CQLParserPARALLEL, 0)
}

func (s *ClauseContext) Amount() IAmountContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IAmountContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IAmountContext)
}

func (s *ClauseContext) BAD_CLAUSE() antlr.TerminalNode {
	return s.GetToken(CQLParserBAD_CLAUSE, 0)
}

func (s *ClauseContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ClauseContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Clause() (localctx IClauseContext) {
	localctx = NewClauseContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 38, CQLParserRULE_clause)
	var _la int

	p.SetState(281)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case CQLParserFROM:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(259)
			p.FromClause()
		}

	case CQLParserWHERE:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(260)
			p.Match(CQLParserWHERE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(261)
			p.Expression()
		}

	case CQLParserON:
		p.EnterOuterAlt(localctx, 3)
		{
			p.SetState(262)
			p.SqlClause()
		}

	case CQLParserUSING:
		p.EnterOuterAlt(localctx, 4)
		{
			p.SetState(263)
			p.Match(CQLParserUSING)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(267)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case CQLParserWINDOW:
			{
				p.SetState(264)
				p.Match(CQLParserWINDOW)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(265)
				p.Name()
			}

		case CQLParserBATCHWINDOW, CQLParserTIMEWINDOW, CQLParserTUPLEWINDOW:
			{
				p.SetState(266)
				p.InlineWindow()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}

	case CQLParserGROUP:
		p.EnterOuterAlt(localctx, 5)
		{
			p.SetState(269)
			p.Match(CQLParserGROUP)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(272)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == CQLParserOVER {
			{
				p.SetState(270)
				p.Match(CQLParserOVER)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(271)
				p.BracketWindow()
			}

		}
		{
			p.SetState(274)
			p.Match(CQLParserBY)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(275)
			p.Expressions()
		}

	case CQLParserHAVING:
		p.EnterOuterAlt(localctx, 6)
		{
			p.SetState(276)
			p.Match(CQLParserHAVING)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(277)
			p.Expression()
		}

	case CQLParserPARALLEL:
		p.EnterOuterAlt(localctx, 7)
		{
			p.SetState(278)
			p.Match(CQLParserPARALLEL)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(279)
			p.Amount()
		}

	case CQLParserBAD_CLAUSE:
		p.EnterOuterAlt(localctx, 8)
		{
			p.SetState(280)
			p.Match(CQLParserBAD_CLAUSE)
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

// IFromClauseContext is an interface to support dynamic dispatch.
type IFromClauseContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	FROM() antlr.TerminalNode
	AllSource() []ISourceContext
	Source(i int) ISourceContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode
	AllJoin() []IJoinContext
	Join(i int) IJoinContext

	// IsFromClauseContext differentiates from other interfaces.
	IsFromClauseContext()
}

type FromClauseContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyFromClauseContext() *FromClauseContext {
	var p = new(FromClauseContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_fromClause
	return p
}

func InitEmptyFromClauseContext(p *FromClauseContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_fromClause
}

func (*FromClauseContext) IsFromClauseContext() {}

func NewFromClauseContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *FromClauseContext {
	var p = new(FromClauseContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_fromClause

	return p
}

func (s *FromClauseContext) GetParser() antlr.Parser { return s.parser }

func (s *FromClauseContext) FROM() antlr.TerminalNode {
	return s.GetToken(CQLParserFROM, 0)
}

func (s *FromClauseContext) AllSource() []ISourceContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(ISourceContext); ok {
			len++
		}
	}

	tst := make([]ISourceContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(ISourceContext); ok {
			tst[i] = t.(ISourceContext)
			i++
		}
	}

	return tst
}

func (s *FromClauseContext) Source(i int) ISourceContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISourceContext); ok {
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

	return t.(ISourceContext)
}

func (s *FromClauseContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(CQLParserCOMMA)
}

func (s *FromClauseContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserCOMMA, i)
}

func (s *FromClauseContext) AllJoin() []IJoinContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IJoinContext); ok {
			len++
		}
	}

	tst := make([]IJoinContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IJoinContext); ok {
			tst[i] = t.(IJoinContext)
			i++
		}
	}

	return tst
}

func (s *FromClauseContext) Join(i int) IJoinContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IJoinContext); ok {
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

	return t.(IJoinContext)
}

func (s *FromClauseContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *FromClauseContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) FromClause() (localctx IFromClauseContext) {
	localctx = NewFromClauseContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 40, CQLParserRULE_fromClause)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(283)
		p.Match(CQLParserFROM)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(284)
		p.Source()
	}
	p.SetState(290)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for (int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&4611686155866472448) != 0 {
		p.SetState(288)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case CQLParserCOMMA:
			{
				p.SetState(285)
				p.Match(CQLParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(286)
				p.Source()
			}

		case CQLParserJOIN, CQLParserINNER:
			{
				p.SetState(287)
				p.Join()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
		}

		p.SetState(292)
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

// IJoinContext is an interface to support dynamic dispatch.
type IJoinContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	JOIN() antlr.TerminalNode
	Source() ISourceContext
	INNER() antlr.TerminalNode
	ON() antlr.TerminalNode
	Expression() IExpressionContext

	// IsJoinContext differentiates from other interfaces.
	IsJoinContext()
}

type JoinContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyJoinContext() *JoinContext {
	var p = new(JoinContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_join
	return p
}

func InitEmptyJoinContext(p *JoinContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_join
}

func (*JoinContext) IsJoinContext() {}

func NewJoinContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *JoinContext {
	var p = new(JoinContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_join

	return p
}

func (s *JoinContext) GetParser() antlr.Parser { return s.parser }

func (s *JoinContext) JOIN() antlr.TerminalNode {
	return s.GetToken(CQLParserJOIN, 0)
}

func (s *JoinContext) Source() ISourceContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ISourceContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ISourceContext)
}

func (s *JoinContext) INNER() antlr.TerminalNode {
	return s.GetToken(CQLParserINNER, 0)
}

func (s *JoinContext) ON() antlr.TerminalNode {
	return s.GetToken(CQLParserON, 0)
}

func (s *JoinContext) Expression() IExpressionContext {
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

func (s *JoinContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *JoinContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Join() (localctx IJoinContext) {
	localctx = NewJoinContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 42, CQLParserRULE_join)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(294)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == CQLParserINNER {
		{
			p.SetState(293)
			p.Match(CQLParserINNER)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	}
	{
		p.SetState(296)
		p.Match(CQLParserJOIN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(297)
		p.Source()
	}
	p.SetState(300)
	p.GetErrorHandler().Sync(p)

	if p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 36, p.GetParserRuleContext()) == 1 {
		{
			p.SetState(298)
			p.Match(CQLParserON)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(299)
			p.Expression()
		}

	} else if p.HasError() { // JIM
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

// ISourceContext is an interface to support dynamic dispatch.
type ISourceContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetBareAlias returns the bareAlias token.
	GetBareAlias() antlr.Token

	// SetBareAlias sets the bareAlias token.
	SetBareAlias(antlr.Token)

	// GetAlias returns the alias rule contexts.
	GetAlias() INameContext

	// SetAlias sets the alias rule contexts.
	SetAlias(INameContext)

	// Getter signatures
	AllName() []INameContext
	Name(i int) INameContext
	BracketWindow() IBracketWindowContext
	AS() antlr.TerminalNode
	WORD() antlr.TerminalNode
	QUOTED_NAME() antlr.TerminalNode

	// IsSourceContext differentiates from other interfaces.
	IsSourceContext()
}

type SourceContext struct {
	antlr.BaseParserRuleContext
	parser    antlr.Parser
	alias     INameContext
	bareAlias antlr.Token
}

func NewEmptySourceContext() *SourceContext {
	var p = new(SourceContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_source
	return p
}

func InitEmptySourceContext(p *SourceContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_source
}

func (*SourceContext) IsSourceContext() {}

func NewSourceContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SourceContext {
	var p = new(SourceContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_source

	return p
}

func (s *SourceContext) GetParser() antlr.Parser { return s.parser }

func (s *SourceContext) GetBareAlias() antlr.Token { return s.bareAlias }

func (s *SourceContext) SetBareAlias(v antlr.Token) { s.bareAlias = v }

func (s *SourceContext) GetAlias() INameContext { return s.alias }

func (s *SourceContext) SetAlias(v INameContext) { s.alias = v }

func (s *SourceContext) AllName() []INameContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(INameContext); ok {
			len++
		}
	}

	tst := make([]INameContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(INameContext); ok {
			tst[i] = t.(INameContext)
			i++
		}
	}

	return tst
}

func (s *SourceContext) Name(i int) INameContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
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

	return t.(INameContext)
}

func (s *SourceContext) BracketWindow() IBracketWindowContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IBracketWindowContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IBracketWindowContext)
}

func (s *SourceContext) AS() antlr.TerminalNode {
	return s.GetToken(CQLParserAS, 0)
}

func (s *SourceContext) WORD() antlr.TerminalNode {
	return s.GetToken(CQLParserWORD, 0)
}

func (s *SourceContext) QUOTED_NAME() antlr.TerminalNode {
	return s.GetToken(CQLParserQUOTED_NAME, 0)
}

func (s *SourceContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SourceContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Source() (localctx ISourceContext) {
	localctx = NewSourceContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 44, CQLParserRULE_source)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(302)
		p.Name()
	}
	p.SetState(304)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == CQLParserLBRACKET {
		{
			p.SetState(303)
			p.BracketWindow()
		}

	}
	p.SetState(309)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	switch p.GetTokenStream().LA(1) {
	case CQLParserAS:
		{
			p.SetState(306)
			p.Match(CQLParserAS)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(307)

			var _x = p.Name()

			localctx.(*SourceContext).alias = _x
		}

	case CQLParserWORD, CQLParserQUOTED_NAME:
		{
			p.SetState(308)

			var _lt = p.GetTokenStream().LT(1)

			localctx.(*SourceContext).bareAlias = _lt

			_la = p.GetTokenStream().LA(1)

			if !(_la == CQLParserWORD || _la == CQLParserQUOTED_NAME) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx.(*SourceContext).bareAlias = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}

	case CQLParserEOF, CQLParserCREATE, CQLParserDECLARE, CQLParserFROM, CQLParserGROUP, CQLParserHAVING, CQLParserINSERT, CQLParserJOIN, CQLParserON, CQLParserPARALLEL, CQLParserSELECT, CQLParserSQL_QUERY, CQLParserUSING, CQLParserWHERE, CQLParserINNER, CQLParserCOMMA, CQLParserSEMICOLON, CQLParserBAD_STATEMENT, CQLParserBAD_CLAUSE:

	default:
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

// ISqlClauseContext is an interface to support dynamic dispatch.
type ISqlClauseContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetSql returns the sql rule contexts.
	GetSql() INameContext

	// GetTable returns the table rule contexts.
	GetTable() INameContext

	// Get_reference returns the _reference rule contexts.
	Get_reference() IReferenceContext

	// SetSql sets the sql rule contexts.
	SetSql(INameContext)

	// SetTable sets the table rule contexts.
	SetTable(INameContext)

	// Set_reference sets the _reference rule contexts.
	Set_reference(IReferenceContext)

	// GetResults returns the results rule context list.
	GetResults() []IReferenceContext

	// SetResults sets the results rule context list.
	SetResults([]IReferenceContext)

	// Getter signatures
	ON() antlr.TerminalNode
	SQL() antlr.TerminalNode
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode
	AllLBRACKET() []antlr.TerminalNode
	LBRACKET(i int) antlr.TerminalNode
	AllRBRACKET() []antlr.TerminalNode
	RBRACKET(i int) antlr.TerminalNode
	AllName() []INameContext
	Name(i int) INameContext
	Expressions() IExpressionsContext
	AllReference() []IReferenceContext
	Reference(i int) IReferenceContext

	// IsSqlClauseContext differentiates from other interfaces.
	IsSqlClauseContext()
}

type SqlClauseContext struct {
	antlr.BaseParserRuleContext
	parser     antlr.Parser
	sql        INameContext
	table      INameContext
	_reference IReferenceContext
	results    []IReferenceContext
}

func NewEmptySqlClauseContext() *SqlClauseContext {
	var p = new(SqlClauseContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_sqlClause
	return p
}

func InitEmptySqlClauseContext(p *SqlClauseContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_sqlClause
}

func (*SqlClauseContext) IsSqlClauseContext() {}

func NewSqlClauseContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *SqlClauseContext {
	var p = new(SqlClauseContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_sqlClause

	return p
}

func (s *SqlClauseContext) GetParser() antlr.Parser { return s.parser }

func (s *SqlClauseContext) GetSql() INameContext { return s.sql }

func (s *SqlClauseContext) GetTable() INameContext { return s.table }

func (s *SqlClauseContext) Get_reference() IReferenceContext { return s._reference }

func (s *SqlClauseContext) SetSql(v INameContext) { s.sql = v }

func (s *SqlClauseContext) SetTable(v INameContext) { s.table = v }

func (s *SqlClauseContext) Set_reference(v IReferenceContext) { s._reference = v }

func (s *SqlClauseContext) GetResults() []IReferenceContext { return s.results }

func (s *SqlClauseContext) SetResults(v []IReferenceContext) { s.results = v }

func (s *SqlClauseContext) ON() antlr.TerminalNode {
	return s.GetToken(CQLParserON, 0)
}

func (s *SqlClauseContext) SQL() antlr.TerminalNode {
	return s.GetToken(CQLParserSQL, 0)
}

func (s *SqlClauseContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(CQLParserCOMMA)
}

func (s *SqlClauseContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserCOMMA, i)
}

func (s *SqlClauseContext) AllLBRACKET() []antlr.TerminalNode {
	return s.GetTokens(CQLParserLBRACKET)
}

func (s *SqlClauseContext) LBRACKET(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserLBRACKET, i)
}

func (s *SqlClauseContext) AllRBRACKET() []antlr.TerminalNode {
	return s.GetTokens(CQLParserRBRACKET)
}

func (s *SqlClauseContext) RBRACKET(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserRBRACKET, i)
}

func (s *SqlClauseContext) AllName() []INameContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(INameContext); ok {
			len++
		}
	}

	tst := make([]INameContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(INameContext); ok {
			tst[i] = t.(INameContext)
			i++
		}
	}

	return tst
}

func (s *SqlClauseContext) Name(i int) INameContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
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

	return t.(INameContext)
}

func (s *SqlClauseContext) Expressions() IExpressionsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionsContext)
}

func (s *SqlClauseContext) AllReference() []IReferenceContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IReferenceContext); ok {
			len++
		}
	}

	tst := make([]IReferenceContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IReferenceContext); ok {
			tst[i] = t.(IReferenceContext)
			i++
		}
	}

	return tst
}

func (s *SqlClauseContext) Reference(i int) IReferenceContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IReferenceContext); ok {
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

	return t.(IReferenceContext)
}

func (s *SqlClauseContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *SqlClauseContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) SqlClause() (localctx ISqlClauseContext) {
	localctx = NewSqlClauseContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 46, CQLParserRULE_sqlClause)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(311)
		p.Match(CQLParserON)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(312)
		p.Match(CQLParserSQL)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(313)

		var _x = p.Name()

		localctx.(*SqlClauseContext).sql = _x
	}
	{
		p.SetState(314)
		p.Match(CQLParserCOMMA)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(315)

		var _x = p.Name()

		localctx.(*SqlClauseContext).table = _x
	}
	{
		p.SetState(316)
		p.Match(CQLParserCOMMA)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(317)
		p.Match(CQLParserLBRACKET)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(319)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if ((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&4609434216602010672) != 0) || ((int64((_la-65)) & ^0x3f) == 0 && ((int64(1)<<(_la-65))&3944465) != 0) {
		{
			p.SetState(318)
			p.Expressions()
		}

	}
	{
		p.SetState(321)
		p.Match(CQLParserRBRACKET)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(322)
		p.Match(CQLParserCOMMA)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(323)
		p.Match(CQLParserLBRACKET)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(332)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if (int64((_la-31)) & ^0x3f) == 0 && ((int64(1)<<(_la-31))&27021599910658047) != 0 {
		{
			p.SetState(324)

			var _x = p.Reference()

			localctx.(*SqlClauseContext)._reference = _x
		}
		localctx.(*SqlClauseContext).results = append(localctx.(*SqlClauseContext).results, localctx.(*SqlClauseContext)._reference)
		p.SetState(329)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		for _la == CQLParserCOMMA {
			{
				p.SetState(325)
				p.Match(CQLParserCOMMA)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(326)

				var _x = p.Reference()

				localctx.(*SqlClauseContext)._reference = _x
			}
			localctx.(*SqlClauseContext).results = append(localctx.(*SqlClauseContext).results, localctx.(*SqlClauseContext)._reference)

			p.SetState(331)
			p.GetErrorHandler().Sync(p)
			if p.HasError() {
				goto errorExit
			}
			_la = p.GetTokenStream().LA(1)
		}

	}
	{
		p.SetState(334)
		p.Match(CQLParserRBRACKET)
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

// IExpressionsContext is an interface to support dynamic dispatch.
type IExpressionsContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	AllExpression() []IExpressionContext
	Expression(i int) IExpressionContext
	AllCOMMA() []antlr.TerminalNode
	COMMA(i int) antlr.TerminalNode

	// IsExpressionsContext differentiates from other interfaces.
	IsExpressionsContext()
}

type ExpressionsContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyExpressionsContext() *ExpressionsContext {
	var p = new(ExpressionsContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_expressions
	return p
}

func InitEmptyExpressionsContext(p *ExpressionsContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_expressions
}

func (*ExpressionsContext) IsExpressionsContext() {}

func NewExpressionsContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ExpressionsContext {
	var p = new(ExpressionsContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_expressions

	return p
}

func (s *ExpressionsContext) GetParser() antlr.Parser { return s.parser }

func (s *ExpressionsContext) AllExpression() []IExpressionContext {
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
			tst[i] = t.(IExpressionContext)
			i++
		}
	}

	return tst
}

func (s *ExpressionsContext) Expression(i int) IExpressionContext {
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

func (s *ExpressionsContext) AllCOMMA() []antlr.TerminalNode {
	return s.GetTokens(CQLParserCOMMA)
}

func (s *ExpressionsContext) COMMA(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserCOMMA, i)
}

func (s *ExpressionsContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ExpressionsContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Expressions() (localctx IExpressionsContext) {
	localctx = NewExpressionsContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 48, CQLParserRULE_expressions)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(336)
		p.Expression()
	}
	p.SetState(341)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == CQLParserCOMMA {
		{
			p.SetState(337)
			p.Match(CQLParserCOMMA)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(338)
			p.Expression()
		}

		p.SetState(343)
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

// IExpressionContext is an interface to support dynamic dispatch.
type IExpressionContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Get_OR returns the _OR token.
	Get_OR() antlr.Token

	// Get_AND returns the _AND token.
	Get_AND() antlr.Token

	// Get_tset742 returns the _tset742 token.
	Get_tset742() antlr.Token

	// Set_OR sets the _OR token.
	Set_OR(antlr.Token)

	// Set_AND sets the _AND token.
	Set_AND(antlr.Token)

	// Set_tset742 sets the _tset742 token.
	Set_tset742(antlr.Token)

	// GetOperators returns the operators token list.
	GetOperators() []antlr.Token

	// SetOperators sets the operators token list.
	SetOperators([]antlr.Token)

	// Getter signatures
	AllPredicate() []IPredicateContext
	Predicate(i int) IPredicateContext
	AllOR() []antlr.TerminalNode
	OR(i int) antlr.TerminalNode
	AllAND() []antlr.TerminalNode
	AND(i int) antlr.TerminalNode

	// IsExpressionContext differentiates from other interfaces.
	IsExpressionContext()
}

type ExpressionContext struct {
	antlr.BaseParserRuleContext
	parser    antlr.Parser
	_OR       antlr.Token
	operators []antlr.Token
	_AND      antlr.Token
	_tset742  antlr.Token
}

func NewEmptyExpressionContext() *ExpressionContext {
	var p = new(ExpressionContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_expression
	return p
}

func InitEmptyExpressionContext(p *ExpressionContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_expression
}

func (*ExpressionContext) IsExpressionContext() {}

func NewExpressionContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ExpressionContext {
	var p = new(ExpressionContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_expression

	return p
}

func (s *ExpressionContext) GetParser() antlr.Parser { return s.parser }

func (s *ExpressionContext) Get_OR() antlr.Token { return s._OR }

func (s *ExpressionContext) Get_AND() antlr.Token { return s._AND }

func (s *ExpressionContext) Get_tset742() antlr.Token { return s._tset742 }

func (s *ExpressionContext) Set_OR(v antlr.Token) { s._OR = v }

func (s *ExpressionContext) Set_AND(v antlr.Token) { s._AND = v }

func (s *ExpressionContext) Set_tset742(v antlr.Token) { s._tset742 = v }

func (s *ExpressionContext) GetOperators() []antlr.Token { return s.operators }

func (s *ExpressionContext) SetOperators(v []antlr.Token) { s.operators = v }

func (s *ExpressionContext) AllPredicate() []IPredicateContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IPredicateContext); ok {
			len++
		}
	}

	tst := make([]IPredicateContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IPredicateContext); ok {
			tst[i] = t.(IPredicateContext)
			i++
		}
	}

	return tst
}

func (s *ExpressionContext) Predicate(i int) IPredicateContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IPredicateContext); ok {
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

	return t.(IPredicateContext)
}

func (s *ExpressionContext) AllOR() []antlr.TerminalNode {
	return s.GetTokens(CQLParserOR)
}

func (s *ExpressionContext) OR(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserOR, i)
}

func (s *ExpressionContext) AllAND() []antlr.TerminalNode {
	return s.GetTokens(CQLParserAND)
}

func (s *ExpressionContext) AND(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserAND, i)
}

func (s *ExpressionContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ExpressionContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Expression() (localctx IExpressionContext) {
	localctx = NewExpressionContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 50, CQLParserRULE_expression)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(344)
		p.Predicate()
	}
	p.SetState(349)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == CQLParserAND || _la == CQLParserOR {
		{
			p.SetState(345)

			var _lt = p.GetTokenStream().LT(1)

			localctx.(*ExpressionContext)._tset742 = _lt

			_la = p.GetTokenStream().LA(1)

			if !(_la == CQLParserAND || _la == CQLParserOR) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx.(*ExpressionContext)._tset742 = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		localctx.(*ExpressionContext).operators = append(localctx.(*ExpressionContext).operators, localctx.(*ExpressionContext)._tset742)
		{
			p.SetState(346)
			p.Predicate()
		}

		p.SetState(351)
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

// IPredicateContext is an interface to support dynamic dispatch.
type IPredicateContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Get_NOT returns the _NOT token.
	Get_NOT() antlr.Token

	// Set_NOT sets the _NOT token.
	Set_NOT(antlr.Token)

	// GetNots returns the nots token list.
	GetNots() []antlr.Token

	// SetNots sets the nots token list.
	SetNots([]antlr.Token)

	// Getter signatures
	Arithmetic() IArithmeticContext
	AllTest() []ITestContext
	Test(i int) ITestContext
	AllNOT() []antlr.TerminalNode
	NOT(i int) antlr.TerminalNode

	// IsPredicateContext differentiates from other interfaces.
	IsPredicateContext()
}

type PredicateContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
	_NOT   antlr.Token
	nots   []antlr.Token
}

func NewEmptyPredicateContext() *PredicateContext {
	var p = new(PredicateContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_predicate
	return p
}

func InitEmptyPredicateContext(p *PredicateContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_predicate
}

func (*PredicateContext) IsPredicateContext() {}

func NewPredicateContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *PredicateContext {
	var p = new(PredicateContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_predicate

	return p
}

func (s *PredicateContext) GetParser() antlr.Parser { return s.parser }

func (s *PredicateContext) Get_NOT() antlr.Token { return s._NOT }

func (s *PredicateContext) Set_NOT(v antlr.Token) { s._NOT = v }

func (s *PredicateContext) GetNots() []antlr.Token { return s.nots }

func (s *PredicateContext) SetNots(v []antlr.Token) { s.nots = v }

func (s *PredicateContext) Arithmetic() IArithmeticContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IArithmeticContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IArithmeticContext)
}

func (s *PredicateContext) AllTest() []ITestContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(ITestContext); ok {
			len++
		}
	}

	tst := make([]ITestContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(ITestContext); ok {
			tst[i] = t.(ITestContext)
			i++
		}
	}

	return tst
}

func (s *PredicateContext) Test(i int) ITestContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ITestContext); ok {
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

	return t.(ITestContext)
}

func (s *PredicateContext) AllNOT() []antlr.TerminalNode {
	return s.GetTokens(CQLParserNOT)
}

func (s *PredicateContext) NOT(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserNOT, i)
}

func (s *PredicateContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *PredicateContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Predicate() (localctx IPredicateContext) {
	localctx = NewPredicateContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 52, CQLParserRULE_predicate)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(355)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == CQLParserNOT {
		{
			p.SetState(352)

			var _m = p.Match(CQLParserNOT)

			localctx.(*PredicateContext)._NOT = _m
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		localctx.(*PredicateContext).nots = append(localctx.(*PredicateContext).nots, localctx.(*PredicateContext)._NOT)

		p.SetState(357)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	{
		p.SetState(358)
		p.Arithmetic()
	}
	p.SetState(362)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for ((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&868360) != 0) || ((int64((_la-71)) & ^0x3f) == 0 && ((int64(1)<<(_la-71))&63) != 0) {
		{
			p.SetState(359)
			p.Test()
		}

		p.SetState(364)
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

// ITestContext is an interface to support dynamic dispatch.
type ITestContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetOperator returns the operator token.
	GetOperator() antlr.Token

	// SetOperator sets the operator token.
	SetOperator(antlr.Token)

	// Getter signatures
	AllArithmetic() []IArithmeticContext
	Arithmetic(i int) IArithmeticContext
	EQ() antlr.TerminalNode
	NE() antlr.TerminalNode
	LT() antlr.TerminalNode
	LE() antlr.TerminalNode
	GT() antlr.TerminalNode
	GE() antlr.TerminalNode
	NULL() antlr.TerminalNode
	IS() antlr.TerminalNode
	NOT() antlr.TerminalNode
	AND() antlr.TerminalNode
	BETWEEN() antlr.TerminalNode
	IN() antlr.TerminalNode
	LIKE() antlr.TerminalNode

	// IsTestContext differentiates from other interfaces.
	IsTestContext()
}

type TestContext struct {
	antlr.BaseParserRuleContext
	parser   antlr.Parser
	operator antlr.Token
}

func NewEmptyTestContext() *TestContext {
	var p = new(TestContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_test
	return p
}

func InitEmptyTestContext(p *TestContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_test
}

func (*TestContext) IsTestContext() {}

func NewTestContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *TestContext {
	var p = new(TestContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_test

	return p
}

func (s *TestContext) GetParser() antlr.Parser { return s.parser }

func (s *TestContext) GetOperator() antlr.Token { return s.operator }

func (s *TestContext) SetOperator(v antlr.Token) { s.operator = v }

func (s *TestContext) AllArithmetic() []IArithmeticContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(IArithmeticContext); ok {
			len++
		}
	}

	tst := make([]IArithmeticContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(IArithmeticContext); ok {
			tst[i] = t.(IArithmeticContext)
			i++
		}
	}

	return tst
}

func (s *TestContext) Arithmetic(i int) IArithmeticContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IArithmeticContext); ok {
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

	return t.(IArithmeticContext)
}

func (s *TestContext) EQ() antlr.TerminalNode {
	return s.GetToken(CQLParserEQ, 0)
}

func (s *TestContext) NE() antlr.TerminalNode {
	return s.GetToken(CQLParserNE, 0)
}

func (s *TestContext) LT() antlr.TerminalNode {
	return s.GetToken(CQLParserLT, 0)
}

func (s *TestContext) LE() antlr.TerminalNode {
	return s.GetToken(CQLParserLE, 0)
}

func (s *TestContext) GT() antlr.TerminalNode {
	return s.GetToken(CQLParserGT, 0)
}

func (s *TestContext) GE() antlr.TerminalNode {
	return s.GetToken(CQLParserGE, 0)
}

func (s *TestContext) NULL() antlr.TerminalNode {
	return s.GetToken(CQLParserNULL, 0)
}

func (s *TestContext) IS() antlr.TerminalNode {
	return s.GetToken(CQLParserIS, 0)
}

func (s *TestContext) NOT() antlr.TerminalNode {
	return s.GetToken(CQLParserNOT, 0)
}

func (s *TestContext) AND() antlr.TerminalNode {
	return s.GetToken(CQLParserAND, 0)
}

func (s *TestContext) BETWEEN() antlr.TerminalNode {
	return s.GetToken(CQLParserBETWEEN, 0)
}

func (s *TestContext) IN() antlr.TerminalNode {
	return s.GetToken(CQLParserIN, 0)
}

func (s *TestContext) LIKE() antlr.TerminalNode {
	return s.GetToken(CQLParserLIKE, 0)
}

func (s *TestContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *TestContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Test() (localctx ITestContext) {
	localctx = NewTestContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 54, CQLParserRULE_test)
	var _la int

	p.SetState(384)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case CQLParserEQ, CQLParserNE, CQLParserLT, CQLParserLE, CQLParserGT, CQLParserGE:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(365)

			var _lt = p.GetTokenStream().LT(1)

			localctx.(*TestContext).operator = _lt

			_la = p.GetTokenStream().LA(1)

			if !((int64((_la-71)) & ^0x3f) == 0 && ((int64(1)<<(_la-71))&63) != 0) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx.(*TestContext).operator = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		{
			p.SetState(366)
			p.Arithmetic()
		}

	case CQLParserIS:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(367)

			var _m = p.Match(CQLParserIS)

			localctx.(*TestContext).operator = _m
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		p.SetState(369)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == CQLParserNOT {
			{
				p.SetState(368)
				p.Match(CQLParserNOT)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}
		{
			p.SetState(371)
			p.Match(CQLParserNULL)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case CQLParserBETWEEN, CQLParserIN, CQLParserLIKE, CQLParserNOT:
		p.EnterOuterAlt(localctx, 3)
		p.SetState(373)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == CQLParserNOT {
			{
				p.SetState(372)
				p.Match(CQLParserNOT)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}
		p.SetState(382)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}

		switch p.GetTokenStream().LA(1) {
		case CQLParserIN, CQLParserLIKE:
			{
				p.SetState(375)

				var _lt = p.GetTokenStream().LT(1)

				localctx.(*TestContext).operator = _lt

				_la = p.GetTokenStream().LA(1)

				if !(_la == CQLParserIN || _la == CQLParserLIKE) {
					var _ri = p.GetErrorHandler().RecoverInline(p)

					localctx.(*TestContext).operator = _ri
				} else {
					p.GetErrorHandler().ReportMatch(p)
					p.Consume()
				}
			}
			{
				p.SetState(376)
				p.Arithmetic()
			}

		case CQLParserBETWEEN:
			{
				p.SetState(377)

				var _m = p.Match(CQLParserBETWEEN)

				localctx.(*TestContext).operator = _m
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(378)
				p.Arithmetic()
			}
			{
				p.SetState(379)
				p.Match(CQLParserAND)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}
			{
				p.SetState(380)
				p.Arithmetic()
			}

		default:
			p.SetError(antlr.NewNoViableAltException(p, nil, nil, nil, nil, nil))
			goto errorExit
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

// IArithmeticContext is an interface to support dynamic dispatch.
type IArithmeticContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Get_PLUS returns the _PLUS token.
	Get_PLUS() antlr.Token

	// Get_MINUS returns the _MINUS token.
	Get_MINUS() antlr.Token

	// Get_APPEND returns the _APPEND token.
	Get_APPEND() antlr.Token

	// Get_STAR returns the _STAR token.
	Get_STAR() antlr.Token

	// Get_SLASH returns the _SLASH token.
	Get_SLASH() antlr.Token

	// Get_PERCENT returns the _PERCENT token.
	Get_PERCENT() antlr.Token

	// Get_tset857 returns the _tset857 token.
	Get_tset857() antlr.Token

	// Set_PLUS sets the _PLUS token.
	Set_PLUS(antlr.Token)

	// Set_MINUS sets the _MINUS token.
	Set_MINUS(antlr.Token)

	// Set_APPEND sets the _APPEND token.
	Set_APPEND(antlr.Token)

	// Set_STAR sets the _STAR token.
	Set_STAR(antlr.Token)

	// Set_SLASH sets the _SLASH token.
	Set_SLASH(antlr.Token)

	// Set_PERCENT sets the _PERCENT token.
	Set_PERCENT(antlr.Token)

	// Set_tset857 sets the _tset857 token.
	Set_tset857(antlr.Token)

	// GetOperators returns the operators token list.
	GetOperators() []antlr.Token

	// SetOperators sets the operators token list.
	SetOperators([]antlr.Token)

	// Getter signatures
	AllOperand() []IOperandContext
	Operand(i int) IOperandContext
	AllPLUS() []antlr.TerminalNode
	PLUS(i int) antlr.TerminalNode
	AllMINUS() []antlr.TerminalNode
	MINUS(i int) antlr.TerminalNode
	AllAPPEND() []antlr.TerminalNode
	APPEND(i int) antlr.TerminalNode
	AllSTAR() []antlr.TerminalNode
	STAR(i int) antlr.TerminalNode
	AllSLASH() []antlr.TerminalNode
	SLASH(i int) antlr.TerminalNode
	AllPERCENT() []antlr.TerminalNode
	PERCENT(i int) antlr.TerminalNode

	// IsArithmeticContext differentiates from other interfaces.
	IsArithmeticContext()
}

type ArithmeticContext struct {
	antlr.BaseParserRuleContext
	parser    antlr.Parser
	_PLUS     antlr.Token
	operators []antlr.Token
	_MINUS    antlr.Token
	_APPEND   antlr.Token
	_STAR     antlr.Token
	_SLASH    antlr.Token
	_PERCENT  antlr.Token
	_tset857  antlr.Token
}

func NewEmptyArithmeticContext() *ArithmeticContext {
	var p = new(ArithmeticContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_arithmetic
	return p
}

func InitEmptyArithmeticContext(p *ArithmeticContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_arithmetic
}

func (*ArithmeticContext) IsArithmeticContext() {}

func NewArithmeticContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ArithmeticContext {
	var p = new(ArithmeticContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_arithmetic

	return p
}

func (s *ArithmeticContext) GetParser() antlr.Parser { return s.parser }

func (s *ArithmeticContext) Get_PLUS() antlr.Token { return s._PLUS }

func (s *ArithmeticContext) Get_MINUS() antlr.Token { return s._MINUS }

func (s *ArithmeticContext) Get_APPEND() antlr.Token { return s._APPEND }

func (s *ArithmeticContext) Get_STAR() antlr.Token { return s._STAR }

func (s *ArithmeticContext) Get_SLASH() antlr.Token { return s._SLASH }

func (s *ArithmeticContext) Get_PERCENT() antlr.Token { return s._PERCENT }

func (s *ArithmeticContext) Get_tset857() antlr.Token { return s._tset857 }

func (s *ArithmeticContext) Set_PLUS(v antlr.Token) { s._PLUS = v }

func (s *ArithmeticContext) Set_MINUS(v antlr.Token) { s._MINUS = v }

func (s *ArithmeticContext) Set_APPEND(v antlr.Token) { s._APPEND = v }

func (s *ArithmeticContext) Set_STAR(v antlr.Token) { s._STAR = v }

func (s *ArithmeticContext) Set_SLASH(v antlr.Token) { s._SLASH = v }

func (s *ArithmeticContext) Set_PERCENT(v antlr.Token) { s._PERCENT = v }

func (s *ArithmeticContext) Set_tset857(v antlr.Token) { s._tset857 = v }

func (s *ArithmeticContext) GetOperators() []antlr.Token { return s.operators }

func (s *ArithmeticContext) SetOperators(v []antlr.Token) { s.operators = v }

func (s *ArithmeticContext) AllOperand() []IOperandContext {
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
			tst[i] = t.(IOperandContext)
			i++
		}
	}

	return tst
}

func (s *ArithmeticContext) Operand(i int) IOperandContext {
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

func (s *ArithmeticContext) AllPLUS() []antlr.TerminalNode {
	return s.GetTokens(CQLParserPLUS)
}

func (s *ArithmeticContext) PLUS(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserPLUS, i)
}

func (s *ArithmeticContext) AllMINUS() []antlr.TerminalNode {
	return s.GetTokens(CQLParserMINUS)
}

func (s *ArithmeticContext) MINUS(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserMINUS, i)
}

func (s *ArithmeticContext) AllAPPEND() []antlr.TerminalNode {
	return s.GetTokens(CQLParserAPPEND)
}

func (s *ArithmeticContext) APPEND(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserAPPEND, i)
}

func (s *ArithmeticContext) AllSTAR() []antlr.TerminalNode {
	return s.GetTokens(CQLParserSTAR)
}

func (s *ArithmeticContext) STAR(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserSTAR, i)
}

func (s *ArithmeticContext) AllSLASH() []antlr.TerminalNode {
	return s.GetTokens(CQLParserSLASH)
}

func (s *ArithmeticContext) SLASH(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserSLASH, i)
}

func (s *ArithmeticContext) AllPERCENT() []antlr.TerminalNode {
	return s.GetTokens(CQLParserPERCENT)
}

func (s *ArithmeticContext) PERCENT(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserPERCENT, i)
}

func (s *ArithmeticContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ArithmeticContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Arithmetic() (localctx IArithmeticContext) {
	localctx = NewArithmeticContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 56, CQLParserRULE_arithmetic)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(386)
		p.Operand()
	}
	p.SetState(391)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for (int64((_la-77)) & ^0x3f) == 0 && ((int64(1)<<(_la-77))&63) != 0 {
		{
			p.SetState(387)

			var _lt = p.GetTokenStream().LT(1)

			localctx.(*ArithmeticContext)._tset857 = _lt

			_la = p.GetTokenStream().LA(1)

			if !((int64((_la-77)) & ^0x3f) == 0 && ((int64(1)<<(_la-77))&63) != 0) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx.(*ArithmeticContext)._tset857 = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		localctx.(*ArithmeticContext).operators = append(localctx.(*ArithmeticContext).operators, localctx.(*ArithmeticContext)._tset857)
		{
			p.SetState(388)
			p.Operand()
		}

		p.SetState(393)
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

// IOperandContext is an interface to support dynamic dispatch.
type IOperandContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Get_MINUS returns the _MINUS token.
	Get_MINUS() antlr.Token

	// Get_PLUS returns the _PLUS token.
	Get_PLUS() antlr.Token

	// Get_tset893 returns the _tset893 token.
	Get_tset893() antlr.Token

	// GetLiteral returns the literal token.
	GetLiteral() antlr.Token

	// Set_MINUS sets the _MINUS token.
	Set_MINUS(antlr.Token)

	// Set_PLUS sets the _PLUS token.
	Set_PLUS(antlr.Token)

	// Set_tset893 sets the _tset893 token.
	Set_tset893(antlr.Token)

	// SetLiteral sets the literal token.
	SetLiteral(antlr.Token)

	// GetSigns returns the signs token list.
	GetSigns() []antlr.Token

	// SetSigns sets the signs token list.
	SetSigns([]antlr.Token)

	// Getter signatures
	Call() ICallContext
	Reference() IReferenceContext
	Group() IGroupContext
	CaseOf() ICaseOfContext
	Cast() ICastContext
	NUMBER() antlr.TerminalNode
	STRING() antlr.TerminalNode
	TRUE() antlr.TerminalNode
	FALSE() antlr.TerminalNode
	NULL() antlr.TerminalNode
	AllMINUS() []antlr.TerminalNode
	MINUS(i int) antlr.TerminalNode
	AllPLUS() []antlr.TerminalNode
	PLUS(i int) antlr.TerminalNode

	// IsOperandContext differentiates from other interfaces.
	IsOperandContext()
}

type OperandContext struct {
	antlr.BaseParserRuleContext
	parser   antlr.Parser
	_MINUS   antlr.Token
	signs    []antlr.Token
	_PLUS    antlr.Token
	_tset893 antlr.Token
	literal  antlr.Token
}

func NewEmptyOperandContext() *OperandContext {
	var p = new(OperandContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_operand
	return p
}

func InitEmptyOperandContext(p *OperandContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_operand
}

func (*OperandContext) IsOperandContext() {}

func NewOperandContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *OperandContext {
	var p = new(OperandContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_operand

	return p
}

func (s *OperandContext) GetParser() antlr.Parser { return s.parser }

func (s *OperandContext) Get_MINUS() antlr.Token { return s._MINUS }

func (s *OperandContext) Get_PLUS() antlr.Token { return s._PLUS }

func (s *OperandContext) Get_tset893() antlr.Token { return s._tset893 }

func (s *OperandContext) GetLiteral() antlr.Token { return s.literal }

func (s *OperandContext) Set_MINUS(v antlr.Token) { s._MINUS = v }

func (s *OperandContext) Set_PLUS(v antlr.Token) { s._PLUS = v }

func (s *OperandContext) Set_tset893(v antlr.Token) { s._tset893 = v }

func (s *OperandContext) SetLiteral(v antlr.Token) { s.literal = v }

func (s *OperandContext) GetSigns() []antlr.Token { return s.signs }

func (s *OperandContext) SetSigns(v []antlr.Token) { s.signs = v }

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

func (s *OperandContext) Group() IGroupContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IGroupContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IGroupContext)
}

func (s *OperandContext) CaseOf() ICaseOfContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICaseOfContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICaseOfContext)
}

func (s *OperandContext) Cast() ICastContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(ICastContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(ICastContext)
}

func (s *OperandContext) NUMBER() antlr.TerminalNode {
	return s.GetToken(CQLParserNUMBER, 0)
}

func (s *OperandContext) STRING() antlr.TerminalNode {
	return s.GetToken(CQLParserSTRING, 0)
}

func (s *OperandContext) TRUE() antlr.TerminalNode {
	return s.GetToken(CQLParserTRUE, 0)
}

func (s *OperandContext) FALSE() antlr.TerminalNode {
	return s.GetToken(CQLParserFALSE, 0)
}

func (s *OperandContext) NULL() antlr.TerminalNode {
	return s.GetToken(CQLParserNULL, 0)
}

func (s *OperandContext) AllMINUS() []antlr.TerminalNode {
	return s.GetTokens(CQLParserMINUS)
}

func (s *OperandContext) MINUS(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserMINUS, i)
}

func (s *OperandContext) AllPLUS() []antlr.TerminalNode {
	return s.GetTokens(CQLParserPLUS)
}

func (s *OperandContext) PLUS(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserPLUS, i)
}

func (s *OperandContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *OperandContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Operand() (localctx IOperandContext) {
	localctx = NewOperandContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 58, CQLParserRULE_operand)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	p.SetState(397)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for _la == CQLParserPLUS || _la == CQLParserMINUS {
		{
			p.SetState(394)

			var _lt = p.GetTokenStream().LT(1)

			localctx.(*OperandContext)._tset893 = _lt

			_la = p.GetTokenStream().LA(1)

			if !(_la == CQLParserPLUS || _la == CQLParserMINUS) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx.(*OperandContext)._tset893 = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}
		localctx.(*OperandContext).signs = append(localctx.(*OperandContext).signs, localctx.(*OperandContext)._tset893)

		p.SetState(399)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	p.SetState(406)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetInterpreter().AdaptivePredict(p.BaseParser, p.GetTokenStream(), 52, p.GetParserRuleContext()) {
	case 1:
		{
			p.SetState(400)

			var _lt = p.GetTokenStream().LT(1)

			localctx.(*OperandContext).literal = _lt

			_la = p.GetTokenStream().LA(1)

			if !(((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&135267328) != 0) || _la == CQLParserNUMBER || _la == CQLParserSTRING) {
				var _ri = p.GetErrorHandler().RecoverInline(p)

				localctx.(*OperandContext).literal = _ri
			} else {
				p.GetErrorHandler().ReportMatch(p)
				p.Consume()
			}
		}

	case 2:
		{
			p.SetState(401)
			p.Call()
		}

	case 3:
		{
			p.SetState(402)
			p.Reference()
		}

	case 4:
		{
			p.SetState(403)
			p.Group()
		}

	case 5:
		{
			p.SetState(404)
			p.CaseOf()
		}

	case 6:
		{
			p.SetState(405)
			p.Cast()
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

// IReferenceContext is an interface to support dynamic dispatch.
type IReferenceContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetFirst returns the first rule contexts.
	GetFirst() INameContext

	// GetSecond returns the second rule contexts.
	GetSecond() INameContext

	// SetFirst sets the first rule contexts.
	SetFirst(INameContext)

	// SetSecond sets the second rule contexts.
	SetSecond(INameContext)

	// Getter signatures
	AllName() []INameContext
	Name(i int) INameContext
	DOT() antlr.TerminalNode

	// IsReferenceContext differentiates from other interfaces.
	IsReferenceContext()
}

type ReferenceContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
	first  INameContext
	second INameContext
}

func NewEmptyReferenceContext() *ReferenceContext {
	var p = new(ReferenceContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_reference
	return p
}

func InitEmptyReferenceContext(p *ReferenceContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_reference
}

func (*ReferenceContext) IsReferenceContext() {}

func NewReferenceContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *ReferenceContext {
	var p = new(ReferenceContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_reference

	return p
}

func (s *ReferenceContext) GetParser() antlr.Parser { return s.parser }

func (s *ReferenceContext) GetFirst() INameContext { return s.first }

func (s *ReferenceContext) GetSecond() INameContext { return s.second }

func (s *ReferenceContext) SetFirst(v INameContext) { s.first = v }

func (s *ReferenceContext) SetSecond(v INameContext) { s.second = v }

func (s *ReferenceContext) AllName() []INameContext {
	children := s.GetChildren()
	len := 0
	for _, ctx := range children {
		if _, ok := ctx.(INameContext); ok {
			len++
		}
	}

	tst := make([]INameContext, len)
	i := 0
	for _, ctx := range children {
		if t, ok := ctx.(INameContext); ok {
			tst[i] = t.(INameContext)
			i++
		}
	}

	return tst
}

func (s *ReferenceContext) Name(i int) INameContext {
	var t antlr.RuleContext
	j := 0
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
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

	return t.(INameContext)
}

func (s *ReferenceContext) DOT() antlr.TerminalNode {
	return s.GetToken(CQLParserDOT, 0)
}

func (s *ReferenceContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *ReferenceContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Reference() (localctx IReferenceContext) {
	localctx = NewReferenceContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 60, CQLParserRULE_reference)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(408)

		var _x = p.Name()

		localctx.(*ReferenceContext).first = _x
	}
	p.SetState(411)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == CQLParserDOT {
		{
			p.SetState(409)
			p.Match(CQLParserDOT)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(410)

			var _x = p.Name()

			localctx.(*ReferenceContext).second = _x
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

// ICallContext is an interface to support dynamic dispatch.
type ICallContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	Name() INameContext
	LPAREN() antlr.TerminalNode
	RPAREN() antlr.TerminalNode
	STAR() antlr.TerminalNode
	Expressions() IExpressionsContext
	DISTINCT() antlr.TerminalNode

	// IsCallContext differentiates from other interfaces.
	IsCallContext()
}

type CallContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyCallContext() *CallContext {
	var p = new(CallContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_call
	return p
}

func InitEmptyCallContext(p *CallContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_call
}

func (*CallContext) IsCallContext() {}

func NewCallContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *CallContext {
	var p = new(CallContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_call

	return p
}

func (s *CallContext) GetParser() antlr.Parser { return s.parser }

func (s *CallContext) Name() INameContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(INameContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(INameContext)
}

func (s *CallContext) LPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserLPAREN, 0)
}

func (s *CallContext) RPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserRPAREN, 0)
}

func (s *CallContext) STAR() antlr.TerminalNode {
	return s.GetToken(CQLParserSTAR, 0)
}

func (s *CallContext) Expressions() IExpressionsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionsContext)
}

func (s *CallContext) DISTINCT() antlr.TerminalNode {
	return s.GetToken(CQLParserDISTINCT, 0)
}

func (s *CallContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *CallContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Call() (localctx ICallContext) {
	localctx = NewCallContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 62, CQLParserRULE_call)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(413)
		p.Name()
	}
	{
		p.SetState(414)
		p.Match(CQLParserLPAREN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(420)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	switch p.GetTokenStream().LA(1) {
	case CQLParserSTAR:
		{
			p.SetState(415)
			p.Match(CQLParserSTAR)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case CQLParserCASE, CQLParserCAST, CQLParserDISTINCT, CQLParserFALSE, CQLParserNOT, CQLParserNULL, CQLParserTRUE, CQLParserBATCH, CQLParserBATCHWINDOW, CQLParserBY, CQLParserCROSS, CQLParserEND, CQLParserFULL, CQLParserINNER, CQLParserINTO, CQLParserLATENESS, CQLParserLEFT, CQLParserLIMIT, CQLParserNATURAL, CQLParserORDER, CQLParserOUTER, CQLParserOVER, CQLParserRANGE, CQLParserRIGHT, CQLParserROW, CQLParserROWS, CQLParserSLIDE, CQLParserSTREAM, CQLParserSTREAMSCHEMA, CQLParserTABLESCHEMA, CQLParserTIMESTAMP, CQLParserTIMEWINDOW, CQLParserTUPLEWINDOW, CQLParserUNION, CQLParserWINDOW, CQLParserWITH, CQLParserUNIT, CQLParserLPAREN, CQLParserLBRACE, CQLParserPLUS, CQLParserMINUS, CQLParserNUMBER, CQLParserWORD, CQLParserQUOTED_NAME, CQLParserSTRING:
		p.SetState(417)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)

		if _la == CQLParserDISTINCT {
			{
				p.SetState(416)
				p.Match(CQLParserDISTINCT)
				if p.HasError() {
					// Recognition error - abort rule
					goto errorExit
				}
			}

		}
		{
			p.SetState(419)
			p.Expressions()
		}

	case CQLParserRPAREN:

	default:
	}
	{
		p.SetState(422)
		p.Match(CQLParserRPAREN)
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

// IGroupContext is an interface to support dynamic dispatch.
type IGroupContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	LPAREN() antlr.TerminalNode
	Expressions() IExpressionsContext
	RPAREN() antlr.TerminalNode
	LBRACE() antlr.TerminalNode
	RBRACE() antlr.TerminalNode

	// IsGroupContext differentiates from other interfaces.
	IsGroupContext()
}

type GroupContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyGroupContext() *GroupContext {
	var p = new(GroupContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_group
	return p
}

func InitEmptyGroupContext(p *GroupContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_group
}

func (*GroupContext) IsGroupContext() {}

func NewGroupContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *GroupContext {
	var p = new(GroupContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_group

	return p
}

func (s *GroupContext) GetParser() antlr.Parser { return s.parser }

func (s *GroupContext) LPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserLPAREN, 0)
}

func (s *GroupContext) Expressions() IExpressionsContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IExpressionsContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IExpressionsContext)
}

func (s *GroupContext) RPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserRPAREN, 0)
}

func (s *GroupContext) LBRACE() antlr.TerminalNode {
	return s.GetToken(CQLParserLBRACE, 0)
}

func (s *GroupContext) RBRACE() antlr.TerminalNode {
	return s.GetToken(CQLParserRBRACE, 0)
}

func (s *GroupContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *GroupContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Group() (localctx IGroupContext) {
	localctx = NewGroupContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 64, CQLParserRULE_group)
	p.SetState(432)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}

	switch p.GetTokenStream().LA(1) {
	case CQLParserLPAREN:
		p.EnterOuterAlt(localctx, 1)
		{
			p.SetState(424)
			p.Match(CQLParserLPAREN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(425)
			p.Expressions()
		}
		{
			p.SetState(426)
			p.Match(CQLParserRPAREN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}

	case CQLParserLBRACE:
		p.EnterOuterAlt(localctx, 2)
		{
			p.SetState(428)
			p.Match(CQLParserLBRACE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(429)
			p.Expressions()
		}
		{
			p.SetState(430)
			p.Match(CQLParserRBRACE)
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

// ICastContext is an interface to support dynamic dispatch.
type ICastContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	CAST() antlr.TerminalNode
	LPAREN() antlr.TerminalNode
	Expression() IExpressionContext
	AS() antlr.TerminalNode
	DataType() IDataTypeContext
	RPAREN() antlr.TerminalNode

	// IsCastContext differentiates from other interfaces.
	IsCastContext()
}

type CastContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyCastContext() *CastContext {
	var p = new(CastContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_cast
	return p
}

func InitEmptyCastContext(p *CastContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_cast
}

func (*CastContext) IsCastContext() {}

func NewCastContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *CastContext {
	var p = new(CastContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_cast

	return p
}

func (s *CastContext) GetParser() antlr.Parser { return s.parser }

func (s *CastContext) CAST() antlr.TerminalNode {
	return s.GetToken(CQLParserCAST, 0)
}

func (s *CastContext) LPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserLPAREN, 0)
}

func (s *CastContext) Expression() IExpressionContext {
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

func (s *CastContext) AS() antlr.TerminalNode {
	return s.GetToken(CQLParserAS, 0)
}

func (s *CastContext) DataType() IDataTypeContext {
	var t antlr.RuleContext
	for _, ctx := range s.GetChildren() {
		if _, ok := ctx.(IDataTypeContext); ok {
			t = ctx.(antlr.RuleContext)
			break
		}
	}

	if t == nil {
		return nil
	}

	return t.(IDataTypeContext)
}

func (s *CastContext) RPAREN() antlr.TerminalNode {
	return s.GetToken(CQLParserRPAREN, 0)
}

func (s *CastContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *CastContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Cast() (localctx ICastContext) {
	localctx = NewCastContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 66, CQLParserRULE_cast)
	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(434)
		p.Match(CQLParserCAST)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(435)
		p.Match(CQLParserLPAREN)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(436)
		p.Expression()
	}
	{
		p.SetState(437)
		p.Match(CQLParserAS)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	{
		p.SetState(438)
		p.DataType()
	}
	{
		p.SetState(439)
		p.Match(CQLParserRPAREN)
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

// ICaseOfContext is an interface to support dynamic dispatch.
type ICaseOfContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// GetSubject returns the subject rule contexts.
	GetSubject() IExpressionContext

	// Get_expression returns the _expression rule contexts.
	Get_expression() IExpressionContext

	// GetOtherwise returns the otherwise rule contexts.
	GetOtherwise() IExpressionContext

	// SetSubject sets the subject rule contexts.
	SetSubject(IExpressionContext)

	// Set_expression sets the _expression rule contexts.
	Set_expression(IExpressionContext)

	// SetOtherwise sets the otherwise rule contexts.
	SetOtherwise(IExpressionContext)

	// GetTests returns the tests rule context list.
	GetTests() []IExpressionContext

	// GetResults returns the results rule context list.
	GetResults() []IExpressionContext

	// SetTests sets the tests rule context list.
	SetTests([]IExpressionContext)

	// SetResults sets the results rule context list.
	SetResults([]IExpressionContext)

	// Getter signatures
	CASE() antlr.TerminalNode
	END() antlr.TerminalNode
	AllWHEN() []antlr.TerminalNode
	WHEN(i int) antlr.TerminalNode
	AllTHEN() []antlr.TerminalNode
	THEN(i int) antlr.TerminalNode
	ELSE() antlr.TerminalNode
	AllExpression() []IExpressionContext
	Expression(i int) IExpressionContext

	// IsCaseOfContext differentiates from other interfaces.
	IsCaseOfContext()
}

type CaseOfContext struct {
	antlr.BaseParserRuleContext
	parser      antlr.Parser
	subject     IExpressionContext
	_expression IExpressionContext
	tests       []IExpressionContext
	results     []IExpressionContext
	otherwise   IExpressionContext
}

func NewEmptyCaseOfContext() *CaseOfContext {
	var p = new(CaseOfContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_caseOf
	return p
}

func InitEmptyCaseOfContext(p *CaseOfContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_caseOf
}

func (*CaseOfContext) IsCaseOfContext() {}

func NewCaseOfContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *CaseOfContext {
	var p = new(CaseOfContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_caseOf

	return p
}

func (s *CaseOfContext) GetParser() antlr.Parser { return s.parser }

func (s *CaseOfContext) GetSubject() IExpressionContext { return s.subject }

func (s *CaseOfContext) Get_expression() IExpressionContext { return s._expression }

func (s *CaseOfContext) GetOtherwise() IExpressionContext { return s.otherwise }

func (s *CaseOfContext) SetSubject(v IExpressionContext) { s.subject = v }

func (s *CaseOfContext) Set_expression(v IExpressionContext) { s._expression = v }

func (s *CaseOfContext) SetOtherwise(v IExpressionContext) { s.otherwise = v }

func (s *CaseOfContext) GetTests() []IExpressionContext { return s.tests }

func (s *CaseOfContext) GetResults() []IExpressionContext { return s.results }

func (s *CaseOfContext) SetTests(v []IExpressionContext) { s.tests = v }

func (s *CaseOfContext) SetResults(v []IExpressionContext) { s.results = v }

func (s *CaseOfContext) CASE() antlr.TerminalNode {
	return s.GetToken(CQLParserCASE, 0)
}

func (s *CaseOfContext) END() antlr.TerminalNode {
	return s.GetToken(CQLParserEND, 0)
}

func (s *CaseOfContext) AllWHEN() []antlr.TerminalNode {
	return s.GetTokens(CQLParserWHEN)
}

func (s *CaseOfContext) WHEN(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserWHEN, i)
}

func (s *CaseOfContext) AllTHEN() []antlr.TerminalNode {
	return s.GetTokens(CQLParserTHEN)
}

func (s *CaseOfContext) THEN(i int) antlr.TerminalNode {
	return s.GetToken(CQLParserTHEN, i)
}

func (s *CaseOfContext) ELSE() antlr.TerminalNode {
	return s.GetToken(CQLParserELSE, 0)
}

func (s *CaseOfContext) AllExpression() []IExpressionContext {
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
			tst[i] = t.(IExpressionContext)
			i++
		}
	}

	return tst
}

func (s *CaseOfContext) Expression(i int) IExpressionContext {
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

func (s *CaseOfContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *CaseOfContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) CaseOf() (localctx ICaseOfContext) {
	localctx = NewCaseOfContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 68, CQLParserRULE_caseOf)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(441)
		p.Match(CQLParserCASE)
		if p.HasError() {
			// Recognition error - abort rule
			goto errorExit
		}
	}
	p.SetState(443)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if ((int64(_la) & ^0x3f) == 0 && ((int64(1)<<_la)&4609434216602010672) != 0) || ((int64((_la-65)) & ^0x3f) == 0 && ((int64(1)<<(_la-65))&3944465) != 0) {
		{
			p.SetState(442)

			var _x = p.Expression()

			localctx.(*CaseOfContext).subject = _x
		}

	}
	p.SetState(450)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	for ok := true; ok; ok = _la == CQLParserWHEN {
		{
			p.SetState(445)
			p.Match(CQLParserWHEN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(446)

			var _x = p.Expression()

			localctx.(*CaseOfContext)._expression = _x
		}
		localctx.(*CaseOfContext).tests = append(localctx.(*CaseOfContext).tests, localctx.(*CaseOfContext)._expression)
		{
			p.SetState(447)
			p.Match(CQLParserTHEN)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(448)

			var _x = p.Expression()

			localctx.(*CaseOfContext)._expression = _x
		}
		localctx.(*CaseOfContext).results = append(localctx.(*CaseOfContext).results, localctx.(*CaseOfContext)._expression)

		p.SetState(452)
		p.GetErrorHandler().Sync(p)
		if p.HasError() {
			goto errorExit
		}
		_la = p.GetTokenStream().LA(1)
	}
	p.SetState(456)
	p.GetErrorHandler().Sync(p)
	if p.HasError() {
		goto errorExit
	}
	_la = p.GetTokenStream().LA(1)

	if _la == CQLParserELSE {
		{
			p.SetState(454)
			p.Match(CQLParserELSE)
			if p.HasError() {
				// Recognition error - abort rule
				goto errorExit
			}
		}
		{
			p.SetState(455)

			var _x = p.Expression()

			localctx.(*CaseOfContext).otherwise = _x
		}

	}
	{
		p.SetState(458)
		p.Match(CQLParserEND)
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

// INameContext is an interface to support dynamic dispatch.
type INameContext interface {
	antlr.ParserRuleContext

	// GetParser returns the parser.
	GetParser() antlr.Parser

	// Getter signatures
	WORD() antlr.TerminalNode
	QUOTED_NAME() antlr.TerminalNode
	UNIT() antlr.TerminalNode
	BATCH() antlr.TerminalNode
	BATCHWINDOW() antlr.TerminalNode
	BY() antlr.TerminalNode
	CROSS() antlr.TerminalNode
	END() antlr.TerminalNode
	FULL() antlr.TerminalNode
	INNER() antlr.TerminalNode
	INTO() antlr.TerminalNode
	LATENESS() antlr.TerminalNode
	LEFT() antlr.TerminalNode
	LIMIT() antlr.TerminalNode
	NATURAL() antlr.TerminalNode
	ORDER() antlr.TerminalNode
	OUTER() antlr.TerminalNode
	OVER() antlr.TerminalNode
	RANGE() antlr.TerminalNode
	RIGHT() antlr.TerminalNode
	ROW() antlr.TerminalNode
	ROWS() antlr.TerminalNode
	SLIDE() antlr.TerminalNode
	STREAM() antlr.TerminalNode
	STREAMSCHEMA() antlr.TerminalNode
	TABLESCHEMA() antlr.TerminalNode
	TIMESTAMP() antlr.TerminalNode
	TIMEWINDOW() antlr.TerminalNode
	TUPLEWINDOW() antlr.TerminalNode
	UNION() antlr.TerminalNode
	WINDOW() antlr.TerminalNode
	WITH() antlr.TerminalNode

	// IsNameContext differentiates from other interfaces.
	IsNameContext()
}

type NameContext struct {
	antlr.BaseParserRuleContext
	parser antlr.Parser
}

func NewEmptyNameContext() *NameContext {
	var p = new(NameContext)
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_name
	return p
}

func InitEmptyNameContext(p *NameContext) {
	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, nil, -1)
	p.RuleIndex = CQLParserRULE_name
}

func (*NameContext) IsNameContext() {}

func NewNameContext(parser antlr.Parser, parent antlr.ParserRuleContext, invokingState int) *NameContext {
	var p = new(NameContext)

	antlr.InitBaseParserRuleContext(&p.BaseParserRuleContext, parent, invokingState)

	p.parser = parser
	p.RuleIndex = CQLParserRULE_name

	return p
}

func (s *NameContext) GetParser() antlr.Parser { return s.parser }

func (s *NameContext) WORD() antlr.TerminalNode {
	return s.GetToken(CQLParserWORD, 0)
}

func (s *NameContext) QUOTED_NAME() antlr.TerminalNode {
	return s.GetToken(CQLParserQUOTED_NAME, 0)
}

func (s *NameContext) UNIT() antlr.TerminalNode {
	return s.GetToken(CQLParserUNIT, 0)
}

func (s *NameContext) BATCH() antlr.TerminalNode {
	return s.GetToken(CQLParserBATCH, 0)
}

func (s *NameContext) BATCHWINDOW() antlr.TerminalNode {
	return s.GetToken(CQLParserBATCHWINDOW, 0)
}

func (s *NameContext) BY() antlr.TerminalNode {
	return s.GetToken(CQLParserBY, 0)
}

func (s *NameContext) CROSS() antlr.TerminalNode {
	return s.GetToken(CQLParserCROSS, 0)
}

func (s *NameContext) END() antlr.TerminalNode {
	return s.GetToken(CQLParserEND, 0)
}

func (s *NameContext) FULL() antlr.TerminalNode {
	return s.GetToken(CQLParserFULL, 0)
}

func (s *NameContext) INNER() antlr.TerminalNode {
	return s.GetToken(CQLParserINNER, 0)
}

func (s *NameContext) INTO() antlr.TerminalNode {
	return s.GetToken(CQLParserINTO, 0)
}

func (s *NameContext) LATENESS() antlr.TerminalNode {
	return s.GetToken(CQLParserLATENESS, 0)
}

func (s *NameContext) LEFT() antlr.TerminalNode {
	return s.GetToken(CQLParserLEFT, 0)
}

func (s *NameContext) LIMIT() antlr.TerminalNode {
	return s.GetToken(CQLParserLIMIT, 0)
}

func (s *NameContext) NATURAL() antlr.TerminalNode {
	return s.GetToken(CQLParserNATURAL, 0)
}

func (s *NameContext) ORDER() antlr.TerminalNode {
	return s.GetToken(CQLParserORDER, 0)
}

func (s *NameContext) OUTER() antlr.TerminalNode {
	return s.GetToken(CQLParserOUTER, 0)
}

func (s *NameContext) OVER() antlr.TerminalNode {
	return s.GetToken(CQLParserOVER, 0)
}

func (s *NameContext) RANGE() antlr.TerminalNode {
	return s.GetToken(CQLParserRANGE, 0)
}

func (s *NameContext) RIGHT() antlr.TerminalNode {
	return s.GetToken(CQLParserRIGHT, 0)
}

func (s *NameContext) ROW() antlr.TerminalNode {
	return s.GetToken(CQLParserROW, 0)
}

func (s *NameContext) ROWS() antlr.TerminalNode {
	return s.GetToken(CQLParserROWS, 0)
}

func (s *NameContext) SLIDE() antlr.TerminalNode {
	return s.GetToken(CQLParserSLIDE, 0)
}

func (s *NameContext) STREAM() antlr.TerminalNode {
	return s.GetToken(CQLParserSTREAM, 0)
}

func (s *NameContext) STREAMSCHEMA() antlr.TerminalNode {
	return s.GetToken(CQLParserSTREAMSCHEMA, 0)
}

func (s *NameContext) TABLESCHEMA() antlr.TerminalNode {
	return s.GetToken(CQLParserTABLESCHEMA, 0)
}

func (s *NameContext) TIMESTAMP() antlr.TerminalNode {
	return s.GetToken(CQLParserTIMESTAMP, 0)
}

func (s *NameContext) TIMEWINDOW() antlr.TerminalNode {
	return s.GetToken(CQLParserTIMEWINDOW, 0)
}

func (s *NameContext) TUPLEWINDOW() antlr.TerminalNode {
	return s.GetToken(CQLParserTUPLEWINDOW, 0)
}

func (s *NameContext) UNION() antlr.TerminalNode {
	return s.GetToken(CQLParserUNION, 0)
}

func (s *NameContext) WINDOW() antlr.TerminalNode {
	return s.GetToken(CQLParserWINDOW, 0)
}

func (s *NameContext) WITH() antlr.TerminalNode {
	return s.GetToken(CQLParserWITH, 0)
}

func (s *NameContext) GetRuleContext() antlr.RuleContext {
	return s
}

func (s *NameContext) ToStringTree(ruleNames []string, recog antlr.Recognizer) string {
	return antlr.TreesStringTree(s, ruleNames, recog)
}

func (p *CQLParser) Name() (localctx INameContext) {
	localctx = NewNameContext(p, p.GetParserRuleContext(), p.GetState())
	p.EnterRule(localctx, 70, CQLParserRULE_name)
	var _la int

	p.EnterOuterAlt(localctx, 1)
	{
		p.SetState(460)
		_la = p.GetTokenStream().LA(1)

		if !((int64((_la-31)) & ^0x3f) == 0 && ((int64(1)<<(_la-31))&27021599910658047) != 0) {
			p.GetErrorHandler().RecoverInline(p)
		} else {
			p.GetErrorHandler().ReportMatch(p)
			p.Consume()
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
