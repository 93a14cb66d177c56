function __reprise_complete
    set -l words (commandline --tokenize --cut-at-cursor --current-process)
    set -e words[1]
    set -l current (commandline --cut-at-cursor --current-token | string unescape)
    command reprise --complete $words "$current" 2>/dev/null
end
complete -c reprise -f -k -a '(__reprise_complete)'
complete -c reprise -l in -x -a '(__fish_complete_directories)'
