# Prints the completions for bash. Needs read.awk.

# The arguments of compgen.
function source_of(offered) {
    return offered == "files" ? "-f" : offered == "folders" ? "-d" : "-W " quoted(offered)
}

BEGIN {
    print "_urlsieve() {"
    print "    local word=$2 previous=$3 source=(-W '')"
    print "    # Bash makes three words of --option=value."
    print "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}"
    print "    case \"${COMP_WORDS[*]:1:COMP_CWORD > 1} $previous $word\" in"
    print "    ' '*' -'*) source=(-W '--help --version') ;;"
    print "    ' '* | 'help help '*) source=(-W " quoted(command_names()) ") ;;"
    for (c = 1; c <= commands; c++) {
        names = "--help"
        for (o = 1; o <= options[c]; o++) {
            names = names " --" option[c, o]
            if (value[c, o]) {
                print "    '" command[c] " --" option[c, o] " '*) source=(" source_of(offer[c, o]) ") ;;"
            }
        }
        print "    '" command[c] " '*' -'*) source=(-W " quoted(names) ") ;;"
        if (takes_files(c)) {
            print "    '" command[c] " '*) source=(-f) ;;"
        }
    }
    print "    esac"
    print "    [[ ${source[0]} == -W ]] || compopt -o filenames 2>/dev/null"
    print "    mapfile -t COMPREPLY < <(compgen \"${source[@]}\" -- \"$word\")"
    print "}"
    print "complete -F _urlsieve urlsieve"
}
