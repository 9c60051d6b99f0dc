# Reads the help of `program`, for the script that is given after this one. It sets:
#   version; commands, the count, and command[c], summary[c], usage[c]
#   lines[c], and line[c, n] of the prose or line_option[c, n], the option that stands there
#   options[c], and option[c, o] (without dashes), value[c, o] (empty for a flag), meaning[c, o],
#   and offer[c, o]: "files", "folders", the words to choose from, or nothing

BEGIN {
    (program " --version") | getline
    version = $2
    while (((program " --help") | getline) > 0) {
        if (/^  [a-z]+  +[A-Z]/) {
            command[++commands] = $1
            sub(/^ *[a-z]+ +/, "")
            summary[commands] = $0
        }
    }
    if (!commands) {
        print program " --help names no command" >"/dev/stderr"
        exit 1
    }
    for (c = 1; c <= commands; c++) {
        read_command(c)
    }
}

function read_command(c,    help, o) {
    help = program " " command[c] " --help"
    help | getline
    sub(/^Usage: urlsieve [a-z]+ */, "")
    usage[c] = $0
    # Past the summary and the blank lines around it.
    help | getline; help | getline; help | getline
    while ((help | getline) > 0) {
        if (/^  --/) {
            o = line_option[c, ++lines[c]] = ++options[c]
            option[c, o] = substr($1, 3)
            value[c, o] = /^  [^ ]+ [^ ]/ ? $2 : ""
            sub(/^  [^ ]+( [^ ]+)?  +/, "")
            meaning[c, o] = $0
        } else if (sub(/^   +/, "")) {
            meaning[c, o] = meaning[c, o] " " $0
        } else {
            line[c, ++lines[c]] = $0
        }
    }
    for (o = 1; o <= options[c]; o++) {
        offer[c, o] = offer_for(value[c, o], meaning[c, o])
    }
}

function offer_for(name, text) {
    if (match(text, /([a-z]+, )+[a-z]+ or [a-z]+/)) {
        text = substr(text, RSTART, RLENGTH)
        gsub(/,| or/, "", text)
        return text
    }
    return name == "FILE" ? "files" : name == "LIST" ? "folders" : ""
}

function takes_files(c) {
    return usage[c] ~ /FEED/
}

function command_names(    c, names) {
    for (c = 1; c <= commands; c++) {
        names = names (c > 1 ? " " : "") command[c]
    }
    return names
}

# In single quotes, as all three shells read them.
function quoted(text) {
    gsub(/'/, "'\"'\"'", text)
    return "'" text "'"
}
