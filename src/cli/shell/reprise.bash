_reprise() {
  local line=${COMP_LINE:0:COMP_POINT} words current word rest
  read -a words <<<"$line"
  [[ $line == *[^\\]' ' ]] && words+=('')
  current=${words[${#words[@]}-1]}
  words[${#words[@]}-1]=${current#[\"\']}
  COMPREPLY=()
  while IFS=$'\t' read -r word rest; do
    # Bash replaces only what follows the last colon.
    [[ $current == *:* && $current != [\"\']* && $COMP_WORDBREAKS == *:* ]] && rest=${current%:*} && word=${word:${#rest}+1}
    [[ $word == *: ]] && compopt -o nospace 2>/dev/null
    case $current in
      \'*) word=${word//\'/\'\\\'\'} ;;
      \"*) [[ $word == *[\"\$\!\\\`]* ]] && continue ;;
      *) printf -v word %q "$word" ;;
    esac
    COMPREPLY+=("$word")
  done < <(command reprise --complete "${words[@]:1}" 2>/dev/null)
}
complete -o dirnames -F _reprise reprise
