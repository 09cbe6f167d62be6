# Completion of cqlgen for fish 3.4 or later.
function __cqlgen_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    command $words[1] __complete "$(string escape -- $words | string join ' ') $typed" 2>/dev/null
end

function __cqlgen_wants_files
    contains -- :files (__cqlgen_complete)
end

complete --command cqlgen --condition __cqlgen_wants_files --force-files
complete --command cqlgen --condition 'not __cqlgen_wants_files' --no-files --arguments '(__cqlgen_complete)'
