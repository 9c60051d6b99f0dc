# Prints the completions for zsh. Needs read.awk.

function action_of(offered) {
    return offered == "files" ? "_files" : offered == "folders" ? "_files -/" : offered ? "(" offered ")" : " "
}

function specification(c, o,    name) {
    name = value[c, o]
    gsub(/:/, " ", name)
    return "*--" option[c, o] (name ? "=" : "") "[" meaning[c, o] "]" (name ? ":" name ":" action_of(offer[c, o]) : "")
}

BEGIN {
    print "#compdef urlsieve\n\nlocal -a described=("
    for (c = 1; c <= commands; c++) {
        print "    " quoted(command[c] ":" summary[c])
    }
    print ")\nif ((CURRENT == 2)) || [[ $words[2] == help ]]; then"
    print "    _describe command described\n    return\nfi"
    print "shift words\n((CURRENT--))\ncase $words[1] in"
    for (c = 1; c <= commands; c++) {
        print command[c] ") _arguments --help \\"
        for (o = 1; o <= options[c]; o++) {
            print "    " quoted(specification(c, o)) " \\"
        }
        print "    " (takes_files(c) ? "'*:FEED:_files' " : "") ";;"
    }
    print "esac"
}
