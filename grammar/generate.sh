#!/bin/sh
# Regenerates the parsers under internal from the grammars. It needs Java, and Maven to fetch ANTLR once.
set -eu
cd "$(dirname "$0")"

version=4.13.2
cache="${XDG_CACHE_HOME:-$HOME/.cache}/cqlgen/antlr"
jar="$cache/antlr4-$version-complete.jar"
if [ ! -f "$jar" ]; then
	mvn -q -B dependency:copy -Dartifact="org.antlr:antlr4:$version:jar:complete" -DoutputDirectory="$cache"
fi

# generate GRAMMAR PACKAGE
generate() {
	java -XX:TieredStopAtLevel=1 -jar "$jar" -Werror -Dlanguage=Go -package "$2" -no-visitor -no-listener \
		-encoding UTF-8 -o "internal/$2" "$1"
	rm "internal/$2"/*.interp "internal/$2"/*.tokens

	# ANTLR ends each rule with an unreachable goto, only so that its label is used. go vet objects, so
	# the goto moves to just above the label.
	for parser in "internal/$2"/*_parser.go; do
		awk '/goto errorExit \/\/ Trick/ { next } /^errorExit:/ { print "goto errorExit" } { print }' "$parser" >"$parser.tmp"
		mv "$parser.tmp" "$parser"
	done
	gofmt -w "internal/$2"
}

generate CQL.g4 parser
generate SiddhiQL.g4 siddhi
