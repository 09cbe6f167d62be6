// The grammar of CQL. After a change, run `go generate ./grammar`.
//
// No decision looks more than three tokens ahead, and chains of operators are loops, so parsing
// takes linear time and recurses only at brackets.
grammar CQL;

options { caseInsensitive = true; }

// Error recovery puts these in place of text that it could not read.
tokens { BAD_STATEMENT, BAD_CLAUSE, BAD_ITEM }

program : (statement | SEMICOLON)* EOF ;

statement
    : CREATE (streamSchema | namedWindow)
    | DECLARE tableSchema
    | sqlQuery
    | query
    | BAD_STATEMENT
    ;

// Declarations

streamSchema : STREAMSCHEMA name attributes (timestampBy | BAD_CLAUSE)? ;
tableSchema  : TABLESCHEMA name attributes ;
attributes   : WITH (attributeList | LPAREN attributeList RPAREN) ;
attributeList : attribute (COMMA attribute)* ;
attribute    : name dataType (NOT NULL)? | BAD_ITEM ;
dataType     : word=(WORD | TIMESTAMP) (LPAREN sizes+=NUMBER (COMMA sizes+=NUMBER)? RPAREN)? ;
timestampBy  : TIMESTAMP BY name (IN UNIT)? (LATENESS amount)? ;
sqlQuery     : SQL_QUERY name EQ STRING ;

// Windows

namedWindow
    : kind=(TUPLEWINDOW | TIMEWINDOW) name windowSizes
    | kind=BATCHWINDOW name windowConditions
    ;
inlineWindow
    : kind=(TUPLEWINDOW | TIMEWINDOW) windowSizes
    | kind=BATCHWINDOW windowConditions
    ;
windowSizes      : WITH LPAREN size=amount COMMA advance=amount RPAREN ;
windowConditions : WITH LPAREN opens=expression COMMA closes=expression RPAREN ;

bracketWindow
    : LBRACKET (kind=(RANGE | ROWS | ROW) size=amount (SLIDE advance=amount? | BATCH)? (ON name)? | size=amount) RBRACKET
    ;

// A count, or a duration such as 1 HOUR 30 MINUTES.
amount : MINUS? numbers+=NUMBER (units+=UNIT (numbers+=NUMBER units+=UNIT)*)? ;

// Queries

query      : (INSERT INTO STREAM? name)? selectList clause* ;
selectList : SELECT selectItem (COMMA selectItem)* COMMA? ;
selectItem
    : (qualifier=name DOT)? STAR
    | expression (AS alias=name)?
    | BAD_ITEM
    ;

clause
    : fromClause
    | WHERE expression
    | sqlClause
    | USING (WINDOW name | inlineWindow)
    | GROUP (OVER bracketWindow)? BY expressions
    | HAVING expression
    | PARALLEL amount
    | BAD_CLAUSE
    ;

fromClause : FROM source (COMMA source | join)* ;
join       : INNER? JOIN source (ON expression)? ;
source     : name bracketWindow? (AS alias=name | bareAlias=(WORD | QUOTED_NAME))? ;
sqlClause
    : ON SQL sql=name COMMA table=name
      COMMA LBRACKET expressions? RBRACKET
      COMMA LBRACKET (results+=reference (COMMA results+=reference)*)? RBRACKET
    ;

// Expressions. The two loops of mixed operators get their precedence in expression.go: a rule for
// each level would double the size of the parse tree.

expressions : expression (COMMA expression)* ;
expression  : predicate (operators+=(OR | AND) predicate)* ;
predicate   : nots+=NOT* arithmetic test* ;
test
    : operator=(EQ | NE | LT | LE | GT | GE) arithmetic
    | operator=IS NOT? NULL
    | NOT? (operator=(IN | LIKE) arithmetic | operator=BETWEEN arithmetic AND arithmetic)
    ;
arithmetic : operand (operators+=(PLUS | MINUS | APPEND | STAR | SLASH | PERCENT) operand)* ;
operand
    : signs+=(MINUS | PLUS)*
      (literal=(NUMBER | STRING | TRUE | FALSE | NULL) | call | reference | group | caseOf | cast)
    ;

reference : first=name (DOT second=name)? ;
call      : name LPAREN (STAR | DISTINCT? expressions)? RPAREN ;
group     : LPAREN expressions RPAREN | LBRACE expressions RBRACE ;
cast      : CAST LPAREN expression AS dataType RPAREN ;
caseOf
    : CASE subject=expression? (WHEN tests+=expression THEN results+=expression)+
      (ELSE otherwise=expression)? END
    ;

name
    : WORD | QUOTED_NAME | UNIT
    | BATCH | BATCHWINDOW | BY | CROSS | END | FULL | INNER | INTO | LATENESS | LEFT | LIMIT | NATURAL
    | ORDER | OUTER | OVER | RANGE | RIGHT | ROW | ROWS | SLIDE | STREAM | STREAMSCHEMA | TABLESCHEMA
    | TIMESTAMP | TIMEWINDOW | TUPLEWINDOW | UNION | WINDOW | WITH
    ;

