# Prints the manual page. Needs read.awk.

function roff(text) {
    gsub(/-/, "\\-", text)
    return (text ~ /^[.']/ ? "\\&" : "") text
}

function print_details(c,    n, o, in_paragraph) {
    for (n = 1; n <= lines[c]; n++) {
        o = line_option[c, n]
        if (o) {
            print ".TP\n\\fB" roff("--" option[c, o]) "\\fR" (value[c, o] ? " \\fI" value[c, o] "\\fR" : "")
            print roff(meaning[c, o])
        } else if (line[c, n] != "") {
            print (in_paragraph ? "" : ".PP\n") roff(line[c, n])
        }
        in_paragraph = !o && line[c, n] != ""
    }
}

BEGIN {
    print ".TH URLSIEVE 1 \"\" \"urlsieve " version "\"\n.nh\n.ad l"
    print ".SH NAME\nurlsieve \\- build, check and serve lists of dangerous URLs"
    print ".SH SYNOPSIS"
    for (c = 1; c <= commands; c++) {
        print ".B urlsieve " command[c] "\n" (usage[c] ? roff(usage[c]) "\n" : "") ".br"
    }
    print ".B urlsieve\n" roff("--help | --version")
    print ".SH COMMANDS"
    for (c = 1; c <= commands; c++) {
        print ".SS " command[c] "\n" roff(summary[c]) "."
        print_details(c)
    }
    print ".SH ENVIRONMENT"
    print ".TP\n.B URLSIEVE_SIGNING_KEY\nThe signing key, in place of the one in LIST/state/."
    print ".SH FILES"
    print ".TP\n.I LIST/public/\nAll that clients fetch. Any web server can serve it."
    print ".TP\n.I LIST/state/\nThe signing key and the exact entries. Back it up, and never serve it."
    print ".TP\n.I PREFIX/share/urlsieve/default.ini"
    print roff("Feeds that need no account, for build --config.")
    print ".SH SEE ALSO\nThe manual in\n.IR PREFIX/share/doc/urlsieve/ ."
}
