# Completion of cqlgen for bash 3.2 or later.
_cqlgen() {
	local word program=$1
	COMPREPLY=()
	while IFS=$'\t' read -r word _; do
		[[ $word == :files ]] && return
		# Bash replaces only what follows an equals sign.
		[[ $COMP_WORDBREAKS == *=* ]] && word=${word#*=}
		COMPREPLY+=("$word")
	done < <("${program/#\~/$HOME}" __complete "${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
	compopt +o default 2>/dev/null
	return 0
}
complete -o default -F _cqlgen cqlgen
