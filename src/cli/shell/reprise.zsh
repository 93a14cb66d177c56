#compdef reprise
_reprise() {
  local line word
  local -a found filters
  for line in ${(f)"$(command reprise --complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"}; do
    word=${line%%$'\t'*}
    if [[ $word == *: ]]; then filters+=("$word"); else found+=("${${word//\\/\\\\}//:/\\:}:${line#*$'\t'}"); fi
  done
  (( $#filters )) && compadd -S '' -a filters
  _describe -V reprise found -M 'm:{a-zA-Z}={A-Za-z}' || (( $#filters )) || _directories
}
if [[ $funcstack[1] == _reprise ]]; then _reprise "$@"; else compdef _reprise reprise; fi
