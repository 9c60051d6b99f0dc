# Prints the completions for fish. Needs read.awk.

function argument_of(offered) {
    return offered == "files" ? "-r -F" : "-x -a " quoted(offered == "folders" ? "(__fish_complete_directories)" : offered)
}

BEGIN {
    print "complete -c urlsieve -f -l help"
    print "complete -c urlsieve -n __fish_use_subcommand -l version"
    for (c = 1; c <= commands; c++) {
        print "complete -c urlsieve -n __fish_use_subcommand -a " command[c] " -d " quoted(summary[c])
        within = "complete -c urlsieve -n '__fish_seen_subcommand_from " command[c] "'"
        if (takes_files(c)) {
            print within " -F"
        }
        for (o = 1; o <= options[c]; o++) {
            print within " -l " option[c, o] " -d " quoted(meaning[c, o]) (value[c, o] ? " " argument_of(offer[c, o]) : "")
        }
    }
}