// Reserved words, from AND to WHERE.

AND : 'AND' ;
AS : 'AS' ;
BETWEEN : 'BETWEEN' ;
CASE : 'CASE' ;
CAST : 'CAST' ;
CREATE : 'CREATE' ;
DECLARE : 'DECLARE' ;
DISTINCT : 'DISTINCT' ;
ELSE : 'ELSE' ;
FALSE : 'FALSE' ;
FROM : 'FROM' ;
GROUP : 'GROUP' ;
HAVING : 'HAVING' ;
IN : 'IN' ;
INSERT : 'INSERT' ;
IS : 'IS' ;
JOIN : 'JOIN' ;
LIKE : 'LIKE' ;
NOT : 'NOT' ;
NULL : 'NULL' ;
ON : 'ON' ;
OR : 'OR' ;
PARALLEL : 'PARALLEL' ;
SELECT : 'SELECT' ;
SQL_QUERY : 'SQL_QUERY' ;
THEN : 'THEN' ;
TRUE : 'TRUE' ;
USING : 'USING' ;
WHEN : 'WHEN' ;
WHERE : 'WHERE' ;

// Keywords that are names too, from BATCH to UNIT. SQL is a keyword only between ON and a name.

BATCH : 'BATCH' ;
BATCHWINDOW : 'BATCHWINDOW' ;
BY : 'BY' ;
CROSS : 'CROSS' ;
END : 'END' ;
FULL : 'FULL' ;
INNER : 'INNER' ;
INTO : 'INTO' ;
LATENESS : 'LATENESS' ;
LEFT : 'LEFT' ;
LIMIT : 'LIMIT' ;
NATURAL : 'NATURAL' ;
ORDER : 'ORDER' ;
OUTER : 'OUTER' ;
OVER : 'OVER' ;
RANGE : 'RANGE' ;
RIGHT : 'RIGHT' ;
ROW : 'ROW' ;
ROWS : 'ROWS' ;
SLIDE : 'SLIDE' ;
SQL : 'SQL' ;
STREAM : 'STREAM' ;
STREAMSCHEMA : 'STREAMSCHEMA' ;
TABLESCHEMA : 'TABLESCHEMA' ;
TIMESTAMP : 'TIMESTAMP' ;
TIMEWINDOW : 'TIMEWINDOW' ;
TUPLEWINDOW : 'TUPLEWINDOW' ;
UNION : 'UNION' ;
WINDOW : 'WINDOW' ;
WITH : 'WITH' ;
UNIT : ('MILLISECOND' | 'SECOND' | 'MINUTE' | 'HOUR' | 'DAY') 'S'? ;

COMMA : ',' ;
DOT : '.' ;
SEMICOLON : ';' ;
LPAREN : '(' ;
RPAREN : ')' ;
LBRACKET : '[' ;
RBRACKET : ']' ;
LBRACE : '{' ;
RBRACE : '}' ;
EQ : '=' | '==' ;
NE : '!=' | '<>' ;
LT : '<' ;
LE : '<=' ;
GT : '>' ;
GE : '>=' ;
PLUS : '+' ;
MINUS : '-' | [\u2013\u2212] ;
APPEND : '||' ;
STAR : '*' ;
SLASH : '/' ;
PERCENT : '%' ;

NUMBER : ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ('E' [+\-\u2013\u2212]? [0-9]+)? ;
WORD options { caseInsensitive = false; } : [\p{L}_] [\p{L}\p{M}\p{Nd}_]* ;
QUOTED_NAME : BACKQUOTED '`' ;
STRING : SINGLE '\'' | DOUBLE '"' | CURLY_SINGLE [\u2018\u2019] | CURLY_DOUBLE [\u201C\u201D] ;

SPACE options { caseInsensitive = false; } : [\p{White_Space}\u200B\uFEFF]+ -> skip ;
LINE_COMMENT : '--' ~[\r\n]* -> skip ;
BLOCK_COMMENT : COMMENT '*'+ '/' -> skip ;

// No rule of the parser takes these. They make every text a list of tokens.
UNCLOSED_QUOTE : BACKQUOTED | SINGLE | DOUBLE | CURLY_SINGLE | CURLY_DOUBLE ;
UNCLOSED_COMMENT : COMMENT ;
STRAY : '&&' | '//' | . ;

fragment COMMENT : '/*' (~'*' | '*'+ ~[*/])* ;
fragment BACKQUOTED : '`' (~'`' | '``')* ;
fragment SINGLE : '\'' (~['\\] | '\\' . | '\'\'')* ;
fragment DOUBLE : '"' (~["\\] | '\\' . | '""')* ;
fragment CURLY_SINGLE : [\u2018\u2019] (~[\u2018\u2019\\] | '\\' . | [\u2018\u2019] [\u2018\u2019])* ;
fragment CURLY_DOUBLE : [\u201C\u201D] (~[\u201C\u201D\\] | '\\' . | [\u201C\u201D] [\u201C\u201D])* ;
