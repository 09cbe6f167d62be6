#!/bin/sh
# generate.sh GRAMMAR writes its parser to ./internal/parser. It needs Java, and Maven to fetch ANTLR once.
set -eu

version=4.13.2
cache="${XDG_CACHE_HOME:-$HOME/.cache}/cqlgen/antlr"
jar="$cache/antlr4-$version-complete.jar"
if [ ! -f "$jar" ]; then
	mvn -q -B dependency:copy -Dartifact="org.antlr:antlr4:$version:jar:complete" -DoutputDirectory="$cache"
fi

java -XX:TieredStopAtLevel=1 -jar "$jar" -Werror -Dlanguage=Go -package parser -no-visitor -no-listener \
	-encoding UTF-8 -o internal/parser "$1"
rm internal/parser/*.interp internal/parser/*.tokens

for parser in internal/parser/*_parser.go; do
	awk -f "$(dirname "$0")/tidy.awk" "$parser" >"$parser.tmp"
	mv "$parser.tmp" "$parser"
done
gofmt -w internal/parser
