# Rewrites a parser that ANTLR has generated.

skipping { skipping = $0 != "}"; next }

# Each rule ends with an unreachable goto, only so that its label is used. go vet objects, so the goto moves above the label.
/goto errorExit \/\/ Trick/ { next }
/^errorExit:/ { print "goto errorExit" }

# A rule has an interface and one struct, as long as no alternative has a label. Go would compile each of the interface's
# 35 methods or more, so its name stands for the struct.
/^\/\/ I[A-Za-z]+Context is an interface/ { next }
/^type I[A-Za-z]+Context interface/ { print "type " $2 " = *" substr($2, 2); skipping = 1; next }
{ gsub(/localctx\.\(\*[A-Za-z]+Context\)/, "localctx"); sub(/= t\.\(I[A-Za-z]+Context\)/, "= t") }

# Nothing calls these then.
/^func (NewEmpty|InitEmpty)[A-Za-z]+Context\(/ { skipping = 1; next }
/^func \(.*Context\) (Is[A-Za-z]+Context|GetParser|Set[A-Za-z_]+)\(.*}$/ { next }

# Go would also compile a copy of the longer methods of ANTLR's struct for each rule, and of a rule's at each call.
/^\tantlr\.BaseParserRuleContext$/ { $0 = "ruleContext" }
/^func (New[A-Za-z]+Context\(|\(s \*[A-Za-z]+Context\) .*Context \{$)/ { print "//go:noinline" }

{ print }

function forward(method, parameter, result) {
	print "\n//go:noinline\nfunc (c *ruleContext) " method "(x " parameter ") " result " {"
	print (result == "" ? "" : "return ") "c.BaseParserRuleContext." method "(x)\n}"
}

END {
	print "\ntype ruleContext struct{ antlr.BaseParserRuleContext }"
	forward("AddChild", "antlr.RuleContext", "antlr.RuleContext")
	forward("AddErrorNode", "antlr.Token", "*antlr.ErrorNodeImpl")
	forward("AddTokenNode", "antlr.Token", "*antlr.TerminalNodeImpl")
	forward("CopyFrom", "*antlr.BaseParserRuleContext", "")
	forward("SetParent", "antlr.Tree", "")
}
